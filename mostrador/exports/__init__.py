"""The whole comparison as a file. Each writer's library is imported only when it is used."""

from mostrador import scenario_file
from mostrador.charts.bars import products_chart, turn_table
from mostrador.charts.chart import Look
from mostrador.errors import InputError
from mostrador.exports.image import to_image
from mostrador.exports.player import to_html
from mostrador.exports.table import to_csv
from mostrador.scene import Scene
from mostrador.sharing.link import share_link
from mostrador.sharing.snapshot import Snapshot

ENDINGS = ("pptx", "html", "csv", "json", "png", "svg", "pdf")


def export(scene: Scene, ending: str, *, base: str, snapshot: Snapshot, look: Look = "light") -> bytes:
    """`snapshot` and `base` make the link that goes in a slide's notes."""
    if ending not in ENDINGS:
        raise InputError("export.ending", endings=", ".join(f".{known}" for known in ENDINGS))
    if ending == "json":
        return scenario_file.dumps(snapshot.scenario).encode()
    scene.record()  # Refuses a scenario without turns.
    if ending == "csv":
        return to_csv(turn_table(scene, scene.products, range(1, scene.comparison.turn_count + 1)))
    if ending == "html":
        return to_html(scene)
    if ending == "pptx":
        from mostrador.exports.deck import to_pptx

        try:
            note = scene.words("export.open_live", link=share_link(snapshot, base, "products"))
        except InputError as error:
            note = error.explain(scene.words)
        return to_pptx(scene, note)
    return to_image(products_chart(scene), ending, look)
