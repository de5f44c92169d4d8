"""Where a text's fenced code blocks are. A label inside one is not a speaker."""

import re
from collections.abc import Iterable, Iterator

# A block may open on a label's own line, as in "User: ```python".
FENCE = re.compile(
    r"^(?=.)(?P<label>[^\n`~\\:]{1,60}+:[*_]{0,2})?[ \t]*+(?P<fence>`{3,}+|~{3,}+)(?P<info>[^`\n]*+)$", re.M
)


def code_blocks(text: str) -> Iterator[tuple[int, int]]:
    """Each block's span. A fence that is never closed is ignored, because it would hide every later turn."""
    if "```" not in text and "~~~" not in text:
        return
    opening, start = "", 0
    for line in FENCE.finditer(text):
        fence, may_close = line["fence"], not line["label"] and not line["info"].strip()
        if opening and may_close and fence.startswith(opening):
            yield start, line.end()
            opening = ""
        elif not opening or (fence == opening and line["info"].strip()):
            opening, start = fence, line.start("fence")


def outside_code(matches: Iterable[re.Match[str]], text: str) -> Iterator[re.Match[str]]:
    """The matches, in order, that do not start inside a code block."""
    blocks, start, end = code_blocks(text), 0, 0
    for match in matches:
        while end <= match.start():
            start, end = next(blocks, (len(text) + 1, len(text) + 1))
        if match.start() <= start:
            yield match
