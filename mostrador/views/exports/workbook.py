"""The numbers behind a PowerPoint chart."""

import io
from collections.abc import Sequence

import xlsxwriter
from pptx.chart.data import CategoryChartData

from mostrador.language.text import printable


class ChartNumbers(CategoryChartData):
    """Its names stay text. python-pptx's own workbook would make a formula or a link of one that looks like it."""

    def __init__(self, rows: Sequence[str], series: Sequence[tuple[str, Sequence[int]]]) -> None:
        super().__init__(number_format="#,##0")  # type: ignore[no-untyped-call]
        self.categories = list(map(printable, rows))
        for name, values in series:
            self.add_series(printable(name), values)  # type: ignore[no-untyped-call]

    @property
    def xlsx_blob(self) -> bytes:
        """In the cells that the chart refers to: a row for each category, and a column for each series."""
        file = io.BytesIO()
        with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
            sheet = workbook.add_worksheet()
            for row, category in enumerate(self.categories, 1):
                sheet.write_string(row, 0, category.label)
            for column, series in enumerate(self, 1):
                sheet.write_string(0, column, series.name)
                sheet.write_column(1, column, series.values)
        return file.getvalue()
