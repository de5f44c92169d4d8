"""One question from start to end, from its record: asked, laid on the counter, answered, and cleared away."""

from itertools import groupby

from mostrador.scenario.examples import written_replies
from mostrador.views.paint import SUMMARY_PAINT
from mostrador.views.report import Report
from mostrador.views.segments import segments
from mostrador.views.talk import parts
from mostrador.views.talk.parts import COLORS
from mostrador.views.talk.slides import Card, Choice, Item, Slide, Wired

TAB = "products.question"
_CHARS, _OWN_CHARS = 50, 90
_PHASES = ("asked", "laid", "replied", "cleared")
_WIRED_TO = (("history", "summary", "tools"), ("memory",), ("retrieval",), ("question",))


def product_of(report: Report) -> str:
    """Unless one was chosen, the log, or else the last column, which has the most to pick from."""
    return report.product if report.view.product or report.timeline.is_log else report.columns[-1]


def _chat(report: Report, product: str, added: int = 0) -> Card:
    """The first message that is left off and the first that is sent, each with the count of the others like it."""
    tr, record = report.tr, report.record(product)
    before = [run._replace(end=min(run.end, record.turn.question)) for run in record.runs()]
    runs = sorted((run for run in before if run.start < run.end), key=lambda run: not run.removal)
    items = []
    for is_kept, group in groupby(runs, key=lambda run: not run.removal):
        first, *others = group
        more = sum(run.end - run.start for run in (first, *others)) - 1
        items.append(Item(parts.said(record.chat.pieces[first.start], _CHARS), "on" if is_kept else "cut"))
        if more:
            items.append(Item(tr("slide.more" if is_kept else "slide.more_off", n=more), "on" if is_kept else "off"))
        if not is_kept and record.summary_tokens:
            items.append(Item(tr("slide.their_summary"), color=SUMMARY_PAINT.fill))
    items += [Item(tr("slide.this_turn"), "off")] * added
    return Card(tr("slide.chat"), items or [Item(tr("slide.no_chat"), "plain")], COLORS["history"])


def reply_at(report: Report, product: str, characters: int) -> Item | None:
    """The reply that was written for this request, or else the chat's own answer, which may have had another."""
    tr, record = report.tr, report.record(product)
    if report.turn == report.results.turn_count and (written := written_replies(report.scenario).get(product)):
        text = written if len(written) <= characters else parts.excerpt(written, characters)
        return Item(text, label=tr("slide.written_reply"), color=COLORS["reply"])
    if record.turn.answer:
        return Item(parts.said(record.turn.answer, characters), label=tr("slide.own_reply"), color=COLORS["reply"])
    return None


def _phase(report: Report, product: str, phase: str) -> Wired:
    tr, record = report.tr, report.record(product)
    names = {segment.name for segment in segments(record)}
    hidden = {"asked": names, "laid": set[str](), "replied": set[str](), "cleared": names}[phase]
    is_over = phase == "cleared"
    kept = [
        _chat(report, product, added=is_over),
        parts.notebook(report, product, _CHARS, after_turn=is_over),
        parts.files(report, product, _CHARS),
    ]
    asked = [Item(parts.said(record.turn.asked, _OWN_CHARS))] if record.turn.asked and not is_over else []
    if phase == "replied" and record.sent:
        asked.append(reply_at(report, product, _OWN_CHARS) or Item(tr("slide.a_reply"), color=COLORS["reply"]))
    cards = [*(map(parts.unlit, kept) if hidden else kept), Card(tr("slide.now"), asked, COLORS["question"], "dashed")]
    bars = parts.counter_bars(report, 3.6, product, hidden=hidden)
    ends = [
        next(filter(None, (parts.middle_of(bars, report.layer_name(name)) for name in to)), None) for to in _WIRED_TO
    ]
    if phase == "replied":
        ends = [None, None, None, parts.middle_of(bars, tr("layer.reply")) if record.sent else None]
    return Wired(cards, ends, bars)


def follow_one_question(report: Report, product: str) -> Slide:
    tr, record = report.tr, report.record(product)
    values = {"question": record.layers.question, "prompt": record.prompt_tokens, "reply": record.layers.reply}
    choices = []
    for number, phase in enumerate(_PHASES, 1):
        case = "refused" if phase == "replied" and not record.sent else phase
        case = "replied_in_log" if case == "replied" and not record.layers.reply else case
        text = tr(f"scene.{case}", over=report.replay(product).excess(record), **values)
        is_fact = report.is_our_story or report.replay(product).is_log
        note = tr("scene.note" if is_fact else "scene.simulated", product=report.name(product), turn=report.turn)
        choices.append(Choice(f"{number} {tr(f'scene_step.{phase}')}", text, _phase(report, product, phase), note))
    return Slide(tr("scene.title"), choices, pointing=tr("scene.pointing"), printed=1, builds=True)
