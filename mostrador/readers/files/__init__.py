"""From bytes to the conversations that a file holds: decoding, archives, documents and JSON."""
