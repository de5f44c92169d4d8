"""A log's records, one at a time. They are lines, unless someone has indented them or put them in a list."""

import re
from collections.abc import Callable, Iterator
from typing import IO

from mostrador.readers.files import json_stream
from mostrador.readers.files.decoding import HEAD
from mostrador.readers.parts.fields import Fields

PREAMBLE = re.compile(r"\A(?:[\s\ufeff]|(?://|#)[^\n]*+)*+")  # Spaces and comments.


def records_in(stream: IO[str], advance: Callable[[], None], broken: Callable[[], None]) -> Iterator[Fields]:
    """Each record from the start of the file. `broken` is called for each line that is not one."""
    stream.seek(0)
    opening, line_break, _ = PREAMBLE.sub("", stream.read(HEAD)).partition("\n")
    stream.seek(0)
    indented = opening.startswith("[") or (line_break and opening.rstrip().endswith(("{", "[")))
    for item in json_stream.items(stream, lambda _: False) if indented else json_stream.lines(stream):
        advance()
        if isinstance(item.value, dict):
            yield item.value
        else:
            broken()
