"""The address bar: what it opens, and the settings as short, readable parameters. It holds no text of the user's."""

from collections.abc import Mapping
from typing import TypeVar
from urllib.parse import parse_qsl, urlsplit

from mostrador.base.errors import InputError
from mostrador.base.notes import Note
from mostrador.base.translation import LANGUAGES, Language
from mostrador.scenario import Settings, Value, View
from mostrador.scenario.examples import OPENING
from mostrador.sharing import link, short_links
from mostrador.sharing.named_scenarios import named_scenario
from mostrador.sharing.pages import HOME, PAGES
from mostrador.sharing.snapshot import PRIVATE_VIEW, Snapshot

SOURCES = ("s", "id", "scenario", "example")
_PRIVATE = (*PRIVATE_VIEW, "setups")
_PAIRS = ("options", "prices", "price_edits", "sizes")
_LISTS = ("columns", "compare")

Model = TypeVar("Model", Settings, View)


def parameters(snapshot: Snapshot, baseline: Snapshot) -> dict[str, str]:
    """The settings and view, where they differ from the baseline's."""
    now, before = ({**dict(s.scenario.settings), **dict(s.view)} for s in (snapshot, baseline))
    return {name: _written(value) for name, value in now.items() if value != before[name] and name not in _PRIVATE}


def _written(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, tuple):
        return ",".join(value)
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, str | int | float):
        return str(value)
    pairs = value.model_dump(exclude_defaults=True) if isinstance(value, Value) else value
    return ",".join(f"{name}:{_written(item)}" for name, item in pairs.items())  # type: ignore[attr-defined]


def _applied(model: Model, query: Mapping[str, str], problems: list[Note]) -> Model:
    for name, field in type(model).model_fields.items():
        if name in query and name not in _PRIVATE:
            text = query[name]
            value: object = text
            if not text and field.default is None:
                value = None
            elif name in _PAIRS:
                value = dict(pair.partition(":")[::2] for pair in text.split(",") if pair)
            elif name in _LISTS:
                value = [item for item in text.split(",") if item]
            try:
                model = model.but(**{name: value})
            except InputError as problem:
                problems.append(problem.note)
    return model


def adjusted(snapshot: Snapshot, query: Mapping[str, str]) -> tuple[Snapshot, list[Note]]:
    """The snapshot with the address's parameters. One that cannot be used is skipped, with a notice."""
    problems: list[Note] = []
    scenario = snapshot.scenario.but(settings=_applied(snapshot.scenario.settings, query, problems))
    usable, notices = snapshot._replace(scenario=scenario, view=_applied(snapshot.view, query, problems)).usable()
    return usable, problems + notices


def source(query: Mapping[str, str], language: Language) -> tuple[dict[str, str], Snapshot]:
    """The parameter that says what to open, and what it opens."""
    if "s" in query:
        return {"s": query["s"]}, link.decode(query["s"])
    if "id" in query:
        return {"id": query["id"]}, link.decode(short_links.load(query["id"]))
    if "scenario" in query:
        return {"scenario": query["scenario"]}, Snapshot(named_scenario(query["scenario"]))
    name = query.get("example", OPENING)
    language = next((known for known in LANGUAGES if known == query.get("lang")), language)
    return {"example": name}, Snapshot.of_example(name, language)


def split(url: str) -> tuple[str, dict[str, str]]:
    """A link's page and parameters. Its host is ignored: nothing is ever fetched."""
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        raise InputError("link.damaged") from None
    page = parts.path.rstrip("/").rpartition("/")[2]
    query = dict(parse_qsl(parts.query, keep_blank_values=True))
    if page not in PAGES and not query.keys() & {*SOURCES, "tab"}:
        raise InputError("link.foreign")
    return page if page in PAGES else HOME, query
