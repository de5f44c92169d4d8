"""What is worked out from replays: products compared, facts followed, and the bill."""
