"""One visitor's state, and the address that it is opened from."""
