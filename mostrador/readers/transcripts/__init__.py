"""Chats as text: finding the speakers' labels, and writing a chat out again."""
