"""Everything that carries a scenario elsewhere: links, the address bar, short links and QR codes."""
