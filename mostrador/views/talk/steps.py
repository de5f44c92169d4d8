"""The picture of each step of the Tour, for each of its choices. `tour.toml` has the words that go with them.

A step gives nothing if the story lacks what it is about, such as a document. It is then told with our story.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import groupby
from typing import NamedTuple

from mostrador.analysis.billing.bill import has_prices, priced_model, total
from mostrador.analysis.facts.dilution import dilution
from mostrador.analysis.facts.fixes import asked_to_remember, repeated_at
from mostrador.base import limits
from mostrador.counting.tokenizers import get_tokenizer
from mostrador.counting.tokenizers.cutting import cut
from mostrador.engine.products import OWN, THREE
from mostrador.scenario import Document, Settings, editing
from mostrador.scenario.examples import example
from mostrador.views import token_study
from mostrador.views.findings import rules
from mostrador.views.findings.cost import CONVERSATIONS
from mostrador.views.findings.counter import product_habit
from mostrador.views.paint import CACHED_PAINT, GONE, LAYER_PAINT, MUTED, PILE_COLOR, STATE_PAINT, Paint
from mostrador.views.report import Report
from mostrador.views.segments import segments
from mostrador.views.stills.counters import counter_marks
from mostrador.views.talk import parts, scene
from mostrador.views.talk.parts import COLORS
from mostrador.views.talk.plot import Plot
from mostrador.views.talk.slides import Bars, Card, Column, Guess, Item, Moving, Part, Pieces, Row, Squares, Wired

_HUGE_WINDOW, _LARGE_WINDOW = 1_000_000, 128_000
_OLD_TOKENIZER = "r50k_base"
_MOST_ROWS, _MOST_GUESSES, _SQUARES = 13, 16, 1000
_QUOTE_CHARS, _REPLY_CHARS = 130, 300


class Shown(NamedTuple):
    report: Report
    picture: Part
    values: Mapping[str, object] = {}  # For the blanks of its text.
    case: str = ""  # Picks another wording of its title or text, where there is one.


def _rules(plot: Plot, report: Report) -> Item:
    is_on = report.facts.status(plot.rule, report.record()) == "verbatim"
    label = plot.say("slide.still_sent" if is_on else "slide.not_sent")
    return Item(plot.quote, "on" if is_on else "off", label, COLORS["history"])


def _question(report: Report) -> list[Item]:
    asked, label = report.record().turn.asked, report.tr("word.turn_n", n=report.turn)
    return [Item(parts.said(asked, _QUOTE_CHARS), label=label, color=COLORS["question"])] if asked else []


def story(plot: Plot) -> Iterator[Shown]:
    """What was observed in the chat's own answers comes before any simulation."""
    broken = next((rule for rule in rules.rules(plot.report()) if rule.broken and rule.broken[0] > plot.said_at), None)
    for turn in (broken.broken[0] if broken else plot.last, plot.on_the_way(0.75)):
        report, is_break = plot.report(turn), bool(broken and turn == broken.broken[0])
        first, reply = _rules(plot, report), scene.reply_at(report, "truncates", _REPLY_CHARS // 2)
        values = {}
        if broken:
            first = first._replace(look="on", label=plot.tr("word.turn_n", n=plot.said_at))
            values = {"happened": rules.what_happened(report, broken), "why": rules.why(report, broken)[1]}
        if broken and reply and is_break and (answer := report.record().turn.answer):
            runs = rules.excerpt(answer.message.text, broken.verdicts[turn])
            lines = "".join(text for text, _ in runs).splitlines()[:4]
            reply = reply._replace(text="\n".join(parts.excerpt(line, _QUOTE_CHARS) for line in lines))
        between = Item(plot.tr("slide.turns_later", n=turn - plot.said_at), "plain")
        unseen = Item(plot.say("slide.answers_without"), color=COLORS["reply"]) if turn >= plot.falls_at else None
        chat = Card("", [first, between, *_question(report), *filter(None, [reply or unseen])], look="chat")
        yield Shown(report, chat, values, "observed" if broken else "")


def _left_of_the_rule(plot: Plot, report: Report, product: str) -> Item:
    tracked, record = report.facts.tracked(plot.rule.text), report.record(product)
    state = tracked.state(record)
    label = plot.say("slide.of_the_rule", state=plot.tr(f"status.{state}").lower())
    text = tracked.remains(record)[0] if state == "summarized" else plot.rule.text
    is_lost = state in ("gone", "unknown")
    return Item(parts.excerpt(text, _QUOTE_CHARS), "cut" if is_lost else "on", label, STATE_PAINT[state].fill)


def _stale_note(report: Report, product: str) -> Item | None:
    entries, facts = report.results.counted.store.entries, Report(report.results, report.view).facts
    for index in report.record(product).memories:
        if later := facts.replaced_by(facts.as_followed(entries[index].text), report.turn):
            is_alone = facts.tracked(later).state(report.record(product)) == "gone"
            text = parts.dated(entries[index], report, _QUOTE_CHARS)
            return Item(
                text, label=report.tr("slide.stale_note" if is_alone else "slide.stale_beside"), color=COLORS["memory"]
            )
    return None


def products(plot: Plot) -> Iterator[Shown]:
    tr = plot.tr
    for report in (plot.report(), plot.report(plot.on_the_way(0.6))):
        cards, outcomes = [], []
        for product in THREE:
            reply, stale = scene.reply_at(report, product, _REPLY_CHARS), _stale_note(report, product)
            written = [reply] if reply and not report.record().turn.answer else []
            items = [*written, _left_of_the_rule(plot, report, product), *filter(None, [stale])]
            cards.append(Card(report.name(product), [Item(product_habit(report, product), "plain"), *items]))
            state = report.facts.tracked(plot.rule.text).state(report.record(product))
            outcomes += [state if state in ("gone", "summarized", "unknown") else "kept", *["stale"] * bool(stale)]
        counted = ((outcome, outcomes.count(outcome)) for outcome in dict.fromkeys(outcomes))
        tally = " ".join(plot.say(f"tally.{outcome}", who=tr(f"tally.of_{n}"), n=n) for outcome, n in counted)
        yield Shown(report, Column([Card("", _question(report), look="chat"), Row(cards)]), {"tally": tally})


def _pieces(text: str, tokenizer: str, scale: float = 1) -> Pieces:
    return Pieces([piece.text for piece in cut(text, get_tokenizer(tokenizer))], scale)


def three_things(plot: Plot) -> Iterator[Shown]:
    tr, report = plot.tr, plot.report(memory=True)
    pieces = _pieces(parts.excerpt(plot.rule.text, 60), Settings().tokenizer, 1.3)
    counter = Bars([parts.counter_bar(report)], 4.5)
    notes = [item._replace(look="on") if item.look == "off" else item for item in parts.notebook(report).items[:2]]

    def card(name: str, color: str, inside: Part) -> Card:
        about = [Item(tr(f"thing.{name}_is"), "loud"), Item(tr(f"thing.{name}_about"), "plain")]
        return Card(tr(f"thing.{name}"), [], color, inside=Column([Card("", about, color, "bare"), inside]))

    cards = [
        card("tokens", MUTED, pieces),
        card("context", COLORS["history"], counter),
        card("memory", COLORS["memory"], Card("", notes, COLORS["memory"], "bare")),
    ]
    yield Shown(report, Row(cards))


def tokens(plot: Plot) -> Iterator[Shown]:
    tr, usual = plot.tr, Settings().tokenizer
    texts = {"rule": plot.quote, "sample": tr("slide.odd_words")}
    for tokenizer in (usual, _OLD_TOKENIZER):
        cards = []
        for name, text in texts.items():
            count = get_tokenizer(tokenizer).count(text)
            title = plot.say(f"slide.cut_{name}", words=len(text.split()), tokens=count)
            cards.append(Card(title, look="bare", inside=_pieces(text, tokenizer, 2 if len(text) < 150 else 1.3)))
        report = plot.report(tokenizer=tokenizer, model="").but(text="\n".join(texts.values()))
        yield Shown(report, Column(cards))
    held = token_study.pages_held(_HUGE_WINDOW, usual)
    most, fewest = max(held, key=held.__getitem__), min(held, key=held.__getitem__)
    names = sorted({"en", "es", "code", "names", most, fewest}, key=lambda name: -held[name])
    paint = LAYER_PAINT["history"]
    rows = [(tr(f"sample.{n}"), [(held[n], paint)], tr("slide.pages", n=int(round(held[n], -1)))) for n in names]
    caption = tr("slide.page_size", n=token_study.PAGE_CHARS)
    yield Shown(plot.report().but(panel="tokens.tab_pages"), parts.measured_rows(rows, 2.2)._replace(caption=caption))


def counter(plot: Plot) -> Iterator[Shown]:
    short = plot.report(memory=True, retrieval=True)
    record = short.record()
    longer = short.settings.reply + max(record.layers.history // 2, 1)
    for report in (short, plot.report(memory=True, retrieval=True, reply=longer)):
        shown = [
            each for each, before in zip(segments(report.record()), segments(record), strict=True) if before.tokens
        ]
        cards = [
            Card(
                f"{plot.tr(f'layer.{each.name}').capitalize()} · {plot.tr.number(each.tokens)}",
                [Item(plot.tr(f"meaning.{each.name}"))],
                each.paint.fill,
            )
            for each in shown
        ]
        half = -(-len(cards) // 2)
        bars = parts.counter_bars(report, 6)._replace(key=())
        yield Shown(report, Column([bars, Row(cards[:half]), Row(cards[half:])]))


def sent_again(plot: Plot) -> Iterator[Shown]:
    """It has no window, which would give away the next slide's answer."""
    tr, replay = plot.tr, plot.report().replay()
    turns = range(plot.said_at, plot.falls_at)
    turns = turns[::-1][:: -(-len(turns) // _MOST_ROWS)][::-1]
    rows = []
    for record in map(replay.at, turns):
        amounts = [(each.tokens, each.paint) for each in segments(record) if each.name != "reply"]
        rows.append((tr("word.turn_n", n=record.turn.number), amounts, tr("word.tokens", n=record.prompt_tokens)))
    shown = [each for each in segments(replay.at(turns[-1])) if each.tokens and each.name != "reply"]
    bars = parts.measured_rows(rows, min(15 / len(rows), 2.4))._replace(
        key=[(each.paint.fill, tr(f"layer.{each.name}")) for each in shown]
    )
    for share in (0.2, 0.6, 1):
        count = max(round(len(turns) * share), 2)
        to_come = [row._replace(spans=[s._replace(width=0) for s in row.spans], value="") for row in bars.rows[count:]]
        yield Shown(plot.report(turns[count - 1]), bars._replace(rows=[*bars.rows[:count], *to_come]))


def guess(plot: Plot) -> Iterator[Shown]:
    start = plot.on_the_way(0.3)
    stride = -(-(plot.last - start) // _MOST_GUESSES)
    turns = [turn for turn in range(start + 1, plot.last + 1) if (turn - plot.falls_at) % stride == 0]
    for turn in (start, plot.falls_at):
        report = plot.report(turn)
        rule = Card("", [_rules(plot, report)._replace(pin=1)], look="bare")
        bars = parts.counter_bars(report, 4, pile=True)
        bars = bars._replace(caption=f"{plot.tr('word.turn_n', n=turn)} · {bars.caption}", key=())
        yield Shown(report, Column([rule, bars, Guess(turns, plot.falls_at, turn == plot.falls_at)]))


def stops_fitting(plot: Plot) -> Iterator[Shown]:
    for strategy, product in (("truncate", "truncates"), ("summarize", "summarizes"), ("select", "select")):
        report = plot.report(pins=[*plot.rules, *filter(None, [plot.recent])], strategy=strategy)
        record, tracked = report.record(), report.facts.tracked(plot.rule.text)
        state = tracked.state(record)
        quoted = parts.excerpt(tracked.remains(record)[0], _QUOTE_CHARS) if state == "summarized" else ""
        fate = [plot.say(f"fate.{state if state in ('gone', 'summarized', 'unknown') else 'kept'}", text=quoted)]
        if plot.recent and strategy == "truncate" and report.facts.status(plot.recent, record) == "verbatim":
            fate.append(plot.tr("fate.recent", pin=len(plot.rules) + 1))
        moving = Moving(report, product, partial(counter_marks, report, [product]))
        yield Shown(report, moving, {"fate": " ".join(fate), "first_loss": report.replay().first_loss or plot.falls_at})


def big_window(plot: Plot) -> Iterator[Shown]:
    tr, anew = plot.tr, editing.new_chat_at(plot.scenario, plot.last)
    huge, small = (
        plot.report(scenario=anew, window=_HUGE_WINDOW).but(zoom=True),
        plot.report(scenario=anew, memory=True),
    )
    if not small.record().memories:
        return
    each, used = _HUGE_WINDOW // _SQUARES, huge.record().total
    filled = -(-used // each)
    squares = Squares([(filled, COLORS["question"]), (_SQUARES - filled, "")], 50, tr("slide.squares", n=each))
    bars = parts.counter_bars(small, 2.4)._replace(key=())
    wired = Wired([parts.notebook(small, characters=90)], [parts.middle_of(bars, tr("layer.memory"))], bars)
    sides = [
        Card(tr("slide.huge", n=_HUGE_WINDOW), [Item(tr("slide.nothing_of_you"), "loud", color=GONE)], inside=squares),
        Card(tr("slide.small", n=small.settings.window), inside=wired),
    ]
    for chosen, report in enumerate((huge, small)):
        cards = [card._replace(look="chosen") if index == chosen else card for index, card in enumerate(sides)]
        yield Shown(report, Row(cards), {"notes": len(report.record().memories)})


def retrieval(plot: Plot) -> Iterator[Shown]:
    tr = plot.tr
    if not plot.report(retrieval=True).record().passages:
        return
    for report in (plot.report(retrieval=True), plot.report()):
        record, library = report.record(), report.results.counted.library
        laid = [Item(parts.excerpt(library.passages[index].text, 170)) for index in record.passages[:1]]
        laid += [Item(tr("slide.more_passages", n=len(record.passages) - 1))] if len(record.passages) > 1 else []
        cards = [
            Card(tr("slide.now"), [item._replace(label="") for item in _question(report)], COLORS["question"]),
            parts.files(report, characters=90)._replace(title=tr("slide.files_outside")),
            Card(tr("slide.laid"), laid or [Item(tr("slide.no_passage"), "plain")], COLORS["retrieval"], "dashed"),
        ]
        yield Shown(report, Row(cards, (3, 5, 4), has_arrows=True))


def buried(plot: Plot) -> Iterator[Shown]:
    """Both requests are in a window that holds them whole, and their squares are of one size."""
    tr, lean = plot.tr, plot.report(retrieval=True, passages=1, window=_LARGE_WINDOW)
    if not lean.record().passages:
        return
    passage = lean.results.counted.library.passages[lean.record().passages[0]].text
    manual = Document(name=tr("slide.manual"), text=example("long-document", plot.language).scenario.documents[0].text)
    everything = [document.but(whole=True) for document in (*plot.scenario.documents, manual)]
    full = plot.report(scenario=plot.scenario.but(documents=everything), window=_LARGE_WINDOW)
    if not full.record().sent:
        return
    each = 5 * -(-full.record().prompt_tokens // (5 * _SQUARES))
    count, marked = (
        -(-full.record().prompt_tokens // each),
        {plot.rule.text: COLORS["history"], passage: COLORS["retrieval"]},
    )
    key = [(COLORS["history"], plot.names["it"]), (COLORS["retrieval"], tr("slide.the_passage"))]
    key.append((PILE_COLOR, tr("dilution.rest")))
    for report in (full, lean):
        found = {text: dilution(report.facts.tracked(text), report.record()) for text in marked}
        used = -(-report.record().prompt_tokens // each)
        fills = [PILE_COLOR] * used + [""] * (count - used)
        for text, place in found.items():
            for square in range(place.before // each, -(-(place.before + place.tokens) // each)):
                fills[square] = marked[text]
        runs = [(len(list(group)), fill) for fill, group in groupby(fills)]
        squares = Squares(runs, 50, tr("slide.squares", n=each), key)
        pages = round(sum(len(document.text) for document in everything) / token_study.PAGE_CHARS)
        values = {"share": found[passage].share * 100, "pages": pages}
        yield Shown(report.but(panel="why.tab_dilution"), squares, values)


def cache(plot: Plot) -> Iterator[Shown]:
    """Up to the last turn that cuts nothing, since a cut changes how the request starts."""
    tr, turn = plot.tr, (plot.report().replay().first_loss or plot.last) - 1
    on, off = plot.report(max(turn, 1)), plot.report(max(turn, 1), cache=False)
    cached = on.results.cached_tokens(OWN, on.record())
    bill = total(on.results.charges(OWN)[: on.turn])
    if not (cached and has_prices(on.settings) and bill.with_cache < bill.without_cache):
        return
    names = tr("bill.with_cache"), tr("bill.without_cache")
    rooms = [parts.counter_bar(on, cached=n)._replace(label=name) for name, n in zip(names, (cached, 0), strict=True)]
    key = [(CACHED_PAINT.fill, f"{tr('chart.cached')} {tr.number(cached)}")]
    room = Bars(rooms, 3, key, tr("slide.same_room", used=on.record().total))
    costs = [CONVERSATIONS * cost for cost in (bill.with_cache, bill.without_cache)]
    amounts = [tr("word.dollars", amount=tr.number(cost, ".2f")) for cost in costs]
    paints = CACHED_PAINT, Paint(MUTED)
    rows = [(names[index], [(costs[index], paints[index])], amounts[index]) for index in range(2)]
    caption = tr("slide.bill", n=CONVERSATIONS, turn=on.turn, model=priced_model(on.settings))
    picture = Column([room, parts.measured_rows(rows, 2)._replace(caption=caption)])
    for report, cost in zip((on, off), amounts, strict=True):
        yield Shown(report.but(product=OWN), picture, {"cached": cached, "cost": cost, "chats": CONVERSATIONS})


def habits(plot: Plot) -> Iterator[Shown]:
    """Each habit is tried: the scenario is changed, and replayed."""
    tr, rule, asis = plot.tr, plot.rule, plot.report()
    origin = asis.facts.tracked(rule.text).origin or asis.record().chat.pieces[0]
    repeated = repeated_at(plot.scenario, plot.last, rule.text)
    request, asked = asked_to_remember(plot.scenario, asis.record(), origin, rule.text)
    tried = {
        "repeat": (plot.report(scenario=repeated), rule.text),
        "new_chat": (plot.report(scenario=editing.new_chat_at(repeated, plot.last)), rule.text),
        "remember": (plot.report(scenario=asked, memory=True), request),
    }
    needed = asis.record().total + asis.record().left_off_tokens
    bigger = plot.report(window=min(max(2 ** needed.bit_length(), 2 * asis.settings.window), limits.MAX_WINDOW))
    for report in (asis, bigger, *(each for each, _ in tried.values())):
        found, cards = report.diagnosis(OWN, rule), []
        answers = {"stored": found.stored, "selected": found.selected, "fit": found.fit}
        questions = [
            Card(
                tr(f"asking.{name}"),
                [Item(tr("word.yes" if yes else "word.no"), "loud", color=COLORS["history"] if yes else GONE)],
            )
            for name, yes in answers.items()
        ]
        if found.selected and not found.fit:  # A bare yes would puzzle beside a message that was not sent.
            questions[1] = questions[1]._replace(
                items=[*questions[1].items, Item(tr("why.selected_then_cut"), "plain")]
            )
        for name, (each, words) in tried.items():
            works = each.diagnosis(OWN, rule).fit
            result = tr("habit_tried.works" if works else "habit_tried.fails")
            items = [Item(parts.excerpt(words, 70), label=tr(f"habit_tried.{name}_where")), Item(result, "plain")]
            cards.append(
                Card(tr(f"habit_tried.{name}"), items, COLORS["question"], "chosen" if each is report else "solid")
            )
        bars = parts.counter_bars(report, 2.4, pile=True)._replace(key=(), caption="")
        yield Shown(report, Column([Row(questions), bars, Row(cards)]))


def closing(plot: Plot) -> Iterator[Shown]:
    tr = plot.tr
    colors = {"tokens": MUTED, "context": COLORS["history"], "memory": COLORS["memory"]}
    cards = [Card(tr(f"thing.{n}"), [Item(tr(f"thing.{n}_sum"), "plain")], color) for n, color in colors.items()]
    yield Shown(plot.report(), Column(cards))


PICTURES: dict[str, Callable[[Plot], Iterator[Shown]]] = {
    picture.__name__: picture
    for picture in (story, products, three_things, tokens, counter, sent_again, guess, stops_fitting, big_window)
} | {picture.__name__: picture for picture in (retrieval, buried, cache, habits, closing)}
