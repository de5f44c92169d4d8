"""One HTML file that plays every turn, with no server and no network."""

import base64
import json
import zlib
from importlib.resources import files
from string import Template

from mostrador.views.charts.bars import bars
from mostrador.views.findings.counter import assumptions, products_finding
from mostrador.views.report import Report


def to_html(report: Report) -> bytes:
    from plotly.offline import get_plotlyjs

    frames = []
    for turn in range(1, report.turn_count + 1):
        moment = report.seen(turn=turn)
        data, layout = bars(moment, moment.products, headed=True)
        frames.append({"title": products_finding(moment), "note": assumptions(moment), "data": data, "layout": layout})
    tr = report.tr
    page = Template((files(__package__) / "player.html").read_text(encoding="utf-8")).substitute(
        language=tr.language,
        turn=tr("word.turn"),
        play=tr("word.play"),
        pause=tr("word.pause"),
        last=len(frames),
        current=report.turn,
        plotly=get_plotlyjs(),
        # Deflated, because turns are much alike; and in base64 no text of the user's can close the script.
        frames=base64.b64encode(zlib.compress(json.dumps(frames).encode())).decode(),
    )
    return page.encode()
