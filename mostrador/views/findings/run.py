"""What a log's first screen says: what filled its fullest request, and what the run cost."""

from itertools import takewhile

from mostrador.analysis.billing.bill import total
from mostrador.analysis.filling import Filling, Share, filling, fullest
from mostrador.base.notes import Note, note
from mostrador.engine.products import OWN
from mostrador.engine.record import Record
from mostrador.views.findings import notes
from mostrador.views.findings.cost import money
from mostrador.views.markdown import ExplainedTable
from mostrador.views.report import Report

_MOST_ROWS = 8


def _fullest(report: Report) -> tuple[Record, Filling]:
    record = fullest(report.replay())
    return record, report.results.once("filling", lambda: filling(record))


def _percent(report: Report, tokens: int) -> str:
    return report.tr("run.percent", share=100 * tokens / max(_fullest(report)[0].prompt_tokens, 1))


def what_filled_it(report: Report) -> str:
    """It names the largest part that the log shows."""
    (record, parts), tr = _fullest(report), report.tr
    other = next((each for each in parts.others if each.name != "unlogged"), Share("history", 0))
    tool = parts.tools[0] if parts.tools and record.layers.tools - _definitions(parts) >= other.tokens else None
    if record.layers.unlogged > record.prompt_tokens / 2:
        part = tr("run.mostly_unlogged", share=_percent(report, record.layers.unlogged))
    elif tool:
        together = _percent(report, sum(each.tokens for each in parts.tools))
        key = "run.mostly_tools" if len(parts.tools) > 1 else "run.mostly_one_tool"
        part = tr(key, share=together, tool=tool.name[:40], own=_percent(report, tool.tokens))
    else:
        part = tr("run.mostly", part=tr(f"run.{other.name}").lower(), share=_percent(report, other.tokens))
    return f"{tr('run.fullest', agent=report.name(OWN), n=record.prompt_tokens)} {part}"


def _definitions(parts: Filling) -> int:
    return sum(each.tokens for each in parts.others if each.name == "definitions")


def what_it_cost(report: Report) -> str:
    tr, bill = report.tr, report.results.logged_bill(OWN)
    if bill and bill.dollars:
        return tr("run.cost" if bill.is_whole else "run.cost_at_least", amount=money(bill.dollars, tr, cents=True))
    if bill or not report.results.is_priced(OWN):
        return tr("run.no_cost", model=", ".join(bill.unpriced) if bill and bill.unpriced else report.settings.model)
    amount = total(report.results.charges(OWN)).cost(report.settings)
    return tr("run.cost_estimated", amount=money(amount, tr, cents=True))


def on_the_run(report: Report) -> list[Note]:
    log, bill = report.scenario.observed, report.results.logged_bill(OWN)
    found = list(notes.on_the_bill(bill)) if bill else [Note("simulated", "run.sizes_only")]
    if log and log.left_out:
        found.insert(0, note("notice", "read.last_part", gone=log.left_out, requests=log.left_out + len(log.requests)))
    return found


def by_part(report: Report) -> ExplainedTable:
    (record, parts), tr = _fullest(report), report.tr
    tools = _with_the_rest(parts.tools, tr("run.other_tools"), _MOST_ROWS - 3)
    others = [each._replace(name=tr(f"run.{each.name}")) for each in parts.others]
    in_order = sorted([*tools, *others], key=lambda each: (each.name == tr("run.other_tools"), -each.tokens))
    rows = _rows(report, in_order, "run.part", "run.calls")
    return ExplainedTable(tr("run.by_part", request=record.step, n=record.prompt_tokens), rows, _assumed(report))


def by_file(report: Report) -> ExplainedTable | None:
    (record, parts), tr = _fullest(report), report.tr
    if not parts.files:
        return None
    # The folders that all the paths share tell none apart.
    folders = [each.name.replace("\\", "/").split("/")[:-1] for each in parts.files]
    shared = takewhile(lambda names: len(set(names)) == 1, zip(*folders, strict=False))
    start = sum(len(names[0]) + 1 for names in shared)
    files = [each._replace(name=each.name[start:]) for each in parts.files]
    again = sum(each.calls > 1 for each in files)
    finding = tr("run.by_file_again" if again else "run.by_file", n=len(files), request=record.step, again=again)
    rows = _rows(report, _with_the_rest(files, tr("run.other_files"), _MOST_ROWS), "run.file", "run.reads")
    return ExplainedTable(finding, rows, _assumed(report))


def _with_the_rest(shares: list[Share], name: str, most: int) -> list[Share]:
    if len(rest := shares[most:]) < 2:
        return shares
    return [*shares[:most], Share(name, sum(each.tokens for each in rest), sum(each.calls for each in rest))]


def _rows(report: Report, shares: list[Share], first: str, counted: str) -> list[dict[str, str]]:
    tr = report.tr
    return [
        {
            tr(first): each.name,
            tr(counted): tr.number(each.calls) if each.calls or counted == "run.reads" else "",
            tr("run.tokens"): tr.number(each.tokens),
            tr("run.share"): _percent(report, each.tokens),
        }
        for each in shares
    ]


def _assumed(report: Report) -> list[str | Note]:
    return [report.tr("run.counted", tokenizer=report.settings.tokenizer)]
