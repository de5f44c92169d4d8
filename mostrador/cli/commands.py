"""The commands. Each returns what it prints, and its docstring is its help."""

import json
from argparse import Namespace
from pathlib import Path

from mostrador.analysis.facts.diagnosis import diagnose
from mostrador.analysis.facts.fixes import find_fixes
from mostrador.analysis.facts.obedience import obedience
from mostrador.analysis.facts.picking import is_unreadable
from mostrador.analysis.facts.starter import is_a_rule, starter
from mostrador.analysis.logs import compactions
from mostrador.base import limits
from mostrador.base.config import config
from mostrador.base.errors import InputError
from mostrador.base.translation import Translator
from mostrador.cli.inputs import file_bytes, settings_from, snapshot_from
from mostrador.cli.outputs import refuse_if_input, write_file
from mostrador.counting.framing import Framing, is_estimate
from mostrador.engine.products import OWN
from mostrador.engine.record import Record, shown_layers
from mostrador.language.matching import matches, nearest, needle, overlap
from mostrador.language.statements import Statement
from mostrador.language.text import shorten
from mostrador.readers import decode
from mostrador.readers.formats import not_a_chat
from mostrador.scenario import OBSERVED, Fact, Message, Scenario, Settings, editing
from mostrador.scenario.request_body import conversation_body
from mostrador.sharing.link import share_link
from mostrador.sharing.room import is_local
from mostrador.sharing.snapshot import Snapshot
from mostrador.views import exports
from mostrador.views.findings import notes
from mostrador.views.findings.counter import counter_finding
from mostrador.views.findings.rules import what_is_tested
from mostrador.views.findings.why import explanation
from mostrador.views.report import Report


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2)


def request_messages(scenario: Scenario) -> list[Message]:
    """The file as one request. One that holds a compaction has the summary in place of what came before."""
    if scenario.observed and not scenario.observed.agent:
        return [piece.message for piece in Report.of(scenario).replay(OBSERVED).steps[-1].request.pieces()]
    system = [Message(role="system", text=scenario.system)] if scenario.system else []
    return [*system, *(message for chat in scenario.all_chats for message in chat.messages)]


def _report(options: Namespace, *, at_saved_turn: bool = False) -> Report:
    scenario, view, _ = snapshot_from(options)
    if options.turn is not None or not at_saved_turn:
        view = view.model_copy(update={"turn": options.turn, "request": None})
    report = Report.of(scenario, view.model_copy(update={"lang": getattr(options, "lang", None)}))
    report.replay().at(options.turn)  # Refuses a turn that does not exist.
    replay = report.replay()
    if replay.framework:
        faults = dict.fromkeys(fault for record in replay.records[: options.turn] for fault in record.faults)
        options.notes += [f"{replay.framework.title}: {Translator()(f'fault.{fault}')}" for fault in faults]
    return report


def _is_approximate(scenario: Scenario) -> bool:
    return bool(scenario.toolbox.tools) or any(message.images for chat in scenario.chats for message in chat.messages)


def _on_counts(framing: Framing) -> list[str]:
    return [" ".join(map(str, notes.on_counts(framing)))] if framing.is_estimate else []


def _base(options: Namespace) -> str:
    return str(options.base or config().public_url or "http://localhost:8501")


def count(options: Namespace) -> str:
    """the tokens of the file's text or, with --chat, of the file as one request"""
    if options.chat:
        scenario = snapshot_from(options).scenario
        settings, messages = scenario.settings, request_messages(scenario)
        framing = Framing.for_settings(settings)
        tokens = framing.request(messages, scenario.toolbox)
        if settings.model and not framing.is_estimate and _is_approximate(scenario):
            options.notes.append(Translator()("counts.approximate"))
    else:
        data, settings = file_bytes(options.file), settings_from(options, Settings())
        if data.startswith((b"PK\x03\x04", b"%PDF")):
            text = "\n".join(message.text for message in request_messages(snapshot_from(options, data).scenario))
        else:
            text = Scenario(system=decode(data)).within_limits().system
            try:
                not_a_chat.refuse(text, options.file)
            except InputError as problem:  # Its tokens can still be what was asked for.
                options.notes.append(problem.explain(Translator()))
        framing = Framing.for_settings(settings)
        tokens = framing.text(text)
    if options.chat or settings.model:
        options.notes += _on_counts(framing)
    return str(tokens)


def read(options: Namespace) -> str:
    """the conversation as a Chat Completions body"""
    scenario = snapshot_from(options).scenario
    return _json(conversation_body(request_messages(scenario), scenario.toolbox))


def replay(options: Namespace) -> str:
    """every turn's layers and prompt tokens; with a model, its cached tokens and cost too"""
    report = _report(options)
    result = report.replay().to_json()
    if report.settings.model:
        for turn, charge in zip(result["turns"], report.results.charges(OWN), strict=True):
            cost = round(charge.cost(report.settings), 10) if report.results.is_priced(OWN) else None
            turn |= {"cached_tokens": charge.cached, "cost": cost}
    result = {"turns": result["turns"][: options.turn], "estimate": is_estimate(report.settings)}
    if report.settings.model and not report.record().logged:
        options.notes += _on_counts(report.replay().counted.framing)
    if report.scenario.observed:
        result["observed"] = _observed(report, options)
    return _json(result | {"notes": options.notes})


def _observed(report: Report, options: Namespace) -> dict[str, object]:
    log, bill = report.replay(OBSERVED), report.results.logged_bill(OBSERVED)
    records = [record for record in log.steps if record.turn.number <= (options.turn or record.turn.number)]
    if scaled := sum(bool(record.logged and record.logged.scaled) for record in records):
        options.notes.append(Translator()("cli.scaled", n=scaled))
    options.notes += map(str, notes.on_the_bill(bill)) if bill and bill.unpriced else ()

    def billed(record: Record) -> dict[str, object]:
        if not (bill and record.logged and (usage := record.logged.usage)):
            return {}
        cost = round(bill.requests[record.step - 1].with_cache, 10) if bill.is_whole else None
        return {"model": usage.model, "cached_tokens": usage.cached, "output_tokens": usage.output, "cost": cost}

    return {
        "requests": [
            {
                "turn": record.turn.number,
                "prompt_tokens": record.prompt_tokens,
                "layers": shown_layers(record.layers) | {"unlogged": record.layers.unlogged},
                **billed(record),
            }
            for record in records
        ],
        "cost": round(bill.dollars, 10) if bill and bill.is_whole else None,
        "compactions": [
            {
                "turn": each.turn,
                "before": each.before,
                "after": each.after.prompt_tokens if each.after else None,
                "summary": each.compaction.summary or None,
            }
            for each in compactions(log)
            if each.turn <= (options.turn or each.turn)
        ],
    }


def prompt(options: Namespace) -> str:
    """what is sent at --turn, as a Chat Completions body"""
    report = _report(options)
    replay = report.replay()
    if not (record := replay.at(options.turn)).sent:
        options.notes.append(counter_finding(replay, record, report.tr))
    return _json(replay.request(options.turn))


def _said(report: Report, typed: str) -> Fact:
    """The fact that `--fact` names, or a refusal that quotes what comes nearest."""
    if not needle(typed):
        raise InputError("cli.no_fact")
    text = typed
    if report.facts.tracked(text).first_turn is None:  # It may start or end inside a word.
        text = next(iter(matches(report.scenario, typed, 1)), typed)
    if report.facts.tracked(text).first_turn is None:
        near = [report.tr("word.quoted", text=shorten(each, 80)) for each in nearest(report.scenario, text)]
        raise InputError(
            "cli.never_said_near" if near else "why.never_said", text=shorten(text, 80), near=", ".join(near)
        )
    return Fact(text=text)


def why(options: Namespace) -> str:
    """whether a fact was stored, was selected and fit, and what would bring it back"""
    report = _report(options)
    tr, fact = report.tr, _said(report, options.fact)
    fact = report.facts.as_followed(fact.text)
    if not any(overlap(fact.text, each.text) for each in report.scenario.facts):  # What is followed is sure.
        others = report.facts.followed[: limits.FACTS - 1]
        report = Report.of(editing.follow(report.scenario, others, fact), report.view)
    at = report.replay(), report.replay().at(options.turn)
    found, fixes = diagnose(report.facts, fact, *at), find_fixes(report.facts, fact, *at)
    return _json(
        {name: getattr(found, name) for name in ("stored", "selected", "fit", "state", "lost_at")}
        | {
            "fixes": [{"kind": fix.kind, "value": fix.value, "tokens": fix.tokens} for fix in fixes],
            "replaced_by": found.replaced_by or None,
            "guessed": found.guessed,
            "may_be_replaced_by": [] if found.replaced_by else report.facts.possible_changes(fact, at[1].turn.number),
            "stale": found.stale,
            "closest": found.closest or None,
            "explanation": explanation(found, report.settings.window, tr),
        }
    )


def facts(options: Namespace) -> str:
    """the standing instructions and personal facts that were found, whether each is sure, and what replaces each"""
    report = _report(options)
    counted, turn = report.results.counted, options.turn or report.results.turn_count
    if is_unreadable(counted):
        options.notes.append(report.tr("cli.unreadable_language"))
    found, first_said = [], dict[str, Statement]()
    for statement in counted.statements.all:
        if statement.turn > turn or first_said.setdefault(needle(statement.text), statement) is not statement:
            continue
        followed = next((fact for fact in report.facts.followed if needle(statement.text) in needle(fact.text)), None)
        fact = report.facts.as_followed(statement.text)
        found.append(
            {
                "text": statement.text,
                "label": followed.label if followed and followed.label else report.facts.label(fact),
                "kind": statement.kind,
                "topic": statement.clause.topic,
                "sure": statement.sure,
                "turn": statement.turn,
                "followed": followed is not None,
                "replaced_by": report.facts.replaced_by(fact, turn) or None,
            }
        )
    return _json({"facts": found})


def check(options: Namespace) -> str:
    """each answer, checked against each rule; the exit status is 1 if one was broken"""
    report = _report(options)
    facts, last = report.facts, options.turn or report.results.turn_count
    given = [_said(report, typed).text for typed in options.fact]
    named = [next((fact for fact in facts.followed if fact.text == text), Fact(text=text)) for text in given]
    rules = []
    for fact in named or [fact for fact in facts.followed if is_a_rule(facts, fact)]:
        found = obedience(facts, fact)
        rules.append(
            {
                "text": fact.text,
                "check": what_is_tested(found.checks, report.tr) or None,
                "answers": [{"turn": n, "obeyed": each.obeyed} for n, each in found.verdicts.items() if n <= last],
                "first_broken": next((turn for turn in found.broken if turn <= last), None),
                "reminders": [turn for turn in found.reminders if turn <= last],
            }
        )
    options.status = int(any(rule["first_broken"] for rule in rules))
    others = (fact for fact in facts.followed if not any(overlap(fact.text, text) for text in given))
    return _json({"rules": rules, "starter": report.scenario.starter or starter(facts, (*named, *others))})


def link(options: Namespace) -> str:
    """the share link"""
    report = _report(options)
    url = share_link(Snapshot(report.scenario, report.view), _base(options), options.page)
    if is_local(url):
        options.notes.append(Translator()("cli.local_link"))
    if len(url) > limits.LINK_WARNING_CHARS:
        options.notes.append(Translator()("link.long", length=len(url), limit=limits.LINK_WARNING_CHARS))
    return url


def export(options: Namespace) -> str:
    """write the comparison as .pptx, .html, .csv, .png, .svg or .pdf, or the scenario as .json"""
    output = Path(options.output)
    refuse_if_input(output, [options.file, *options.document])
    report = _report(options, at_saved_turn=output.suffix.lower() == ".json")  # A copy loses nothing.
    snapshot = Snapshot(report.scenario, report.view)
    content = exports.export(
        report, output.suffix[1:].lower(), base=_base(options), snapshot=snapshot, look=options.look
    )
    write_file(output, content)
    return str(output)
