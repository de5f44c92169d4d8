"""The formats of text that is not JSON. A new one is one file in this folder and one line here."""

from collections.abc import Callable

from mostrador.readers.draft import Draft
from mostrador.readers.formats import chat_template, markdown_chat, saved_page, table, transcript, web_page

# They are tried in order. Each takes the text and the file's name, and gives no drafts for a text that is not its own.
TEXT_FORMATS: dict[str, Callable[[str, str], list[Draft]]] = {
    "saved_page": saved_page.read,
    "chat_template": chat_template.read,
    "csv": table.read,
    "web_page": web_page.read,
    "markdown_chat": markdown_chat.read,
    "transcript": transcript.read,
}
