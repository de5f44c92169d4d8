"""A request as readable text, in the layers' colors, with the tracked facts highlighted."""

from collections.abc import Sequence

from components.kit import text
from components.kit.text import tag
from mostrador.counting.layers import Layer, Piece
from mostrador.language.matching import needle
from mostrador.language.text import locate
from mostrador.live import asking
from mostrador.scenario import Written
from mostrador.views.paint import LAYER_PAINT
from mostrador.views.report import Report

MOST_PIECES = 60
LAYER_OF: dict[str, Layer] = {"memories": "memory", "passages": "retrieval", "turns": "history"}
_BROUGHT = ("memory", "retrieval")
_MOST_CHARS = 1500
_SEARCHED_CHARS = 100_000


def highlighted(report: Report, content: str) -> str:
    """A long text is cut down to its start, or to the part around its first tracked fact."""
    found = sorted(
        filter(None, (locate(content[:_SEARCHED_CHARS], needle(fact.text)) for fact in report.facts.followed))
    )
    last = first = max(found[0][0] - 300, 0) if found and found[0][1] > _MOST_CHARS else 0
    parts, limit = ["… " * (first > 0)], first + _MOST_CHARS
    for start, end in found:
        if last <= start < limit:
            parts += [content[last:start], tag("mark", content[start:end])]
            last = end
    return text.joined([*parts, content[last:limit], " …" * (len(content) > max(limit, last))])


def card(layer: Layer, label: str, content: str) -> str:
    return tag(
        "div",
        [tag("small", label), tag("div", content, dir="auto")],
        "m-piece",
        style=f"--layer:{LAYER_PAINT[layer].fill}",
    )


def _piece(report: Report, piece: Piece, remark: str = "") -> str:
    tr, message = report.tr, piece.message
    parts = [tr(f"layer.{piece.source if piece.source in ('summary', 'document') else piece.layer}")]
    if piece.source == "chat":
        parts += [tr("word.turn_n", n=piece.turn), tr(f"role.{message.role}")]
    content = "\n".join(filter(None, [message.text, *(f"{call.name}({call.arguments})" for call in message.calls)]))
    label = " · ".join(filter(None, [*parts, tr("word.tokens", n=piece.tokens), remark]))
    return card(piece.layer, label, highlighted(report, content))


def scroller(label: str, cards: Sequence[str]) -> str:
    return tag("div", cards, "m-pieces", tabindex=0, role="group", aria_label=label)


def request(report: Report, product: str, heading: str = "") -> None:
    tr, record = report.tr, report.record(product)
    pieces, half = list(record.request.pieces()), MOST_PIECES // 2
    skipped = max(len(pieces) - MOST_PIECES, 0)
    cards = [_piece(report, piece) for piece in (pieces[:half] + pieces[-half:] if skipped else pieces)]
    if skipped:
        cards.insert(half, text.small(tr("counter.skipped", n=skipped)))
    if definitions := record.request.definition_tokens:
        names = ", ".join(tool.name for tool in report.scenario.toolbox.tools)
        cards.insert(
            0,
            card(
                "tools",
                f"{tr('counter.definitions')} · {tr('word.tokens', n=definitions)}",
                names,
            ),
        )
    text.show(heading + scroller(f"{tr('counter.on')}: {report.name(product)}", cards))


def left_off(report: Report, product: str, heading: str) -> None:
    tr, replay, record = report.tr, report.replay(product), report.record(product)
    found = replay.left_off(record, MOST_PIECES + 1)
    cards = [_piece(report, piece, tr("fault.lost_system")) for piece in record.dropped_system]
    cards += [_piece(report, each.piece, tr(f"removal.{each.rule}", turn=each.since)) for each in found[:MOST_PIECES]]
    if len(found) > MOST_PIECES:
        cards.append(text.small(tr("counter.and_more")))
    if earlier := record.turns_in_earlier_chats:
        cards.insert(0, text.small(tr("counter.earlier_chats", n=earlier)))
    text.show(heading + scroller(tr("counter.off"), cards or [text.small(tr("counter.nothing_off"))]))


def added_and_cut(report: Report, product: str) -> None:
    """What sets a product's request apart: the summary, notes and passages that it adds, then what it leaves off."""
    tr, replay, record = report.tr, report.replay(product), report.record(product)
    added = [piece for piece in list(record.request.pieces()) if piece.source == "summary" or piece.layer in _BROUGHT]
    cards = [_piece(report, piece) for piece in added[:MOST_PIECES]] or [text.small(tr("products.adds_nothing"))]
    cut = tr("products.cut", n=record.left_off_tokens) if record.left_off_tokens else tr("counter.nothing_off")
    first_cut = [
        _piece(report, each.piece, tr(f"removal.{each.rule}", turn=each.since)) for each in replay.left_off(record, 1)
    ]
    parts = [tag("p", tr("products.adds"), "m-row"), *cards, tag("p", cut, "m-row"), *first_cut]
    text.show(scroller(f"{tr('products.differs')}: {report.name(product)}", parts))


def shared_system_prompt(report: Report) -> None:
    first, *others = (report.record(product).pinned for product in report.columns)
    if shared := [_piece(report, piece) for piece in first if all(piece in pinned for pinned in others)]:
        label = report.tr("products.shared")
        text.show(tag("p", label, "m-row") + scroller(label, shared[:MOST_PIECES]))


def from_earlier_versions(report: Report, layer: Layer, saved: Sequence[Written]) -> None:
    """Saved answers or summaries that belong to a request that is no longer made."""
    tr, cards = report.tr, []
    for each in asking.from_earlier_versions(report.results, saved):
        parts = (tr("live.earlier_version"), each.model, tr("word.turn_n", n=each.turn) if each.turn else "")
        cards.append(card(layer, " · ".join(filter(None, parts)), each.text))
    if cards:
        text.show(text.small(tr("live.earlier_version_why")), *cards)
