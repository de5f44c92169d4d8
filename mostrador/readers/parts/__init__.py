"""What several formats have in common: blocks of content, tool definitions, trees, dates and speakers."""
