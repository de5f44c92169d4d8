"""All that a browser needs to draw every turn on its own. `web/picture.js` reads it.

The chat's messages are sent once, numbered through all the chats. A frame is one product at one step, and gives the
length of each of the record's runs, negative for one that is left off.
"""

import base64
import json
import zlib
from collections.abc import Iterator, Sequence
from typing import Any

from mostrador.base.interruption import checkpoint
from mostrador.base.translation import catalog
from mostrador.counting.chat import CountedChat
from mostrador.counting.framing import is_estimate
from mostrador.counting.layers import ALWAYS_SHOWN, LAYERS, Piece
from mostrador.engine.bringing import Brought
from mostrador.engine.products import OWN, product_settings
from mostrador.engine.record import Record
from mostrador.language.text import locate, shorten
from mostrador.views.findings.counter import product_habit, written_reply
from mostrador.views.findings.rules import excerpt, rules
from mostrador.views.paint import CACHED_PAINT, GONE, LAYER_PAINT, SUMMARY_PAINT, Paint
from mostrador.views.picture.story import MOST_PINS
from mostrador.views.report import Report

_EXCERPT_CHARS, _SHORTEST_EXCERPT_CHARS, _ALL_EXCERPTS_CHARS = 260, 40, 500_000
MOST_BROUGHT = 30  # Past this, memories or passages are drawn as one block.
PILE = 0.4  # The room for what is left off, as a share of the bar's scale.
PILE_TO_SCALE = 0.25  # When the pile needs more, this much of it stays to scale, and the rest is squeezed.
_SEARCHED_CHARS = 20_000
_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_NUMBER_LOCALES = {"en": "en-US", "es": "fr-FR"}  # French groups digits with a space, as our Spanish does.


def packed(data: object) -> str:
    """Deflated, because turns are much alike, and in base64, where no text of the user's can close a script."""
    return base64.b64encode(zlib.compress(_json(data).encode())).decode()


def packed_frames(report: Report, products: Sequence[str], *, chat: bool = True, cached: bool = False) -> str:
    return packed(frames(report, products, chat=chat, cached=cached))


def frames(report: Report, products: Sequence[str], *, chat: bool = True, cached: bool = False) -> dict[str, Any]:
    """The first of the products gives the headline."""
    tr, timeline = report.tr, report.timeline
    steps, is_log = timeline.steps, timeline.is_log
    firsts, count = dict[CountedChat, int](), 0  # The number of each chat's first message.
    for each in dict.fromkeys(record.chat for record in timeline.records):
        firsts[each], count = count, count + len(each.pieces)
    excerpt_chars = min(max(_ALL_EXCERPTS_CHARS // max(count, 1), _SHORTEST_EXCERPT_CHARS), _EXCERPT_CHARS)
    watched = [OWN] if is_log and OWN in (products or report.products) else products or report.products
    losses = [_first_loss(report, product) for product in watched]
    paints = dict[str, Paint](LAYER_PAINT.items()) | {"summary": SUMMARY_PAINT, "cached": CACHED_PAINT}
    words = {key.removeprefix("picture."): tr(key) for key in catalog() if key.startswith("picture.")}
    words |= {name: tr(f"word.{name}") for name in ("turn", "play", "pause")}
    has_setups = any(product in report.settings.setups for product in products)
    three = "headline.products" if report.is_our_story else "would.products"
    words["products"] = tr("picture.simulated" if is_log else "picture.setups" if has_setups else three)
    words["explainer"] = words["explainer" if report.is_our_story or is_log else "simulated_explainer"]
    words["step_of"] = tr("picture.request_of" if is_log else "picture.turn_of")
    return {
        "words": words,
        "locale": _NUMBER_LOCALES[tr.language],
        "layers": LAYERS,
        "alwaysShown": ALWAYS_SHOWN,
        "names": {name: tr("chart.cached") if name == "cached" else report.layer_name(name) for name in paints},
        "accessibleNames": {name: tr(f"layer.{name}") for name in LAYERS},
        "meanings": {name: tr.get(f"meaning.{name}", "") for name in paints},
        "colors": {name: [paint.fill, paint.text] for name, paint in paints.items()},
        "gone": GONE,
        "zoom": report.view.zoom,
        "firstLoss": min(filter(None, losses), default=0),
        "broken": _broken(report, firsts, with_text=chat and bool(products)),
        "facts": [report.facts.label(fact) for fact in report.facts.followed[:MOST_PINS]],
        "turns": [record.turn.number for record in steps],
        "hasPile": any(_first_loss(report, product) for product in products),  # At every step, so that bars hold still.
        "pile": PILE,
        "pileToScale": PILE_TO_SCALE,
        "messages": list(_messages(report, firsts, excerpt_chars if chat else 0)) if products else [],
        "products": dict(_products(report, products, firsts, cached=cached)),
    }


def _first_loss(report: Report, product: str) -> int:
    return next((step for step, record in enumerate(report.records(product), 1) if record.loses), 0)


def _broken(report: Report, firsts: dict[CountedChat, int], *, with_text: bool) -> list[dict[str, object]]:
    """Each answer that breaks a followed rule: its step, its message, the facts' numbers, and the text to blame."""
    if not any(rule.broken for rule in rules(report)):
        return []
    last_steps = {record.turn.number: step for step, record in enumerate(report.timeline.steps, 1)}
    answers = {turn.number: (firsts[chat], turn.answer) for chat in firsts for turn in chat.turns if turn.answer}
    found: dict[int, dict[str, Any]] = {}
    for rule in rules(report):
        number = report.facts.followed.index(rule.fact) + 1
        for turn in filter(last_steps.__contains__, rule.broken):
            first, answer = answers[turn]
            runs = excerpt(answer.message.text, rule.verdicts[turn]) if with_text else []
            runs = runs[1:] if runs and runs[0][0].endswith("\n") else runs  # A bubble has room for three lines.
            about = {"step": last_steps[turn], "turn": turn, "message": first + answer.position, "runs": runs}
            found.setdefault(turn, about | {"facts": []})["facts"].append(number)
    return [found[turn] for turn in sorted(found)]


def _messages(report: Report, firsts: dict[CountedChat, int], excerpt_chars: int) -> Iterator[list[object]]:
    """Each message's tokens, layer, whether it is the user's, and its excerpt."""
    tracked = [report.facts.tracked(fact.text) for fact in report.facts.followed[:MOST_PINS]]
    for chat in firsts:
        said_in = [set(fact.positions[chat]) for fact in tracked]
        for piece in chat.pieces:
            checkpoint()
            needles = {n: fact.needle for n, fact in enumerate(tracked, 1) if piece.position in said_in[n - 1]}
            excerpt = _excerpt(piece, needles, _EXCERPT_CHARS if needles else excerpt_chars) if excerpt_chars else []
            yield [piece.tokens, LAYERS.index(piece.layer), int(piece.message.role == "user"), excerpt]


def _excerpt(piece: Piece, needles: dict[int, str], most_chars: int) -> list[object]:
    """The message's start, or the part around its facts. Each run is a text, or a fact's number with its text."""
    message = piece.message
    text = message.text[:_SEARCHED_CHARS] or " ".join(f"{call.name}({call.arguments[:200]})" for call in message.calls)
    found = sorted((*span, number) for number, needle in needles.items() if (span := locate(text, needle)))
    if not found:
        return [shorten(text.replace("**", "").lstrip("# "), most_chars)]
    runs: list[object] = []
    last = 0
    for start, end, number in found:
        between = text[last:start]
        if len(between) > 60:
            between = f"{between[:24].rpartition(' ')[0] * bool(last)} … {between[-24:].partition(' ')[2]}"
        runs += [between, [number, text[max(start, last) : end][:most_chars]]]
        last = max(last, end)
    return [*runs, text[last:] if len(text) - last <= 60 else text[last : last + 50].rpartition(" ")[0] + " …"]


def _products(
    report: Report, products: Sequence[str], firsts: dict[CountedChat, int], *, cached: bool
) -> Iterator[tuple[str, dict[str, object]]]:
    """A product that repeats the user's own has no frames. The user's are told in its words, and serve both."""
    same = (each for each in products[1:] if product_settings(each, report.settings) == report.settings)
    repeat = next(same, None) if OWN in products[:1] else None
    own_title = "picture.own_counter" if report.is_our_story else "picture.simulated_counter"
    for product in products:
        title = report.tr(own_title if product == OWN and not report.timeline.is_log else "picture.counter")
        is_rough = not report.replay(product).is_log and is_estimate(report.replay(product).settings)
        about: dict[str, object] = {
            "name": report.name(product),
            "habit": product_habit(report, product),
            "window": report.window(product),
            "title": title.replace("{used}", report.tr("picture.about")) if is_rough else title,
            "reply": written_reply(report, product),
            "repeats": product == repeat,
        }
        if product != repeat:
            told_as = repeat if repeat and product == OWN else product
            about |= _steps(report, told_as, firsts, cached=cached, has_headline=product == products[0])
        yield product, about


def _steps(
    report: Report, product: str, firsts: dict[CountedChat, int], *, cached: bool, has_headline: bool
) -> dict[str, object]:
    story = report.story(product)
    first_of = {chat.turns[0].number: first for chat, first in firsts.items()}  # A setup's model counts chats anew.
    said: dict[object, int] = {}  # Each distinct headline and line is sent once, and frames give its index.

    def heading(step: int, record: Record) -> tuple[str, str]:
        headline = story.headline(step)
        is_one_text = len(record.chat.pieces) == report.results.turn_count == 1 and not report.scenario.documents
        if is_one_text and record.turn.asked:
            key = "headline.own_estimate" if is_estimate(report.settings) else "headline.own_count"
            count = report.tr(key, n=report.results.count(record.turn.asked.message.text))
            headline = count if record.sent else f"{count} {headline}"
        return headline, story.aside(step)

    def frame(step: int, record: Record) -> list[object]:
        checkpoint()
        turn, first = record.turn, first_of[record.chat.turns[0].number]
        return [
            # Counted from the request's end, the question and the answer repeat from step to step, and so compress.
            [first, turn.question - turn.end, turn.answer.position - turn.end if turn.answer else None],
            record.layers,
            record.summary_tokens,
            [(run.end - run.start) * (-1 if run.removal else 1) for run in record.runs()],
            record.left_off_tokens,
            _brought(record.memory),
            _brought(record.retrieval),
            [[*pin[:3], pin.index + first * (pin.on == "message")] for pin in story.pins(step)],
            said.setdefault(heading(step, record) if has_headline else (), len(said)),
            said.setdefault(story.line(step), len(said)),
            report.results.cached_tokens(product, record) if cached else 0,
        ]

    # Each frame stays JSON text until it is drawn. As objects, those of a long chat take ten times the memory.
    drawn = [_json(frame(step, record)) for step, record in enumerate(story.records, 1)]
    return {"frames": drawn, "said": list(said)}


def _brought(brought: Brought) -> list[tuple[int, int]]:
    drawn_apart = 0 < len(brought.indexes) <= MOST_BROUGHT
    return [(piece.position, piece.tokens) for piece in brought.pieces] if drawn_apart else []
