"""Which fields of a scenario a picture gives words of away."""

from collections.abc import Iterable

from mostrador.base.interruption import checkpoint
from mostrador.language.matching import needle
from mostrador.language.text import contains, normalize
from mostrador.scenario import Scenario
from mostrador.views.report import Report


def texts_quoted(report: Report) -> set[str]:
    """The fields of the scenario that the picture shows words of. Every message is there, and what the lines quote."""
    quotes = set[str]()
    for story in (report.story(product) for product in report.products):
        for step in range(1, len(story.records) + 1):
            checkpoint()
            story.line(step)
        quotes |= story.quoted
    return {"chats", "question", "setups", "outline"} | fields_quoting(report.scenario, quotes)


def fields_quoting(scenario: Scenario, quotes: Iterable[str]) -> set[str]:
    """The fields beside the chat that any of these words are from."""
    needles = set(filter(None, map(needle, quotes)))
    sources = {
        "system": [scenario.system],
        "memories": [memory.text for memory in scenario.memories],
        "memory_edits": [edit.new for edit in scenario.memory_edits],
        "documents": [document.text for document in scenario.documents],
        "facts": [text for fact in scenario.facts for text in (fact.text, fact.label)],
        "summaries": [summary.text for summary in scenario.summaries],
    }
    normalized = {name: normalize("\n".join(texts)) for name, texts in sources.items()}
    return {name for name, text in normalized.items() if any(contains(text, each) for each in needles)}
