"""The whole comparison as a file. Each writer's library is imported only when it is used."""

from mostrador.base.errors import InputError
from mostrador.scenario import scenario_file
from mostrador.sharing.link import share_link
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.charts.bars import products_chart, turn_table
from mostrador.views.charts.chart import Look
from mostrador.views.exports.image import to_image
from mostrador.views.exports.player import to_html
from mostrador.views.exports.table import to_csv
from mostrador.views.report import Report

ENDINGS = ("pptx", "html", "csv", "json", "png", "svg", "pdf")


def export(report: Report, ending: str, *, base: str, snapshot: Snapshot, look: Look = "light") -> bytes:
    """`snapshot` and `base` make the link that goes in a slide's notes."""
    if ending not in ENDINGS:
        raise InputError("export.ending", endings=", ".join(f".{known}" for known in ENDINGS))
    if ending == "json":
        return scenario_file.dumps(snapshot.scenario).encode()
    report.record()  # Refuses a scenario without turns.
    if ending == "csv":
        return to_csv(turn_table(report, report.products, range(1, report.turn_count + 1)))
    if ending == "html":
        return to_html(report)
    if ending == "pptx":
        from mostrador.views.exports.deck import to_pptx

        try:
            note = report.tr("export.open_live", link=share_link(snapshot, base, "products"))
        except InputError as error:
            note = error.explain(report.tr)
        return to_pptx(report, note)
    return to_image(products_chart(report), ending, look)
