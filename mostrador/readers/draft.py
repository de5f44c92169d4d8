"""A conversation while it is being read. Every reader fills one, and it pairs results with calls.

It holds plain objects, and builds the scenario's validated values only when asked. That saves time, because
listing an export reads every conversation, and nearly all of them are never opened.
"""

import datetime
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.base.notes import Note
from mostrador.readers.files.decoding import utf8_size
from mostrador.readers.parts.fields import excerpt
from mostrador.scenario import Chat, Image, Kind, Message, Observed, Role, Toolbox, ToolCall


@dataclass(slots=True)
class _Call:
    id: str
    name: str
    arguments: str
    results: "list[_Result]"  # The calls of one message share this list, which is in order of arrival.
    answer: "_Result | None" = None


@dataclass(slots=True)
class _Result:
    call: _Call
    texts: list[str]
    kind: Kind
    images: tuple[Image, ...] = ()


@dataclass(slots=True)
class _Said:
    role: Role
    text: str
    name: str
    kind: Kind
    images: tuple[Image, ...] = ()
    calls: list[_Call] = field(default_factory=list)
    results: list[_Result] = field(default_factory=list)

    def texts(self) -> Iterator[str]:
        yield self.text
        yield from (call.arguments for call in self.calls)
        yield from (text for result in self.results for text in result.texts)

    def messages(self) -> Iterator[Message]:
        calls = tuple(ToolCall(id=call.id, name=call.name, arguments=call.arguments) for call in self.calls)
        yield Message(role=self.role, text=self.text, name=self.name, kind=self.kind, calls=calls, images=self.images)
        for result in self.results:
            text, call = "\n\n".join(filter(None, result.texts)), result.call
            yield Message(
                role="tool", text=text, name=call.name, call_id=call.id, kind=result.kind, images=result.images
            )


class Draft:
    def __init__(self, *, title: str = "", date: datetime.date | None = None, model: str = "") -> None:
        self.title = title
        self.model = excerpt(model, 200)
        self.toolbox = Toolbox()
        self.uncounted: list[str] = []
        self.thinking_budget = False
        self._skipped: set[str] = set()
        self._images: list[Image] = []  # They wait for the message or result that is being read.
        self.guesses: list[str] = []
        self.problems: list[Note] = []  # Where in the file something was left out.
        self.aside: list[object] = []
        self._chats: list[tuple[datetime.date | None, list[_Said]]] = []
        self._latest: _Call | None
        self._messages = self._bytes = self._calls = 0
        self._start(date)

    def new_chat(self, date: datetime.date | None) -> None:
        """End the chat so far and start another."""
        self._count("")
        self._start(date)

    def say(self, role: Role, text: str, *, name: str = "", kind: Kind = "text") -> None:
        """Add a message exactly as it is, even an empty one."""
        self._count(text)
        self._said.append(_Said(role, text, name, kind, self._take_images()))
        if role == "user" and kind != "interruption":
            self._waiting.clear()
            self._latest = None

    def say_if_any(self, role: Role, text: str, *, kind: Kind = "text") -> None:
        if text.strip():
            self.say(role, text, kind=kind)
        elif self._take_images():
            self.skip("images")

    def think(self, text: str) -> None:
        self.say_if_any("assistant", text, kind="reasoning")

    def call(self, name: str, arguments: str, *, id: str = "", legacy: bool = False) -> None:
        """Add a tool call to the assistant message just before it, or to a new one."""
        last = self._said[-1] if self._said else None
        if not last or (last.role, last.kind) != ("assistant", "text") or last.results:
            self.say("assistant", "")
            last = self._said[-1]
        if not last.calls:
            self._waiting.clear()
        self._count(arguments, messages=bool(last.calls))
        self._calls += 1
        call = _Call("" if legacy else id or f"call_{self._calls}", name or "tool", arguments, last.results)
        last.calls.append(call)
        if not legacy:
            self._latest = call
            for key in (call.name, ""):
                self._waiting[key].append(call)
            self._by_id[call.id] = call

    def result(self, text: str, *, id: str = "", name: str = "", kind: Kind = "text") -> None:
        """Add the result of the call with this id, or else of the first unanswered call, preferably one of this name.

        The result goes right after its call, whatever came between. If there is no call, an empty one is added.
        """
        candidates = (self._by_id.get(id), self._open_call(name), self._open_call(""))
        call = next((call for call in candidates if call and not call.answer), None)
        if call is None:
            self.call(name, "", id="" if id in self._by_id else id)
            call = self._said[-1].calls[-1]
        self._count(text)
        call.answer = _Result(call, [text], kind, self._take_images())
        call.results.append(call.answer)

    def continue_result(self, text: str, *, kind: Kind = "text") -> bool:
        """Add to the answer of this turn's latest call, if there is a call. Some tools answer in pieces."""
        call = self._latest
        if call and call.answer:
            self._count(text, messages=0)
            call.answer.texts.append(text)
            call.answer.images += self._take_images()
            call.answer.kind = kind if kind != "text" else call.answer.kind
        elif call:
            self.result(text, id=call.id, kind=kind)
        return call is not None

    def answer_open_calls(self) -> None:
        """Give each unanswered call an empty result. Exports omit some results, but a valid request needs them."""
        for said in self._said:
            for call in said.calls:
                if not call.answer:
                    self.skip("tool_results")
                    call.answer = _Result(call, [], "text")
                    said.results.append(call.answer)

    def skip(self, what: str) -> None:
        """Note something that took room in the real request and cannot be counted here."""
        self._skipped.add(what)
        self.needs_model(what)

    def needs_model(self, what: str) -> None:
        """Note something that was read, and that only a model's own rules can count."""
        if what not in self.uncounted:
            self.uncounted.append(what)

    def attach(self, image: Image) -> None:
        """Add a picture to the next message or result."""
        self._images.append(image)
        self.needs_model("images")

    @property
    def skipped(self) -> set[str]:
        """The part of `uncounted` that no model can count."""
        return self._skipped | ({"images"} if self._images else set())

    def guess(self, what: str) -> None:
        """Note a guess about the format, which the user may want to check."""
        if what not in self.guesses:
            self.guesses.append(what)

    def set_aside(self, *values: object) -> None:
        """Account for parsed JSON that is rightly not read, such as a copy or another branch. See `coverage.py`."""
        self.aside.extend(values)

    def texts(self) -> Iterator[str]:
        """Every text that was read: messages, arguments, results and tool definitions."""
        yield from self._message_texts()
        for tool in self.toolbox.tools:
            yield from (tool.description, tool.parameters)

    def observed(self) -> Observed | None:
        """What the file says was really sent. Only a log knows."""
        return None

    @property
    def is_empty(self) -> bool:
        return not any(said for _, said in self._chats)

    @property
    def has_text(self) -> bool:
        calls = (message.calls for _, said in self._chats for message in said)
        return any(text.strip() for text in self._message_texts()) or any(calls)

    @property
    def date(self) -> datetime.date | None:
        return self._chats[0][0]

    @property
    def turns(self) -> int:
        roles = [[message.role for message in said if message.kind != "interruption"] for _, said in self._chats]
        return sum(chat.count("user") or bool(set(chat) - {"system", "developer"}) for chat in roles)

    @property
    def heading(self) -> str:
        """The title, or else the start of the first user message."""
        questions = (message.text for _, said in self._chats for message in said if message.role == "user")
        return excerpt(self.title) or excerpt(next(questions, ""))

    def chats(self) -> list[Chat]:
        return [
            Chat(date=date, messages=tuple(message for item in said for message in item.messages()))
            for date, said in self._chats
        ]

    def _message_texts(self) -> Iterator[str]:
        return (text for _, said in self._chats for message in said for text in message.texts())

    def _start(self, date: datetime.date | None) -> None:
        self._said: list[_Said] = []
        self._chats.append((date, self._said))
        self._by_id: dict[str, _Call] = {}
        self._waiting: defaultdict[str, deque[_Call]] = defaultdict(deque)
        self._latest = None

    def _take_images(self) -> tuple[Image, ...]:
        images, self._images = tuple(self._images), []
        return images

    def _open_call(self, name: str) -> _Call | None:
        calls = self._waiting[name]
        while calls and calls[0].answer:
            calls.popleft()
        return calls[0] if calls else None

    def _count(self, text: str, *, messages: int = 1) -> None:
        self._messages += messages
        self._bytes += utf8_size(text)
        self._check_limits()

    def _check_limits(self) -> None:
        """Refuse as soon as a limit is passed, not after reading the rest."""
        if self._messages > limits.MESSAGES:
            raise InputError("error.messages", limit=limits.MESSAGES)
        if self._bytes > limits.TEXT_BYTES:
            raise InputError("error.text", limit=limits.TEXT_BYTES // limits.MB)
