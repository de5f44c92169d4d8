"""Streamlit's widgets, with labels that stay text. Each shows a value of the session and hands back the user's changes.

One that is given no `change` keeps the user's choice itself, while it stays on the page, and returns it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar

import streamlit as st
from streamlit.typing import UploadedFile

from components.adapter import sessions
from components.kit import fields, text
from components.kit.text import literal
from components.state.session import get_session
from mostrador.base import limits
from mostrador.base.interruption import checking

T = TypeVar("T")
Change = Callable[[Any], object] | None


def _plain(label: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments that Streamlit reads as Markdown."""
    return {**options, "label": literal(label)} | ({"help": literal(options["help"])} if options.get("help") else {})


def _bind(name: str, value: object, change: Change, area: str = "top", options: object = None) -> fields.Field:
    if not change and (known := fields.get_fields().on_page.get(name)) and known.options == options:
        value = known.value
    return fields.bind(name, value, change or (lambda _: None), options=options, area=area)


def _draw(widget: Callable[..., Any], field: fields.Field, label: str, options: Mapping[str, Any]) -> Any:
    field.reported = widget(key=field.key, **_plain(label, options))
    return field.value


def _of_one_value(widget_name: str) -> Callable[..., Any]:
    def draw(label: str, name: str, value: object, change: Change = None, *, area: str = "top", **options: Any) -> Any:
        field = _bind(name, value, change, area, options.get("max_value"))
        return _draw(getattr(st, widget_name), field, label, options | {"value": field.value})

    return draw


toggle, checkbox, slider = map(_of_one_value, ("toggle", "checkbox", "slider"))
line, number, _area = map(_of_one_value, ("text_input", "number_input", "text_area"))
tokens = partial(number, min_value=0, max_value=limits.MAX_WINDOW)


def choice(
    label: str,
    name: str,
    value: T | None,
    labels: Mapping[T, str],
    change: Change = None,
    *,
    look: Literal["list", "radio", "segments", "pills", "slider"] = "list",
    area: str = "top",
    **options: Any,
) -> Any:
    """One of the keys of `labels`."""
    field, keys = _bind(name, value, change, area, dict(labels)), list(labels)
    index = keys.index(field.value) if field.value in labels else None
    kinds: dict[str, tuple[Callable[..., Any], dict[str, object]]] = {
        "list": (st.selectbox, {"index": index}),
        "radio": (st.radio, {"index": index}),
        "segments": (st.segmented_control, {"default": field.value, "required": True}),
        "pills": (st.pills, {"default": field.value}),
        "slider": (st.select_slider, {"value": field.value}),
    }
    widget, start = kinds[look]
    shown = labels if look == "list" else {key: literal(each) for key, each in labels.items()}  # A list is plain text.
    return _draw(
        widget, field, label, options | start | {"options": keys, "format_func": lambda key: shown.get(key, key)}
    )


def choices(
    label: str, name: str, values: Sequence[T], labels: Mapping[T, str], change: Change, **options: Any
) -> None:
    field = _bind(name, list(values), change, options=dict(labels))
    listed = {"options": list(labels), "format_func": labels.get, "default": field.value}
    _draw(st.multiselect, field, label, options | listed)


def page_of(items: int, on_a_page: int, name: str) -> slice:
    """The part of a long list that is shown, with a field to turn the page if it has several."""
    pages, label = -(-items // on_a_page), get_session().tr("word.page")
    page = number(f"{label} (1–{pages})", name, 1, min_value=1, max_value=pages, width=160) if pages > 1 else 1
    return slice((page - 1) * on_a_page, page * on_a_page)


def setting(widget: Callable[..., Any], name: str, label: str, **options: Any) -> None:
    session = get_session()
    value = getattr(session.scenario.settings, name)
    widget(label, name, value, change=lambda chosen: session.change(**{name: chosen}), **options)


def viewing(widget: Callable[..., Any], name: str, label: str, **options: Any) -> None:
    session = get_session()
    widget(label, name, getattr(session.view, name), change=lambda chosen: session.change(**{name: chosen}), **options)


def product_picker(label: str, shown: str = "") -> None:
    session = get_session()
    report = session.report
    names = {product: report.name(product) for product in report.distinct_products}
    pick = partial(choice, look="segments", wrap=True, label_visibility="collapsed")
    pick(label, "product", shown or report.product, names, lambda product: session.change(product=product))


def text_box(
    label: str,
    name: str,
    value: str,
    use: Callable[[str], object],
    *,
    explain: bool = True,
    widget: Callable[..., Any] = _area,
    **options: Any,
) -> None:
    """A box for the user's text. What `use` refuses stays in it, with the reason beneath."""
    session = get_session()
    refusal = session.work.refusals.get(name)
    shown = refusal.text if refusal else value
    if (unsent := session.screen.unsent.pop(name, shown)) != shown:  # A reload counts as leaving the box.
        session.enter(name, unsent, use)
        st.rerun()
    widget(label, name, shown, lambda typed: session.enter(name, typed, use), **options)
    if explain:
        explain_refusal(name)


text_line = partial(text_box, widget=line)


def explain_refusal(name: str) -> None:
    session = get_session()
    if refusal := session.work.refusals.get(name):
        text.warning(refusal.why.get(session.language, ""))


def upload(label: str, name: str, use: Callable[[list[UploadedFile]], object], *, area: str, **options: Any) -> None:
    """It is empty again once `use` has had its files."""

    def use_once(sent: UploadedFile | list[UploadedFile] | None) -> None:
        if files := sent if isinstance(sent, list) else [sent] if sent else []:
            for file in files:
                sessions.forget_upload(file.file_id)
            use(files)

    _draw(st.file_uploader, _bind(name, None, use_once, area), label, options)


def _after_events(action: Callable[[], object], area: str) -> None:
    fields.take_events()  # A click on a button also sends the box that it took the focus from, and that came first.
    with get_session().screen.trying(area):
        action()


def button(
    label: str, name: str, action: Callable[[], object] | None = None, *, area: str = "top", **options: Any
) -> bool:
    return st.button(key=name, on_click=action and partial(_after_events, action, area), **_plain(label, options))


def download(label: str, name: str, write: Callable[[], str | bytes], file_name: str, **options: Any) -> None:
    """The file is written on the click, for as long as its visitor stays."""
    left = sessions.visitor_left()

    def check() -> None:
        if left.is_set():
            raise ConnectionAbortedError

    def written() -> str | bytes:
        with suppress(ConnectionAbortedError), checking(check):
            return write()
        return b""

    st.download_button(data=written, file_name=file_name, key=name, on_click="ignore", **_plain(label, options))


def page_link(label: str, page: Path | st.Page, **options: Any) -> None:
    st.page_link(page, **_plain(label, options))


def expander(label: str, name: str = "", **options: Any) -> Any:
    """With a name, it tells whether it is `open`, so that its content need not be worked out otherwise."""
    tracked = {"key": name, "on_change": "rerun"} if name else {}
    return st.expander(**_plain(label, {"type": "compact"} | tracked | options))


def popover(label: str, name: str = "", **options: Any) -> Any:
    """With a name, it tells whether it is `open`, and can be closed."""
    return st.popover(**_plain(label, ({"key": name, "on_change": "rerun"} if name else {}) | options))


def close_popover(name: str) -> None:
    st.session_state[name] = False


def dialog(title: str, draw: Callable[[], None]) -> None:
    st.dialog(literal(title), width="large")(draw)()


def tabs(name: str, keys: Sequence[str], *, in_view: bool = True) -> Iterator[str]:
    """Draws the tabs, and yields the key of the open one from inside it. The others never run.

    With `in_view`, the open tab is a part of the view, so that the address and links hold it.
    """
    session = get_session()
    labels = [literal(session.tr(key)) for key in keys]

    def remember(label: str) -> None:
        session.change(panel=keys[labels.index(label)] if label in labels[1:] else "")

    index = keys.index(session.view.panel) if session.view.panel in keys else 0
    field = _bind(name, labels[index], remember if in_view else None, options=labels)
    for key, tab in zip(keys, st.tabs(labels, default=field.first, key=field.key, on_change="rerun"), strict=True):
        if tab.open:
            with tab:
                yield key
