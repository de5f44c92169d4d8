"""The scenario: all the input, as frozen values. Everything else is worked out from it."""

import datetime
import json
from bisect import bisect_left
from collections.abc import Mapping
from itertools import takewhile
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.base.translation import Language


def whole_characters(value: Any) -> Any:
    """Replace half an emoji (a lone surrogate, which JSON allows) with U+FFFD, as tiktoken does."""
    if isinstance(value, str) and not value.isascii():
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return value


Text = Annotated[str, BeforeValidator(whole_characters)]
Name = Annotated[str, Field(max_length=200)]
Tokens = Annotated[int, Field(ge=0, le=limits.MAX_WINDOW)]
Window = Annotated[int, Field(ge=limits.MIN_WINDOW, le=limits.MAX_WINDOW)]
Index = Annotated[int, Field(ge=0)]
Percent = Annotated[int, Field(ge=0, le=100)]
Price = Annotated[float, Field(ge=0, le=limits.DOLLARS)]
Role = Literal["system", "developer", "user", "assistant", "tool", "function"]
Kind = Literal["text", "reasoning", "memory", "retrieval", "interruption"]
OBSERVED = "observed"  # The strategy that is no simulation: what a log says was sent.


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @classmethod
    def checked(cls, fields: object) -> Self:
        """Build from untrusted fields, naming the first wrong one."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            problem = error.errors()[0]
            field = ".".join(map(str, problem["loc"]))[:80] or cls.__name__.lower()
            if field.endswith("window"):
                raise InputError("error.window", low=limits.MIN_WINDOW, high=limits.MAX_WINDOW) from None
            if field == "facts" and problem["type"] == "too_long":
                raise InputError("error.facts", limit=limits.FACTS) from None
            raise InputError("error.field", field=field) from None

    def but(self, **changes: object) -> Self:
        """A checked copy with some fields changed."""
        return self.checked({**self.__dict__, **changes})


class ToolCall(Value):
    id: Text = ""  # Empty for the older `function_call`.
    name: Text
    arguments: Text = ""


class Image(Value):
    """The size of a picture in a message, in pixels. The picture itself is not kept."""

    width: Annotated[int, Field(ge=1, le=1_000_000)]
    height: Annotated[int, Field(ge=1, le=1_000_000)]
    low_detail: bool = False


class Message(Value):
    """One chat message. A tool result has its function's `name` and its call's `call_id`."""

    role: Role
    text: Text = ""
    name: Text = ""
    calls: tuple[ToolCall, ...] = ()
    call_id: Text = ""
    # A file can mark a message as the model's reasoning, or as what its product brought in.
    # An interruption is what the user typed while an agent worked. It belongs to the turn that it interrupts.
    kind: Kind = "text"
    images: tuple[Image, ...] = ()

    @property
    def starts_turn(self) -> bool:
        return self.role == "user" and self.kind != "interruption"


class Chat(Value):
    """A run of turns. System messages before its first turn stay on the counter throughout."""

    messages: tuple[Message, ...] = ()
    date: datetime.date | None = None

    @property
    def opening(self) -> tuple[Message, ...]:
        return tuple(takewhile(lambda message: message.role in ("system", "developer"), self.messages))

    @property
    def turn_count(self) -> int:
        """One for each user message. A chat that has only the assistant's is one turn."""
        return sum(message.starts_turn for message in self.messages) or int(len(self.messages) > len(self.opening))


class Tool(Value):
    name: Text
    description: Text = ""
    parameters: Text = "{}"  # A JSON Schema, as JSON text, so that the value stays frozen.
    is_reply_schema: bool = False  # Nothing to call: the schema that the reply must follow, defined beside the tools.

    @property
    def schema_object(self) -> Mapping[str, Any]:
        try:
            schema = json.loads(self.parameters)
        except (ValueError, RecursionError):
            raise InputError("error.field", field="tools.parameters") from None
        return schema if isinstance(schema, dict) else {}


class Toolbox(Value):
    tools: tuple[Tool, ...] = ()
    choice: Literal["auto", "none", "required", "named"] = "auto"
    chosen: Text = ""  # The tool's name, when `choice` is "named".
    legacy: bool = False  # Sent as the older `functions` parameter.
    responses_api: bool = False  # Sent to OpenAI's Responses API, which frames tools more briefly.

    @property
    def functions(self) -> tuple[Tool, ...]:
        return tuple(tool for tool in self.tools if not tool.is_reply_schema)

    @property
    def reply_schema(self) -> Tool | None:
        return next((tool for tool in self.tools if tool.is_reply_schema), None)


class Memory(Value):
    """Something that the product had stored before the first chat."""

    text: Text
    date: datetime.date | None = None


class MemoryEdit(Value):
    """The user's change to an entry of the store. An empty `new` deletes it."""

    old: Text
    new: Text = ""


class Document(Value):
    name: Text = ""
    text: Text
    whole: bool = False  # Sent whole by every product, in place of being searched.


class Fact(Value):
    """A piece of text that the user follows, and the later statement that replaces it, if any."""

    text: Annotated[Text, Field(min_length=1)]
    label: Text = ""
    replaced_by: Text | None = None  # None leaves it to the rule; "" says that nothing does.
    is_rule: bool = False  # The user gave it as one. Otherwise that is left to the clause model.
    # The user's own word on the answers of some turns, which outranks any check.
    broken_at: Annotated[tuple[Index, ...], Field(max_length=limits.ITEMS)] = ()
    not_broken_at: Annotated[tuple[Index, ...], Field(max_length=limits.ITEMS)] = ()


MOST_RULES, SENTENCE_CHARS, REPLY_CHARS = 3, 120, 300  # As much as a slide holds.


class Outline(Value):
    """The few words from which a speaker's own story is built. What is left empty is taken from our story."""

    language: Language = "en"
    project: Annotated[Text, Field(max_length=SENTENCE_CHARS)] = ""
    rules: Annotated[tuple[Annotated[Text, Field(max_length=SENTENCE_CHARS)], ...], Field(max_length=MOST_RULES)] = ()
    was: Annotated[Text, Field(max_length=SENTENCE_CHARS)] = ""  # A fact about the user.
    now: Annotated[Text, Field(max_length=SENTENCE_CHARS)] = ""  # What it changes to.
    # What each of the three products answers to the last question.
    replies: Annotated[tuple[Annotated[Text, Field(max_length=REPLY_CHARS)], ...], Field(max_length=3)] = ()


class Written(Value):
    """An answer or a summary from a real model. It holds for the request with this digest alone."""

    digest: Name
    text: Text
    model: Text = ""  # Empty when the user pasted it.
    turn: int = 0
    prompt_tokens: int | None = None  # The server's own count.
    cut_short: bool = False
    simulation: int = 1  # The version of our summarizer and memory writer when it was written.


class Usage(Value):
    """What one call to a model was billed for, as logged. The four kinds of input do not overlap."""

    model: Name = ""
    date: datetime.date | None = None
    fresh: Tokens = 0
    cached: Tokens = 0
    written: Tokens = 0  # To the cache, for five minutes.
    written_hour: Tokens = 0
    output: Tokens = 0  # Reasoning included.
    searches: Tokens = 0  # Of the web, by the vendor.

    @property
    def prompt(self) -> int:
        return self.fresh + self.cached + self.written + self.written_hour


class LoggedRequest(Value):
    """One call to the model. Like every index of a log, `end` counts the messages of the scenario's only chat."""

    end: Index  # It was sent the messages before this one.
    prompt_tokens: Tokens | None = None  # As logged, cached tokens included. None where the file does not say.
    usage: Usage | None = None
    # Calls that were billed around it and are no step of the chat: an advisor's, a subagent's, a rewound turn's.
    beside: tuple[Usage, ...] = ()
    summarizes: bool = False  # It asked for a compaction's summary, and may have been sent less than the chat.


class Compaction(Value):
    """The product made room. From here on, its requests hold the summary in place of the messages before `at`."""

    at: Index
    summary: Text = ""
    encrypted: bool = False  # There is a summary, and only the vendor can read it.
    kept: tuple[Index, ...] = ()  # Earlier messages that are still sent, word for word.
    before: Tokens | None = None  # The size that set it off, where the log says.


class Clearing(Value):
    """The product blanked some tool results, and kept all else. It holds for the requests that end at `at` or later."""

    at: Index
    results: tuple[Index, ...] = ()


class Observed(Value):
    """What a product really sent, by its own log."""

    agent: Name = ""  # Such as "Claude Code". Empty for a single request that holds a compaction.
    model: Name = ""
    window: Tokens | None = None  # None where the log does not say.
    window_assumed: bool = False  # It did not, and the window is our guess from the model and the sizes.
    requests: tuple[LoggedRequest, ...] = ()
    compactions: tuple[Compaction, ...] = ()
    clearings: tuple[Clearing, ...] = ()
    own_cost: Price | None = None  # The agent's own total in US dollars, where it logs one for the whole run.
    left_out: Index = 0  # The first requests of a log that was too long to open whole.

    def requests_before(self, compaction: Compaction) -> int:
        """Among them is the one that asked for its summary."""
        return bisect_left(self.requests, (compaction.at, True), key=lambda each: (each.end, not each.summarizes))


class Prices(Value):
    """US dollars per million tokens."""

    input: Price
    output: Price
    cache_read: Price
    cache_write: Price


class Setup(Value):
    """A product of the user's own. What it does not name follows the scenario's settings."""

    name: Annotated[Text, Field(max_length=60)] = ""
    model: Name = ""
    tokenizer: Name = "o200k_base"
    window: Window = 2048
    strategy: Name = "truncate"
    memory: bool = False
    retrieval: bool = False


class Settings(Value):
    tokenizer: Name = "o200k_base"
    model: Name = ""
    strategy: Name = "truncate"
    memory: bool = False
    retrieval: bool = False
    window: Window = 2048
    reply: Tokens = 256
    reasoning: Tokens = 0
    carry_reasoning: bool = False
    thinking_budget: bool = False  # The request sets one, which Claude is told in a hidden prompt.
    memory_share: Percent = 10
    retrieval_share: Percent = 25
    summary_share: Percent = 15
    # Caps within those shares. With None, as in scenarios stored without them, a share grows with the window.
    passages: Annotated[int, Field(ge=1, le=1000)] | None = None
    passage_tokens: Annotated[int, Field(ge=20, le=100_000)] | None = None  # About how long each passage is.
    memory_tokens: Tokens | None = None
    summary_tokens: Tokens | None = None
    large_steps: bool = False
    placement: Literal["question", "history"] = "question"  # What memory and passages stand before.
    options: dict[Name, Tokens] = Field(default_factory=dict)  # Each strategy declares its own.
    columns: tuple[Name, Name, Name] = ("truncates", "summarizes", "remembers")
    setups: Annotated[dict[Name, Setup], Field(max_length=20)] = Field(default_factory=dict)  # A column names its key.
    cache: bool = True
    cache_rules: Name = ""  # Empty follows the model's vendor.
    cache_minimum: Tokens | None = None
    cache_minutes: Tokens | None = None
    pause: Tokens = 1  # Minutes between turns.
    prices: Prices | None = None  # All four of the user's own. None follows the model's.
    price_edits: dict[Literal["input", "output", "cache_read", "cache_write"], Price] = Field(default_factory=dict)

    def capped(self) -> "Settings":
        """What new work starts with: a realistic cap wherever there is none."""
        caps = {"passages": 5, "memory_tokens": 2000, "summary_tokens": 2000}
        return self.but(**{name: cap for name, cap in caps.items() if getattr(self, name) is None})


# The settings that say which products are shown, and how they are billed.
CHANGE_NO_REQUEST = {"columns", "setups", "prices", "price_edits", "pause"}
CHANGE_NO_REQUEST |= {"cache", "cache_rules", "cache_minimum", "cache_minutes"}


class Scenario(Value):
    """System prompt, chats, memories, documents, tracked facts and settings.

    >>> Scenario(question="Hello").turn_count
    1
    """

    version: Literal[1] = 1
    system: Text = ""
    toolbox: Toolbox = Toolbox()
    chats: tuple[Chat, ...] = ()
    question: Text = ""
    memories: tuple[Memory, ...] = ()
    memory_edits: tuple[MemoryEdit, ...] = ()
    documents: tuple[Document, ...] = ()
    facts: Annotated[tuple[Fact, ...], Field(max_length=limits.FACTS)] = ()
    picks_facts: bool = True  # With no `facts`, the sure ones are followed. Not once the user has dropped them all.
    starter: Text = ""  # The message for a new chat, once the user has edited ours.
    summaries: tuple[Written, ...] = ()
    answers: tuple[Written, ...] = ()
    observed: Observed | None = None
    outline: Outline | None = None  # What it was built from, if it is a speaker's own story.
    settings: Settings = Settings()

    def but(self, **changes: object) -> Self:
        """A log or an outline describes the chat as it was, so a change to the chat ends it, and a log's strategy."""
        changed = super().but(**changes)
        for name in ("observed", "outline"):
            if getattr(changed, name) and name not in changes and changed.chats != self.chats:
                changed = changed.model_copy(update={name: None})
        if self.observed and not changed.observed and changed.settings.strategy == OBSERVED:
            changed = changed.tuned(strategy=Settings().strategy)  # type: ignore[assignment]
        return changed

    def tuned(self, **settings: object) -> "Scenario":
        """A copy with some settings changed."""
        return self.but(settings=self.settings.but(**settings))

    @property
    def all_chats(self) -> tuple[Chat, ...]:
        """The chats, with the next question as the last turn."""
        if not self.question.strip():
            return self.chats
        *earlier, last = self.chats or (Chat(),)
        return (*earlier, last.but(messages=(*last.messages, Message(role="user", text=self.question))))

    @property
    def turn_count(self) -> int:
        return sum(chat.turn_count for chat in self.all_chats)

    def within_limits(self) -> Self:
        """This scenario, or a refusal that names the limit it passes."""
        messages = [message for chat in self.chats for message in chat.messages]
        if len(messages) > limits.MESSAGES:
            raise InputError("error.messages", limit=limits.MESSAGES)
        for name, length in self._list_lengths(messages).items():
            if length > limits.ITEMS:
                raise InputError(f"too_many.{name}", limit=limits.ITEMS)
        if self.observed and sum(len(each.beside) for each in self.observed.requests) > limits.BILLED_CALLS:
            raise InputError("too_many.logged", limit=limits.BILLED_CALLS)
        texts = [self.system, self.question, self.starter, *(tool.parameters for tool in self.toolbox.tools)]
        texts += [item.text for group in (messages, self.memories, self.documents) for item in group]
        texts += [call.arguments for message in messages for call in message.calls]
        if sum(len(text.encode()) for text in texts) > limits.TEXT_BYTES:
            raise InputError("error.text", limit=limits.TEXT_BYTES // limits.MB)
        return self

    def _list_lengths(self, messages: list[Message]) -> dict[str, int]:
        log = self.observed or Observed()
        places = [*(each.kept for each in log.compactions), *(each.results for each in log.clearings)]
        return {
            "chats": len(self.chats),
            "documents": len(self.documents),
            "memories": max(len(self.memories), len(self.memory_edits)),
            "written": max(len(self.summaries), len(self.answers)),
            "tools": max(len(self.toolbox.tools), sum(len(message.calls) for message in messages)),
            "images": sum(len(message.images) for message in messages),
            "logged": max(map(len, (log.requests, log.compactions, log.clearings, *places))),
            "options": len(self.settings.options),
        }
