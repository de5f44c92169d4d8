"""PNG, SVG and PDF from the command line, through Kaleido. The app draws its own in the browser."""

import logging

from mostrador.base.errors import InputError
from mostrador.views.charts.chart import Chart, Look, slide


def to_image(chart: Chart, ending: str, look: Look = "light") -> bytes:
    try:
        import kaleido
    except ImportError:
        raise InputError("export.no_kaleido") from None
    for library in ("kaleido", "choreographer"):
        logging.getLogger(library).setLevel(logging.CRITICAL)
    try:
        # Without MathJax, which Kaleido would fetch from the network and which reads two dollar signs as math.
        image: bytes = kaleido.calc_fig_sync(
            slide(chart, look),
            opts={"format": ending, "width": 1920, "height": 1080},
            kopts={"mathjax": False},
        )
    except (RuntimeError, OSError):
        raise InputError("export.no_chrome") from None
    return image
