"""One HTML file that plays every turn, with no server and no network."""

import base64
import json
import zlib
from importlib.resources import files
from string import Template

from mostrador.charts.bars import bars
from mostrador.findings.counter import assumptions, products_finding
from mostrador.scene import Scene


def to_html(scene: Scene) -> bytes:
    from plotly.offline import get_plotlyjs

    frames = []
    for turn in range(1, scene.comparison.turn_count + 1):
        moment = scene.seen(turn=turn)
        data, layout = bars(moment, moment.products, headed=True)
        frames.append({"title": products_finding(moment), "note": assumptions(moment), "data": data, "layout": layout})
    words = scene.words
    page = Template((files(__package__) / "player.html").read_text(encoding="utf-8")).substitute(
        language=words.language,
        turn=words("word.turn"),
        play=words("word.play"),
        pause=words("word.pause"),
        last=len(frames),
        current=scene.turn,
        plotly=get_plotlyjs(),
        # Deflated, because turns are much alike; and in base64 no text of the user's can close the script.
        frames=base64.b64encode(zlib.compress(json.dumps(frames).encode())).decode(),
    )
    return page.encode()
