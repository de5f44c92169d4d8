"""The whole comparison as a file. Each writer's library is imported only when it is used."""

from mostrador.base.errors import InputError
from mostrador.scenario import scenario_file
from mostrador.sharing.link import share_link
from mostrador.sharing.room import is_local
from mostrador.sharing.shown import own_texts, shown_on, what_it_holds
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.exports.image import to_image
from mostrador.views.exports.player import talk_to_html, to_html
from mostrador.views.exports.table import to_csv
from mostrador.views.paint import Look
from mostrador.views.picture.quoted import texts_quoted
from mostrador.views.report import Report
from mostrador.views.segments import turn_table
from mostrador.views.stills.counters import products_still
from mostrador.views.talk.slides import Talk

TALK_ENDINGS = ("html", "pptx")
ENDINGS = ("pptx", "html", "csv", "json", "png", "svg", "pdf")


def export(report: Report, ending: str, *, base: str, snapshot: Snapshot, look: Look = "light") -> bytes:
    """`snapshot` and `base` make the link that goes in a slide's notes. Only the scenario file holds all of it."""
    if ending not in ENDINGS:
        raise InputError("export.ending", endings=", ".join(f".{known}" for known in ENDINGS))
    if ending == "json":
        return scenario_file.dumps(snapshot.scenario, snapshot.view).encode()
    if not report.lead:
        snapshot = shown_on("whatif", snapshot)
    report.record()  # Refuses a scenario without turns.
    if ending == "csv":
        records = ((product, record) for product in report.products for record in report.replay(product).records)
        return to_csv(turn_table(report, records))
    if ending == "html":
        return to_html(report, what_it_holds("html", texts_in("html", snapshot, report), report.tr))
    if ending == "pptx":
        from mostrador.views.exports.deck import to_pptx

        return to_pptx(report, _notes(report, snapshot, base))
    return to_image(products_still(report).as_image(look), ending)


def export_talk(talk: Talk, ending: str) -> bytes:
    """Its last slide names the user's texts that it holds."""
    if talk.texts:
        *slides, last = talk.slides
        holds = what_it_holds("html", talk.texts, talk.tr)
        choices = [choice._replace(note=f"{choice.note} {holds}".strip()) for choice in last.choices]
        talk = talk._replace(slides=[*slides, last._replace(choices=choices)])
    if ending == "html":
        return talk_to_html(talk)
    from mostrador.views.exports.deck import talk_to_pptx

    return talk_to_pptx(talk)


def texts_in(ending: str, snapshot: Snapshot, report: Report) -> set[str]:
    """The user's texts that a scenario file, a PowerPoint file or an HTML file holds."""
    if ending == "json":
        return own_texts(snapshot)
    texts = own_texts(_on_slides(snapshot))
    return texts & texts_quoted(report) if texts and ending == "html" else texts


def _on_slides(snapshot: Snapshot) -> Snapshot:
    """Slides show what the Counter does: no saved answers, no Tokens text and no tab."""
    return shown_on("counter", snapshot._replace(view=snapshot.view.but(panel="")))


def _notes(report: Report, snapshot: Snapshot, base: str) -> str:
    tr = report.tr
    try:
        url = share_link(_on_slides(snapshot) if report.lead else snapshot, base, report.page)
    except InputError as error:
        return error.explain(tr)
    lines = [what_it_holds("link", texts_in("pptx", snapshot, report), tr), tr("export.open_live", link=url)]
    return "\n".join([tr("slide.only_here")] * is_local(base) + lines)
