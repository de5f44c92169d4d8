"""The counter and the survival map, laid out once. SVG, PNG, PDF and slides are all drawn from that layout."""
