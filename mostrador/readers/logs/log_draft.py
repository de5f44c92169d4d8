"""A draft that also records a log's requests, compactions and clearings."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import accumulate

from mostrador.base import limits
from mostrador.base.notes import note
from mostrador.readers.draft import Draft
from mostrador.readers.files.decoding import utf8_size
from mostrador.readers.parts.dates import stored_date
from mostrador.readers.parts.fields import as_text, excerpt, string
from mostrador.scenario import Clearing, Compaction, LoggedRequest, Observed, Usage

_LAST_PART = 0.75  # Of each limit. The rest is room for the opening, and for what compactions kept.


class LogDraft(Draft):
    """Readers count in positions, where a message and the results of its calls take one together.

    A result goes right after its call, however late it arrives, so a message's index is known only at the end.
    """

    def __init__(self, agent: str) -> None:
        super().__init__()
        self.agent = agent
        self.window: int | None = None
        self._own_cost = 0.0
        self._left_out = 0
        self._requests: list[LoggedRequest] = []
        self._beside: list[list[Usage]] = [[]]  # Before the first request, and then with each.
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

    def usage(self, model: object, time: object, prompt: int | None, **parts: int | None) -> Usage | None:
        """One call's figures, by the fields of `Usage`. What the cache's parts leave of the prompt is fresh."""
        if not prompt:
            return None
        counts = {name: count or 0 for name, count in parts.items()}
        for name in ("cached", "written_hour", "written"):
            counts[name] = min(counts.get(name, 0), prompt)
            prompt -= counts[name]
        return Usage(model=excerpt(string(model), 200), date=stored_date(time), fresh=prompt, **counts)

    @contextmanager
    def response(self, usage: Usage | None) -> Iterator[None]:
        """One call to the model. What is added inside is its response, which is at least an empty message."""
        start = self.position
        self.request(usage)
        yield
        if self.position == start:
            self.say("assistant", "")

    def request(self, usage: Usage | None, *, summarizes: bool = False) -> None:
        """A call to the model that was sent all the messages so far."""
        self._response_start, size = self.position, usage.prompt if usage else None
        self._requests.append(LoggedRequest(end=self.position, prompt_tokens=size, usage=usage, summarizes=summarizes))
        self._beside.append([])

    def also_billed(self, usages: Iterable[Usage | None]) -> None:
        """Calls that are no step of the chat. They are billed with the last one that is."""
        self._beside[-1] += filter(None, usages)

    def add_own_cost(self, dollars: object) -> None:
        """Add to the agent's own total."""
        if isinstance(dollars, int | float) and 0 < dollars < limits.DOLLARS - self._own_cost:
            self._own_cost += dollars

    def interrupt(self, text: str) -> None:
        """Add what the user typed while the agent worked."""
        in_a_turn = any(said.role == "user" for said in self._said)
        self.say_if_any("user", text, kind="interruption" if in_a_turn else "text")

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

    def _check_limits(self) -> None:
        """A log is read whole, and then cut by `keep_last_part`."""

    def keep_last_part(self) -> None:
        """If the log is past a limit, leave out its early requests and their messages. Their bill stays."""
        sizes = [sum(map(utf8_size, said.texts())) for said in self._said]
        counts = [1 + len(said.calls) for said in self._said]
        tools = sum(utf8_size(tool.parameters) for tool in self.toolbox.tools)
        if sum(sizes) + tools <= limits.TEXT_BYTES and sum(counts) <= limits.MESSAGES:
            return
        fits = max(_first_that_fits(sizes, limits.TEXT_BYTES), _first_that_fits(counts, limits.MESSAGES))
        turns = [at for at, said in enumerate(self._said) if (said.role, said.kind) == ("user", "text")]
        starts = (at for at in (*turns, *(each.end for each in self._requests)) if at >= fits)
        if cut := next(starts, None):  # With no such place, the limit refuses the log.
            self._cut(min(turns[0], cut) if turns else 0, cut)

    def _cut(self, opening: int, cut: int) -> None:
        in_force = max(sum(each.at <= cut for each in self._compactions) - 1, 0)
        compactions = self._compactions[in_force:]
        still_sent = (position for each in compactions for position in each.kept)
        kept = sorted({*range(opening), *still_sent, *range(cut, self.position)})

        def moved(position: int) -> int:
            return bisect_left(kept, position)

        self._said[:] = [self._said[position] for position in kept]
        self._compactions = [
            each.but(at=moved(max(each.at, cut)), kept=tuple(map(moved, each.kept))) for each in compactions
        ]
        self._clearings = [(moved(position), ids) for position, ids in self._clearings]
        gone = self._left_out = sum(each.end < cut for each in self._requests)
        self.problems.append(note("notice", "read.last_part", gone=gone, requests=len(self._requests)))
        billed = [each.usage for each in self._requests[:gone] if each.usage]
        self._beside[: gone + 1] = [[*billed, *(usage for each in self._beside[: gone + 1] for usage in each)]]
        self._requests = [each.but(end=moved(each.end)) for each in self._requests[gone:]]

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
        earlier, *beside = self._beside
        requests = [
            request.but(end=index[request.end], beside=(*(() if number else earlier), *beside[number]))
            for number, request in enumerate(self._requests)
        ]
        return Observed(
            agent=self.agent,
            model=self.model,
            window=self.window,
            requests=tuple(requests),
            compactions=tuple(compactions),
            clearings=tuple(clearings),
            own_cost=self._own_cost or None,
            left_out=self._left_out,
        )


def _first_that_fits(amounts: list[int], limit: int) -> int:
    """From where on the amounts add up to no more than the last part's share of a limit."""
    return bisect_left(list(accumulate(amounts, initial=0)), sum(amounts) - limit * _LAST_PART)


def _is_count(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= limits.MAX_WINDOW
