"""The record, put into plain sentences. They are plain text: whoever shows them escapes them."""
