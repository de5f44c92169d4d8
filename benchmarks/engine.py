"""The replay of a long conversation, against tokenizing it once and against LangChain."""

import gc
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, trim_messages

from benchmarks.conversation import generated
from benchmarks.report import report
from mostrador import Fact, Scenario, replay
from mostrador.analysis.facts.following import Facts
from mostrador.analysis.facts.obedience import obedience
from mostrador.analysis.results import Results
from mostrador.counting.tokenizers import get_tokenizer
from mostrador.engine.products import THREE
from mostrador.strategies import STRATEGIES

ROUNDS = 15
RULES = ("No lists.", "Never use emojis.", "Use at most 60 words.", "Answer in English.", "Give prices in euros.")


def seconds(*works: Callable[[], object]) -> list[float]:
    """The best time of each. They take turns, so that a slow spell of the machine falls on all."""
    best = [float("inf")] * len(works)
    for _ in range(ROUNDS):
        for index, work in enumerate(works):
            gc.collect()
            began = time.perf_counter()
            work()
            best[index] = min(best[index], time.perf_counter() - began)
    return best


def megabytes(work: Callable[[], object]) -> float:
    gc.collect()  # Empties the free lists, whose reused objects tracemalloc would not see.
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def langchain_each_turn(scenario: Scenario) -> Callable[[], None]:
    texts = [message.text for message in scenario.chats[0].messages]
    messages = [(AIMessage if index % 2 else HumanMessage)(text) for index, text in enumerate(texts)]
    counts = {id(m): get_tokenizer("o200k_base").count(text) + 4 for m, text in zip(messages, texts, strict=True)}

    def counter(some: list[BaseMessage]) -> int:
        return sum(counts[id(message)] for message in some)

    def work() -> None:
        for end in range(1, len(messages), 2):
            trim_messages(messages[:end], max_tokens=4096 - 256, token_counter=counter, start_on="human")

    return work


def three_products(scenario: Scenario) -> None:
    results = Results(scenario)
    for product in THREE:
        results.replay(product)


def checking(scenario: Scenario) -> Callable[[], None]:
    """Each round checks a chat that was counted and replayed beforehand, as it is on a page."""
    first, *others = scenario.chats[0].messages
    chat = scenario.chats[0].but(messages=(first.but(text=" ".join(RULES)), *others))
    ready = [Results(scenario.but(chats=(chat,))) for _ in range(ROUNDS)]
    for results in ready:
        results.replay("remembers")
        for rule in RULES:
            Facts(results).tracked(rule)  # Any followed fact is, checked or not.

    def work() -> None:
        facts = Facts(ready.pop())
        assert all(len(obedience(facts, Fact(text=rule)).verdicts) == scenario.turn_count for rule in RULES)

    return work


def main() -> None:
    gc.freeze()  # Otherwise a collection in a long run walks all of LangChain's modules.
    long, short, tokenizer = generated(2000), generated(200), get_tokenizer("o200k_base")
    text = "\n".join(message.text for message in long.chats[0].messages)
    print(f"2,000 turns, {tokenizer.count(text):,} tokens, window 4,096")
    once, truncate, three, langchain = seconds(
        partial(tokenizer.count, text), partial(replay, long), partial(three_products, long), langchain_each_turn(long)
    )
    report("All turns, truncate / tokenizing once", truncate, once, "s")
    report("All turns, trim_messages on each turn / truncate", langchain, truncate, "s")
    report("All turns, three products / tokenizing once", three, once, "s")
    checked, three = seconds(checking(long), partial(three_products, long))
    report("Checking five rules / three products", checked, three, "s")
    for name in STRATEGIES:
        works = [partial(replay, scenario.tuned(strategy=name)) for scenario in (long, short)]
        slow, quick = seconds(*works)
        report(f"2,000 / 200 turns, time, {name}", slow, quick, "s")
        report(f"2,000 / 200 turns, memory, {name}", megabytes(works[0]), megabytes(works[1]), "MB")
