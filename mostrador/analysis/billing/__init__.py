"""What a conversation costs: models and their prices, the prompt cache, and the bill."""
