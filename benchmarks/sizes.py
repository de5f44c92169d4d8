"""The engine at real sizes: long chats, large windows, many tool calls and many memories."""

import gc
import io
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial

from benchmarks.conversation import generated
from benchmarks.engine import megabytes
from benchmarks.report import report
from mostrador import Chat, Fact, Memory, Message, Scenario, Settings, cli, replay
from mostrador.analysis.facts.fixes import find_fixes
from mostrador.analysis.facts.following import Facts
from mostrador.analysis.results import Results
from mostrador.scenario import ToolCall

ROUNDS = 3


def timed(name: str, ours: Callable[[], object], baseline: Callable[[], object], *, rounds: int = ROUNDS) -> None:
    """The least processor time of each. They take turns, so that a slow spell of the machine falls on both."""
    best = [float("inf")] * 2
    for _ in range(rounds):
        for index, work in enumerate((ours, baseline)):
            gc.collect()
            began = time.process_time()
            work()
            best[index] = min(best[index], time.process_time() - began)
    report(name, best[0], best[1], "s")


def summarize_with_memory(settings: Settings, caps: str) -> None:
    off = generated(2000).but(settings=settings.but(strategy="summarize", window=50_000))
    on = off.tuned(memory=True)
    timed(f"summarize, 2,000 turns, memory on / off, {caps}", partial(replay, on), partial(replay, off))
    folds = [sum(len(record.packed.folds) for record in replay(scenario).records) for scenario in (on, off)]
    print(f"    {folds[0]} folds against {folds[1]}", flush=True)


def all_fixes(settings: Settings, caps: str) -> None:
    scenario = generated(500).but(settings=settings.but(strategy="summarize", memory=True, window=4096))
    fact = Fact(text=scenario.chats[0].messages[4].text)
    scenario = scenario.but(facts=[fact])
    facts = Facts(Results(scenario))
    fixes = partial(find_fixes, facts, fact, facts.results.replay(), facts.results.replay().at())
    timed(f"All fixes / a replay, 500 turns, {caps}", fixes, partial(replay, scenario))
    print(f"    {', '.join(fix.kind for fix in fixes())}", flush=True)


def one_turn_of(calls: int, settings: Settings) -> Scenario:
    messages = [Message(role="user", text="Read every file.")]
    for number in range(calls):
        call = ToolCall(id=f"call_{number}", name="read", arguments=f'{{"file": {number}}}')
        result = Message(role="tool", name="read", call_id=call.id, text=f"File {number} holds one short line.")
        messages += [Message(role="assistant", calls=(call,)), result]
    return Scenario(chats=(Chat(messages=tuple(messages)),), settings=settings.but(strategy="llamaindex", window=4096))


def tool_calls(settings: Settings, caps: str) -> None:
    many, few = (partial(replay, one_turn_of(calls, settings)) for calls in (6000, 600))
    timed(f"llamaindex, 6,000 / 600 tool calls, {caps}", many, few)


def many_memories(settings: Settings, caps: str) -> None:
    memories = [Memory(text=message.text) for message in generated(5000, seed=1).chats[0].messages[::2]]
    scenario = generated(7000).but(memories=memories, settings=settings.but(memory=True, window=1_000_000))
    report(f"5,000 memories, window 1M / the target, {caps}", megabytes(partial(replay, scenario)), 400, "MB")


def whatif_with_tool_calls() -> None:
    def answer(turns: int) -> None:
        """The command without its start-up, in a window that holds every turn, which is the most to bill."""
        with redirect_stdout(io.StringIO()):
            cli.main(["whatif", f"--turns={turns}", "--answer=300", "--results=500", "--window=10000000"])

    answer(1)
    for many in (2000, 10_000):
        name = f"whatif with tool calls, {many:,} / {many // 10:,} turns"
        timed(name, partial(answer, many), partial(answer, many // 10), rounds=7)


def main() -> None:
    whatif_with_tool_calls()
    gc.freeze()  # Otherwise a collection in a long run walks every imported module.
    for row in (summarize_with_memory, all_fixes, tool_calls, many_memories):
        row(Settings(), "no caps")
        row(Settings().capped(), "caps")
