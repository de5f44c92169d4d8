"""What each page declares of itself. The shell and the links read it here, and tell no page apart by its name."""

from typing import Literal, NamedTuple

_TURNS = ("turns-1", "turns-2", "turns-3")


class Page(NamedTuple):
    name: str
    charts: tuple[str, ...]  # Those that Export offers. A slide shows the open tab's, or else the first.
    # What it is about, which decides its report and the text that its link holds: the visitor's chat, a text alone,
    # the sizes of What if, or the tour's story.
    subject: Literal["chat", "text", "sizes", "tour"] = "chat"
    # In the sidebar. The columns share all settings but the strategy, memory and retrieval.
    settings: Literal["all", "shared", "sizes", "none"] = "all"
    shows_answers: bool = False  # Those that a real model wrote.
    shows_starter: bool = False  # The message for a new chat, as the user edited it.
    shows_chat: bool = True  # A link to a page that does not show the chat that it holds has to say so.


_ALL = (
    Page("counter", ("counter", "products", "requests")),
    Page("products", ("products", *_TURNS, "ranking"), settings="shared", shows_answers=True),
    Page("why", ("answers", "survival", "dilution", "curves"), shows_starter=True),
    Page("whatif", ("products", *_TURNS), subject="sizes", settings="sizes"),
    Page("tokens", ("tokens", "languages"), subject="text"),
    Page("cost", ("cost", "billed", "cached"), shows_chat=False),
    Page("tour", (), subject="tour", settings="none"),
)
PAGES = {page.name: page for page in _ALL}
HOME = _ALL[0].name
