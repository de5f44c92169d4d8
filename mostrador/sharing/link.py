"""The share link: `?s=VERSION.PAYLOAD`, where the payload is JSON, deflated, in URL-safe base64."""

import base64
import json
import zlib
from typing import Any
from urllib.parse import urlencode

from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.base.translation import LANGUAGES
from mostrador.scenario import Outline, View, scenario_file
from mostrador.scenario.examples import example
from mostrador.scenario.examples.outlined import told
from mostrador.sharing.edits import diff, patch
from mostrador.sharing.pages import HOME
from mostrador.sharing.shown import shown_on
from mostrador.sharing.snapshot import Snapshot

VERSION = 1
_UNNAMED_STEP = 1  # A link that names no step of the tour means this one, and not the opening story before it.


def encode(snapshot: Snapshot, *, most_bytes: int = limits.LINK_PAYLOAD_BYTES) -> str:
    fields = scenario_file.to_fields(snapshot.scenario)
    view = snapshot.view.model_dump(mode="json", exclude_defaults=True) | {"step": snapshot.view.step}
    payload: dict[str, Any] = {"view": view}
    if snapshot.origin:
        base = scenario_file.to_fields(example(*snapshot.origin).scenario)
        payload |= {"example": snapshot.origin, "edits": diff(base, fields)}
    elif outline := snapshot.scenario.outline:  # Its values without their names, which keeps the QR code simple.
        base = scenario_file.to_fields(told(outline))
        payload["outline"] = list(outline.model_dump().values())
        payload |= {"edits": diff(base, fields)} if fields != base else {}
    else:
        payload["scenario"] = fields
    raw = json.dumps(payload, ensure_ascii=False, separators=(",", ":")).encode()
    if len(raw) > most_bytes:
        raise InputError("link.too_big")
    return f"{VERSION}.{base64.urlsafe_b64encode(zlib.compress(raw)).decode().rstrip('=')}"


def decode(token: str, *, most_bytes: int = limits.LINK_PAYLOAD_BYTES) -> Snapshot:
    version, dot, body = token.strip().partition(".")
    if dot and version.isdecimal() and version != str(VERSION):
        raise InputError("error.version")
    try:
        inflater = zlib.decompressobj()
        raw = inflater.decompress(base64.urlsafe_b64decode(body + "=" * (-len(body) % 4)), most_bytes + 1)
        if len(raw) > most_bytes:
            raise InputError("link.inflates", limit=most_bytes // limits.MB)
        if not inflater.eof or version != str(VERSION):
            raise InputError("link.damaged")
        payload, origin = json.loads(raw), None
        if "example" in payload:
            name, language = payload["example"]
            origin = name, LANGUAGES[LANGUAGES.index(language)]
            base, edits = example(*origin).scenario, payload["edits"]
            fields = patch(scenario_file.to_fields(base), edits)
            # A room opens one link at once. What it does not edit is shared, and need not be checked again.
            fields |= {name: getattr(base, name) for name in fields.keys() - edits["keys"].keys()}
        elif "outline" in payload:
            outline = Outline.checked(dict(zip(Outline.model_fields, payload["outline"], strict=True)))
            fields = patch(scenario_file.to_fields(told(outline)), payload.get("edits", {"keys": {}}))
        else:
            fields = payload["scenario"]
        return Snapshot(scenario_file.load(fields), View.checked({"step": _UNNAMED_STEP} | payload["view"]), origin)
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error):
        raise InputError("link.damaged") from None


def page_url(base: str, page: str, parameters: dict[str, str]) -> str:
    path = "" if page == HOME else page
    return f"{base.rstrip('/')}/{path}?{urlencode(parameters)}"


def share_link(snapshot: Snapshot, base: str, page: str = HOME) -> str:
    """A link that holds what this page shows, and no other text."""
    return whole_link(shown_on(page, snapshot), base, page)


def whole_link(snapshot: Snapshot, base: str, page: str) -> str:
    """A link that holds all of the snapshot."""
    url = page_url(base, page, {"s": encode(snapshot)})
    if len(url) > limits.LINK_CHARS:
        raise InputError("link.too_long", length=len(url), limit=limits.LINK_CHARS)
    return url
