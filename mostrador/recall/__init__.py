"""What can bring old text back to the counter: a summary, memory and retrieval."""
