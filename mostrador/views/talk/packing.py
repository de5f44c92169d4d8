"""A talk as the JSON that `web/talk.js` plays, and the player's script and style sheet."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from mostrador.base.translation import catalog
from mostrador.sharing import room
from mostrador.views.paint import GONE, LAYER_PAINT, PIECE_COLORS
from mostrador.views.picture import sources
from mostrador.views.picture.frames import frames, packed
from mostrador.views.talk.slides import Code, Moving, Talk

_WEB = files(__package__) / "web"
_FOR_PYTHON = ("snapshot", "still", "pointing", "page", "printed", "invites", "link")


@cache
def script() -> str:
    """It follows the moving picture's, which some slides hold."""
    return "\n".join(
        [sources.script(), *((_WEB / name).read_text(encoding="utf-8") for name in ("parts.js", "talk.js"))]
    )


@cache
def style_sheet() -> str:
    return sources.style_sheet() + (_WEB / "talk.css").read_text(encoding="utf-8")


def packed_talk(talk: Talk) -> str:
    """Slides that show the same replay at different turns share its frames."""
    all_frames: dict[int, tuple[int, object]] = {}

    def moving(part: Moving) -> dict[str, object]:
        report, products = part.report, [part.lead] if part.lead else list(part.report.columns)
        key = "frames", part.lead, report.pinned, report.tr.language, report.view.zoom
        found = report.results.once(key, lambda: frames(report, products, chat=bool(part.lead)))
        number, _ = all_frames.setdefault(id(found), (len(all_frames), found))
        return {"frames": number, "lead": part.lead, "rows": [] if part.lead else products, "turn": report.step}

    def plain(value: Any) -> Any:
        if isinstance(value, tuple) and hasattr(value, "_asdict"):
            fields = moving(value) if isinstance(value, Moving) else value._asdict()
            fields |= {"image": room.qr_source(value.url)} if isinstance(value, Code) else {}
            return {"kind": type(value).__name__} | plain({k: v for k, v in fields.items() if k not in _FOR_PYTHON})
        if isinstance(value, Mapping):
            return {name: plain(each) for name, each in value.items()}
        if isinstance(value, list | tuple):
            return list(map(plain, value))
        return round(value, 4) if isinstance(value, float) else value

    tr, slides = talk.tr, plain(talk.slides)
    words = {key.removeprefix("player."): tr(key) for key in catalog() if key.startswith("player.")}
    words |= {name: tr(f"present.{name}") for name in ("previous", "next", "leave")}
    words |= {name: tr(f"word.{name}") for name in ("play", "pause")}
    colors = {"gone": GONE, "kept": LAYER_PAINT["history"].fill, "reply": LAYER_PAINT["reply"].fill}
    shared = {"words": words, "colors": colors, "pieceColors": PIECE_COLORS}
    return packed(shared | {"slides": slides, "frames": [each for _, each in all_frames.values()]})
