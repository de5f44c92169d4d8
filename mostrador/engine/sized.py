"""A scenario from sizes alone, for the same replay as any other.

Its messages hold a word each, and are counted as the sizes say. So a million tokens cost no more than ten.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from mostrador.counting.framing import Framing
from mostrador.counting.tokenizers import get_tokenizer
from mostrador.engine.counted_scenario import CountedScenario
from mostrador.language.clauses import Clause, ClauseReader
from mostrador.recall.retrieval import CHARS_PER_TOKEN, PASSAGE_CHARS
from mostrador.recall.summarizer import Summarizer, Summary
from mostrador.scenario import Chat, Document, Memory, Message, Scenario, Settings, Tool, Toolbox, ToolCall
from mostrador.scenario.sizes import Sizes

NOTE_TOKENS = 50  # The size of each entry of memory.
_MOST_NOTES = 2000


class SizedScenario(CountedScenario):
    """A size that is smaller than a message's framing counts as the framing alone.

    >>> SizedScenario(Sizes(turns=2, question=10, answer=30), Settings()).chats[0].sums
    [0, 10, 40, 50, 80]
    """

    def __init__(self, sizes: Sizes, settings: Settings) -> None:
        self.sizes = sizes
        scenario = Scenario(
            system="prompt" if sizes.system else "",
            toolbox=Toolbox(tools=(Tool(name="tool"),) if sizes.tools else ()),
            chats=(Chat(messages=tuple(_messages(sizes))),),
            memories=tuple(Memory(text=f"note {n}") for n in range(min(sizes.memories // NOTE_TOKENS, _MOST_NOTES))),
            documents=_documents(sizes, settings),
            picks_facts=False,
            settings=settings,
        )
        super().__init__(scenario, _SizedFraming(sizes, settings), _NoClauses())

    def new_summarizer(self) -> Summarizer:
        return _FullSummarizer(self.framing, lambda: self.statements)


def _messages(sizes: Sizes) -> Iterator[Message]:
    """Questions are numbered. If all turns were alike, a history that has lost its start would hit the cache."""
    answer = Message(role="assistant", text="answer")
    for turn in range(sizes.turns):
        yield Message(role="user", text=f"question {turn}")
        if sizes.results:
            yield Message(role="assistant", calls=(ToolCall(id=str(turn), name="tool"),))
            yield Message(role="tool", name="tool", call_id=str(turn), text="result")
        if sizes.answer:
            yield answer


def _passage_tokens(sizes: Sizes, settings: Settings) -> int:
    return min(settings.passage_tokens or PASSAGE_CHARS // CHARS_PER_TOKEN, sizes.document)


def _documents(sizes: Sizes, settings: Settings) -> tuple[Document, ...]:
    """A searched document is as many passages as one question can bring, and every question matches them."""
    if not sizes.document:
        return ()
    if not sizes.searched:
        return (Document(text="document", whole=True),)
    passages = sizes.document // _passage_tokens(sizes, settings)
    return (Document(text="question"),) * min(passages, settings.passages or passages)


class _SizedFraming(Framing):
    def __init__(self, sizes: Sizes, settings: Settings) -> None:
        super().__init__(get_tokenizer(settings.tokenizer), settings.model)
        self._tools = sizes.tools
        self._by_kind = {
            "memory": NOTE_TOKENS,
            "retrieval": _passage_tokens(sizes, settings) if sizes.searched else sizes.document,
        }
        self._by_word: dict[str, int] = {}
        call = self.message(Message(role="assistant", calls=(ToolCall(name="tool"),)))
        self._by_word = {
            "prompt": sizes.system - self.empty_message("system"),
            "question": sizes.question - self.empty_message("user"),
            "answer": sizes.answer - self.empty_message("assistant"),
            "result": sizes.results - call - self.message(Message(role="tool", name="tool")),
        }

    def text(self, text: str) -> int:
        tokens = self._by_word.get(text.partition(" ")[0])
        return super().text(text) if tokens is None else max(tokens, 0)

    def message(self, message: Message) -> int:
        return self._by_kind.get(message.kind) or super().message(message)

    def definitions(self, toolbox: Toolbox, messages: Iterable[Message]) -> int:
        return self._tools

    def shared_start(self, one: Message, other: Message) -> int:
        return 0


class _NoClauses(ClauseReader):
    """There is no text, so there is no fact to remember or to summarize."""

    def read(self, text: str) -> tuple[Clause, ...]:
        return ()


class _FullSummarizer(Summarizer):
    """A summary takes all its budget, unless what it stands for is shorter."""

    def squeeze(self, summary: Summary, budget: int) -> Summary:
        tokens = min(budget, sum(piece.tokens for piece in summary.read))
        return replace(summary, piece=self.piece(summary, "")._replace(tokens=tokens) if tokens > 0 else None)
