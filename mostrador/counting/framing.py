"""What a chat request costs beyond its text, as OpenAI's API counts it. See docs/counting.md.

No other module knows these numbers: each asks a `Framing`.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from operator import eq

from mostrador.counting.tokenizers import Tokenizer, get_tokenizer
from mostrador.counting.tool_text import typescript
from mostrador.scenario import Message, Role, Settings, Toolbox

_PER_MESSAGE = 3
_PER_CALL = 3
_REASONING_MODEL = re.compile(r"(?:.*/)?(?:o[3-9]|gpt-[5-9])")


class Framing:
    """Counts messages and requests for one model. Each distinct text is tokenized once.

    >>> Framing.for_settings(Settings()).request([Message(role="user", text="hello")], Toolbox())
    8
    """

    def __init__(self, tokenizer: Tokenizer, model: str = "") -> None:
        self.tokenizer = tokenizer
        # The tokens that open the reply. Recorded responses of the reasoning models fit 2, not 3.
        self.priming = 2 if _REASONING_MODEL.match(model.lower()) else 3
        self._text_tokens: dict[str, int] = {}
        self._definition_tokens: dict[tuple[Toolbox, Message | None], int] = {}

    @classmethod
    def for_settings(cls, settings: Settings) -> "Framing":
        return cls(get_tokenizer(settings.tokenizer), settings.model)

    def text(self, text: str) -> int:
        """The tokens of a text alone."""
        count = self._text_tokens.get(text)
        if count is None:
            count = self._text_tokens[text] = self.tokenizer.count(text)
        return count

    def message(self, message: Message) -> int:
        """The tokens of a message: its text, its role and name, and its tool calls."""
        count = self.text
        tokens = _PER_MESSAGE + count(message.text)
        if message.role == "tool":
            return tokens + count(message.name) + _PER_CALL
        tokens += count(message.role)
        if message.name:
            tokens += count(message.name) + (-1 if message.role == "function" else 1)
        for call in message.calls:
            tokens += count(call.name) + count(call.arguments) + _PER_CALL
        return tokens

    def empty_message(self, role: Role) -> int:
        """What a message with this role costs before it has any text."""
        return self.message(Message(role=role))

    def definitions(self, toolbox: Toolbox, messages: Iterable[Message]) -> int:
        """The tokens of the tool definitions, in a request with these messages."""
        if not toolbox.tools:
            return 0
        key = toolbox, next((message for message in messages if message.role == "system"), None)
        if key not in self._definition_tokens:
            self._definition_tokens[key] = self._count_definitions(*key)
        return self._definition_tokens[key]

    def _count_definitions(self, toolbox: Toolbox, first_system: Message | None) -> int:
        tokens = self.text(typescript(toolbox)) + 9
        if first_system:  # The definitions join it after a newline, and need no framing of their own.
            tokens += self.text(first_system.text + "\n") - self.text(first_system.text) - 4
        if toolbox.choice == "none":
            tokens += 1
        elif toolbox.choice == "named":
            tokens += self.text(toolbox.chosen) + (4 if toolbox.legacy else 7)
        return tokens

    def request(self, messages: Sequence[Message], toolbox: Toolbox) -> int:
        """The prompt tokens of a whole request."""
        return sum(map(self.message, messages)) + self.definitions(toolbox, messages) + self.priming

    def shared_start(self, one: Message, other: Message) -> int:
        """How many tokens two different messages have in common before they part."""
        if (one.role, one.name, one.text[:1]) != (other.role, other.name, other.text[:1]):
            return 0
        same = map(eq, self.tokenizer.encode(one.text), self.tokenizer.encode(other.text))
        return _PER_MESSAGE + len(list(takewhile(bool, same)))
