"""CSV that is safe to open in a spreadsheet."""

from mostrador.views.charts.chart import Table


def _as_text(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula; an apostrophe keeps it text."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def to_csv(table: Table) -> bytes:
    """With a byte order mark, without which Excel misreads accents."""
    import pandas as pd

    header, *rows = ([_as_text(cell) for cell in row] for row in table)
    return (
        pd.DataFrame(rows, columns=header, dtype=object).to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")
    )
