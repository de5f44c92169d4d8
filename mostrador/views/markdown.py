"""A table with its finding and its assumptions, as Markdown that is fit to paste."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mostrador.base.notes import Note
from mostrador.base.translation import Translator
from mostrador.language.text import printable

# An underscore inside a word, as in o200k_base, means nothing. A formula needs two dollar signs.
_MARKUP = re.compile(r"[\\`*\[\]<>|~&]|(?<![^\W_])_|_(?![^\W_])|\$(?=.*\$)")
_STARTS_A_BLOCK = re.compile(r"^(\d*)((?<=\d)[.)](?= )|(?<!\d)[-+#])")


class ExplainedTable(NamedTuple):
    finding: str
    rows: Sequence[Mapping[str, str]]  # Each maps a column's name to its value, and its first value names the row.
    assumptions: Sequence[str | Note]

    def assumed(self, tr: Translator) -> list[str]:
        return [each if isinstance(each, str) else each.explain(tr) for each in self.assumptions]


def escaped(text: str) -> str:
    r"""One line of Markdown that shows this text as it is.

    >>> print(escaped("a|b\n*c* o200k_base"))
    a\|b \*c\* o200k_base
    """
    return _STARTS_A_BLOCK.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split())))


def as_markdown(table: ExplainedTable, tr: Translator) -> str:
    header = list(table.rows[0])
    cells = [map(escaped, header), ["---"] * len(header), *(map(escaped, row.values()) for row in table.rows)]
    grid = "\n".join(f"| {' | '.join(row)} |" for row in cells)
    assumptions = "\n".join(f"- {escaped(line)}" for line in table.assumed(tr))
    return "\n\n".join((escaped(table.finding), grid, f"{tr('compare.assumptions')}:", assumptions))
