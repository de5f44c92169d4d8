"""The formats of text that is not JSON. A new one is one file in this folder and one line here."""

from collections.abc import Callable

from mostrador.readers.draft import Draft
from mostrador.readers.formats import (
    chat_template,
    markdown_chat,
    marked_prompts,
    named_lines,
    table,
    transcript,
    web_page,
)

# They are tried in order. Each takes the text and the file's name, and gives no drafts for a text that is not its own.
TEXT_FORMATS: dict[str, Callable[[str, str], list[Draft]]] = {
    "chat_template": chat_template.read,
    "timed_lines": named_lines.read_timed,
    "terminal": marked_prompts.read_terminal,
    "perplexity": marked_prompts.read_perplexity,
    "csv": table.read,
    "web_page": web_page.read,
    "markdown_chat": markdown_chat.read,
    "transcript": transcript.read,
}
