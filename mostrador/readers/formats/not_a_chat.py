"""Text that only wraps a chat or points to one. It is refused, or it would be counted as if someone had typed it."""

import re

from mostrador.base.errors import InputError

ENDINGS = (".html", ".htm", ".xhtml", ".mhtml", ".mht")
MARKUP = re.compile(r"\s*+<(?:[!?]|(?:html|head|meta|body|main|div|section|article)\b)", re.IGNORECASE)
WHOLE_PAGE = re.compile(r"\s*+(?:<!--[^>]*+>\s*+)*+<(?:!doctype html|html)\b", re.IGNORECASE)
WEB_ARCHIVE = "From: <Saved by "
EXPORT = "var jsonData"  # The chat.html of a ChatGPT export.
CHAT_MARKS = ("data-message-author-role", 'data-testid="user-message"', "<user-query", "You said:</")
CHAT_SITE = (
    r"https?://(?:[\w-]+\.)*(?:chatgpt\.com|chat\.openai\.com|claude\.ai|gemini\.google\.com|g\.co/gemini|grok\.com"
    r"|copilot\.microsoft\.com|perplexity\.ai|chat\.deepseek\.com|chat\.mistral\.ai|meta\.ai|poe\.com)\S*"
)
# A phone's share sheet puts a title before the address.
LINK = re.compile(rf"\s*+(?:[^\n:]{{1,100}}\s+)?<?(?:{CHAT_SITE}|https?://\S+/share/\S+)\s*+", re.IGNORECASE)
# A browser prints the address under each page, and the page's own buttons and notices among the messages.
PRINTED = re.compile(
    rf"^(?:{CHAT_SITE} +\D{{0,8}}\d+\D{{1,4}}\d+|ask (?:gemini|anything)|pregunta(?:le)? (?:a gemini|lo que quieras)"
    r"|content_copy|(?:chatgpt|claude|gemini) .{0,20}(?:make mistakes|cometer errores).*)$",
    re.IGNORECASE | re.MULTILINE,
)


def is_rtf(text: str) -> bool:
    return text[:100].lstrip().startswith("{\\rtf")


def refuse(text: str, name: str) -> None:
    if is_rtf(text):
        raise InputError("read.rtf")
    if len(text) < 1000 and LINK.fullmatch(text):
        raise InputError("read.share_link")
    is_markup = bool(MARKUP.match(text))
    if is_markup and EXPORT in text:
        raise InputError("read.export_page")
    # Other HTML can be pasted, since people do send it to a model.
    is_file = (name.lower().endswith(ENDINGS) and text.lstrip().startswith("<")) or (name and WHOLE_PAGE.match(text))
    if is_file or text.startswith(WEB_ARCHIVE) or (is_markup and any(mark in text for mark in CHAT_MARKS)):
        raise InputError("read.saved_page")
