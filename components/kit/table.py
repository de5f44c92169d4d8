"""A table of text, whose rows become cards where its columns would be cut off."""

from collections.abc import Mapping, Sequence

import streamlit as st

from components.kit import browser, text, widgets
from components.kit.text import tag
from components.state.session import get_session
from mostrador.views.markdown import ExplainedTable, as_markdown

_MOST_ROWS_UNSCROLLED = 16


def show(label: str, rows: Sequence[Mapping[str, object]], *, tight: bool = False) -> None:
    """Each row maps a column's name to its value, and its first value names the row. A `tight` one fits any width."""
    tr = get_session().tr

    def row(cells: Mapping[str, object]) -> str:
        name, *values = (tr.number(v) if isinstance(v, int) else str(v) for v in cells.values())
        rest = (tag("td", value, data_label=column) for column, value in zip(list(cells)[1:], values, strict=True))
        return tag("tr", [tag("th", name, scope="row"), *rest])

    header = tag("thead", tag("tr", (tag("th", column, scope="col") for column in rows[0])))
    table = tag("table", [header, tag("tbody", map(row, rows))])
    css = "m-totals" if tight else "m-table m-long" if len(rows) > _MOST_ROWS_UNSCROLLED else "m-table"
    text.show(tag("div", table, css, tabindex=0, role="group", aria_label=label))


def copy_button(key: str, table: ExplainedTable) -> None:
    """Copies the table as Markdown, with its finding and its assumptions."""
    tr = get_session().tr
    with st.container(width="content"):
        browser.copy_button(key, as_markdown(table, tr), tr("compare.copy"), tr("compare.copied"))


def assumptions(table: ExplainedTable, *more: str) -> None:
    """Folded away. `more` is for this page alone, and is not copied."""
    with widgets.expander(get_session().tr("compare.assumptions")):
        text.show(tag("ul", (tag("li", line) for line in (*table.assumed(get_session().tr), *more)), "m-note"))
