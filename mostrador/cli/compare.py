"""`mostrador compare`: several setups over all the conversations of some files."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from mostrador.analysis.many import Place, Tally
from mostrador.analysis.totals import Totals, add_up
from mostrador.base.errors import InputError
from mostrador.base.translation import LANGUAGES, Translator
from mostrador.cli.inputs import file_bytes
from mostrador.cli.setups import setups_from
from mostrador.counting.framing import is_estimate
from mostrador.engine.products import THREE, product_name
from mostrador.readers import Source, open_source, read_document
from mostrador.scenario import Scenario, Settings
from mostrador.views.findings import many, notes
from mostrador.views.markdown import as_markdown

_MOST_NAMED = 20  # On standard error. The JSON names every conversation that was left out.


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="an export, a JSON Lines file or a conversation; - for standard input")
    add(
        "--setup",
        action="append",
        default=[],
        help="a product, a strategy, a scenario file, or pairs such as name=Cheap,model=gpt-4o-mini,window=8192,memory;"
        " repeatable (default the three products)",
    )
    add("--document", action="append", default=[], metavar="FILE", help="a text, Word or PDF file to search")
    add("--markdown", action="store_true", help="print a table with its assumptions, in place of JSON")
    add("--lang", choices=LANGUAGES, default="en", help="the table's language")


def run(options: Namespace) -> str:
    """each conversation replayed on its own under each setup: what is lost, the prompts' sizes and the cost"""
    only = _open(options.files[0]) if len(options.files) == 1 else None
    start = only.read().scenario.settings if only and only.format == "scenario" else Settings().capped()
    names, setups = zip(*setups_from(options, start), strict=True)
    documents = tuple(read_document(Path(name).name, file_bytes(name)) for name in options.document)
    tally = Tally(setups, Scenario(documents=documents).within_limits())
    for file in options.files:  # One file is in memory at a time.
        if source := only or _open_among_others(file, tally):
            _add_all(tally, source, file)
    totals = add_up(tally)
    options.notes += _notes(tally, options)
    if options.markdown:
        tr = Translator(options.lang)
        titles = [product_name(name, tr) if name in THREE else name for name in names]
        return as_markdown(many.explained(tally, totals, titles, tr), tr)
    return json.dumps(_as_json(tally, totals, names) | {"notes": options.notes}, ensure_ascii=False, indent=2)


def _open(file: str) -> Source:
    return open_source(file_bytes(file), name=Path(file).name)


def _open_among_others(file: str, tally: Tally) -> Source | None:
    """A file that holds no conversation does not cost the others. A wrong path is still an error."""
    data = file_bytes(file)
    try:
        return open_source(data, name=Path(file).name)
    except InputError as problem:
        tally.skip(Place(file, None), problem)
        return None


def _add_all(tally: Tally, source: Source, file: str) -> None:
    """With a line of progress, if a person is watching."""
    is_watched, line = sys.stderr.isatty(), ""
    try:
        for listed in source.listing:
            if is_watched:
                line = Translator()("compare.progress", done=listed.number, n=len(source.listing))
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
            tally.add(source, listed, file)
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)


def _notes(tally: Tally, options: Namespace) -> list[str]:
    tr, used = Translator(), [settings for by_model in tally.used for settings in by_model.values()]
    is_overruled = not options.setup and (options.strategy, options.memory, options.retrieval) != (None, None, None)
    said = [
        tr("compare.left_out", n=len(tally.skipped)) if tally.skipped else "",
        *(f"{many.place_name(place, tr)}: {problem}" for place, problem in tally.skipped[:_MOST_NAMED]),
        tr("compare.more_in_json", n=len(tally.skipped) - _MOST_NAMED) if len(tally.skipped) > _MOST_NAMED else "",
        many.on_repeats(tally, tr),
        *map(str, notes.on_reading(tally.guesses, tally.uncounted, tally.problems)),
        str(notes.ESTIMATE) if any(each.model and is_estimate(each) for each in used) else "",
        tr("compare.overruled") if is_overruled else "",
    ]
    if not options.window:
        said += [f"{teaching} {tr('compare.use_window')}" for teaching in notes.on_the_window(used)]
    return list(filter(None, said))


def _as_json(tally: Tally, totals: Totals, names: tuple[str, ...]) -> dict[str, object]:
    def where(place: Place) -> dict[str, object]:
        return {"file": place.file, "conversation": place.number, "title": place.title}

    return {
        "conversations": totals.conversations,
        "setups": [
            {"name": name, **figures._asdict(), "window": setup.settings.window, "models": sorted(filter(None, models))}
            for name, figures, setup, models in zip(names, totals.setups, tally.setups, tally.used, strict=True)
        ],
        "worst": where(totals.worst) if totals.has_losses else None,
        "skipped": [where(place) | {"why": str(problem)} for place, problem in tally.skipped],
    }
