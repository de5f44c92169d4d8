"""Small parts: text, widgets, charts, and in `web/` what only a browser can do."""
