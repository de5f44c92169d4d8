"""An SVG as PNG or PDF for the command line, through Kaleido. The app has the browser do it."""

import base64
import logging

from mostrador.base.errors import InputError
from mostrador.views.paint import CLEAR
from mostrador.views.stills.drawing import HEIGHT, WIDTH


def to_image(svg: str, ending: str) -> bytes:
    if ending == "svg":
        return svg.encode()
    try:
        import kaleido
    except ImportError:
        raise InputError("export.no_kaleido") from None
    for library in ("kaleido", "choreographer"):
        logging.getLogger(library).setLevel(logging.CRITICAL)
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    layout = {  # An empty figure, which the picture fills.
        "images": [{"source": source, "x": 0, "y": 1, "sizex": 1, "sizey": 1}],
        "margin": dict.fromkeys("lrtb", 0),
        **{axis: {"visible": False} for axis in ("xaxis", "yaxis")},
        **dict.fromkeys(("paper_bgcolor", "plot_bgcolor"), CLEAR),
    }
    try:
        options = {"format": ending, "width": WIDTH, "height": HEIGHT}
        # Without MathJax, which Kaleido would fetch from the network.
        image: bytes = kaleido.calc_fig_sync({"data": [], "layout": layout}, opts=options, kopts={"mathjax": False})
    except (RuntimeError, OSError):
        raise InputError("export.no_chrome") from None
    return image
