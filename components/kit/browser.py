"""What only the browser can do: keep text in the tab, copy, save an image, and hear keys."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from components.adapter import parts
from components.kit import fields

_WEB = Path(__file__).parent / "web"


@cache
def _source(name: str, library: str = "") -> str:
    return parts.resolved(f"{library}\n{(_WEB / name).read_text(encoding='utf-8')}")


def style(name: str) -> None:
    st.html(f"<style>{_source(f'{name}.css')}</style>")


def mount(name: str, key: str, data: Mapping[str, object], *, library: str = "", css: str | None = None) -> None:
    """Run `web/NAME.js`, after the adapter's script and any `library`."""
    # Registering the same source again is free, and a registry does not outlive a test's runtime.
    script = _source(f"{name}.js", parts.SCRIPT + library)
    component = st.components.v2.component(f"mostrador_{name}", js=script, css=css, isolate_styles=False)
    component(key=key, data=data, on_sent_change=lambda: None)


def sent(key: str) -> Any:
    """The last thing that a component's script passed to `send`."""
    return st.session_state.get(key, {}).get("sent")


def placed(
    key: str, value: Any, moved: Callable[[Any], object], options: object, taken: Callable[[Any], Any]
) -> dict[str, object]:
    """The data for `placing.js`. The server places a component at `value`, and hears `taken` of the user's moves."""

    def reported(field: fields.Field) -> Any:
        last = sent(key)
        return taken(last["place"]) if last and last["key"] == field.key else field.reported

    field = fields.bind(key, value, moved, options=options, read=reported)
    # Nothing here changes when the user moves, so Streamlit does not send the component's data again.
    return {"key": key, "placed": {"key": field.key, "place": field.first, "session": fields.get_fields().session_id}}


def placing_script() -> str:
    return _source("placing.js")


def copy_button(key: str, text: str, label: str, done: str, *, show: bool = True) -> None:
    """With `show`, a text of one line is shown beside the button."""
    mount("copy", key, {"text": text, "label": label, "done": done, "show": show and "\n" not in text})


def copy_box_button(name: str, label: str, done: str) -> None:
    """It copies what a text box holds at that moment, which the server may not have heard yet."""
    mount("copy", f"copy-{name}", {"box": f'[class*="st-key-{name}--"] textarea', "label": label, "done": done})


def image_buttons(image: str | Mapping[str, Any], name: str, alt: str, failed: str) -> None:
    """`image` is SVG, or a Plotly figure, which needs a Plotly chart on the page."""
    mount("image", "image", {"image": image, "name": name, "alt": alt, "failed": failed})


def qr_image(source: str, alt: str, label: str) -> None:
    mount("qr", "qr", {"source": source, "alt": alt, "label": label})


def reveal_result(stamp: int) -> None:
    mount("reveal", "reveal", {"stamp": stamp})


def scroll_to(selector: str, stamp: str) -> None:
    """Once for each stamp."""
    mount("scroll", "scroll", {"selector": parts.resolved(selector), "stamp": stamp})


def listen(key: str, heard: Callable[[Mapping[str, Any]], None]) -> None:
    """For a component that sends its latest events, each with its time `at`. Each is heard once."""

    def hear_new(events: Sequence[Mapping[str, Any]] | None) -> None:
        for event in events or ():
            if event["at"] > st.session_state.get(f"last-{key}", 0):
                st.session_state[f"last-{key}"] = event["at"]
                heard(event)

    fields.bind(key, sent(key), hear_new, read=lambda _: sent(key))


def reader(page: Mapping[str, object] | None, heard: Callable[[Mapping[str, Any]], None]) -> None:
    """The dialog in which the user points at a sentence. It is open while there is a page."""
    listen("reader", heard)
    data = {"page": page, "heardUpTo": st.session_state.get("last-reader", 0)}
    mount("reader", "reader", data, css=_source("reader.css"))


def keys(heard: Callable[[Mapping[str, Any]], None], *, moves: bool) -> None:
    """Escape is heard, and with `moves` the arrows and a clicker too."""
    listen("keys", heard)
    mount("keys", "keys", {"moves": moves})
