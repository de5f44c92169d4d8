"""A draft that also records a log's requests, compactions and clearings."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import accumulate

from mostrador.base import limits
from mostrador.readers.draft import Draft
from mostrador.readers.parts.fields import as_text, string
from mostrador.scenario import Clearing, Compaction, LoggedRequest, Observed


class LogDraft(Draft):
    """Readers count in positions, where a message and the results of its calls take one together.

    A result goes right after its call, however late it arrives, so a message's index is known only at the end.
    """

    def __init__(self, agent: str) -> None:
        super().__init__()
        self.agent = agent
        self.window: int | None = None
        self._requests: list[LoggedRequest] = []
        self._compactions: list[Compaction] = []
        self._clearings: list[tuple[int, set[str]]] = []
        self._response_start = -1

    @classmethod
    def continuing(cls, request: Draft) -> "LogDraft":
        """A draft for one API request, which has no agent. It takes over a draft that has no messages yet."""
        draft = cls("")
        vars(draft).update(vars(request))
        return draft

    @property
    def position(self) -> int:
        """Where the next message will go."""
        return len(self._said)

    @property
    def has_text(self) -> bool:
        return any(said.text.strip() or said.calls for said in self._said if said.role in ("user", "assistant"))

    def tokens(self, *parts: object) -> int | None:
        """The sum of some logged figures. None if there are none, or if one is not a possible count."""
        given = [part for part in parts if part is not None]
        counts = [int(part) for part in given if _is_count(part) and isinstance(part, int | float)]
        if len(counts) < len(given) or sum(counts) > limits.MAX_WINDOW:
            self.skip("logged_sizes")
            return None
        return sum(counts) or None

    @contextmanager
    def response(self, prompt_tokens: int | None) -> Iterator[None]:
        """One call to the model. What is added inside is its response, which is at least an empty message."""
        start = self.position
        self.request(prompt_tokens)
        yield
        if self.position == start:
            self.say("assistant", "")

    def request(self, prompt_tokens: int | None) -> None:
        """A call to the model that was sent all the messages so far."""
        self._response_start = self.position
        self._requests.append(LoggedRequest(end=self.position, prompt_tokens=prompt_tokens))

    def call(self, name: str, arguments: str, *, id: str = "", legacy: bool = False) -> None:
        if self.position == self._response_start:  # Otherwise the call would join the previous response.
            self.say("assistant", "")
        super().call(name, arguments, id=id, legacy=legacy)

    def add_call(self, name: object, arguments: object, id: object) -> str:
        """Add a call from a record's fields, and return its id, which is made up if the record has none."""
        self.call(string(name), as_text(arguments), id=string(id))
        return self._said[-1].calls[-1].id

    def result_of(self, call_id: str, text: str) -> None:
        """Add a call's result, once. Unlike `result`, this never invents a call, which no request would explain."""
        if call_id not in self._by_id:
            self.skip("results_without_calls")
        elif not self._by_id[call_id].answer:
            self.result(text, id=call_id)

    def compact(
        self, summary: str, *, encrypted: bool = False, kept: Iterable[int] = (), before: int | None = None
    ) -> None:
        """From here on, the summary replaces all the messages so far, except those at the positions in `kept`."""
        if not summary and not encrypted:
            self.skip("compaction_summary")
        positions = tuple(sorted({position for position in kept if position < self.position}))
        self._compactions.append(
            Compaction(at=self.position, summary=summary, encrypted=encrypted, kept=positions, before=before)
        )

    def clear(self, call_ids: Iterable[str]) -> None:
        """From here on, the results of these calls are blank."""
        self._clearings.append((self.position, set(call_ids)))

    def observed(self) -> Observed:
        index = [0, *accumulate(1 + len(said.results) for said in self._said)]
        results = {
            result.call.id: index[position] + number
            for position, said in enumerate(self._said)
            for number, result in enumerate(said.results, 1)
        }
        compactions = [
            compaction.but(
                at=index[compaction.at],
                kept=tuple(kept for at in compaction.kept for kept in range(index[at], index[at + 1])),
            )
            for compaction in self._compactions
        ]
        clearings = [
            Clearing(at=index[position], results=tuple(sorted(results[id] for id in ids if id in results)))
            for position, ids in self._clearings
        ]
        return Observed(
            agent=self.agent,
            model=self.model,
            window=self.window,
            requests=tuple(request.but(end=index[request.end]) for request in self._requests),
            compactions=tuple(compactions),
            clearings=tuple(clearings),
        )


def _is_count(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= limits.MAX_WINDOW
