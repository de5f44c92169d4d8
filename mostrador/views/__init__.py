"""Results for people: sentences, charts and exported files. Each is a pure function of a `Report`."""
