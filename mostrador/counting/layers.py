"""The layers of a request, and one message of it with its tokens."""

from typing import Literal, NamedTuple

from mostrador.scenario import Message

Layer = Literal["system", "history", "tools", "reasoning", "memory", "retrieval", "question", "reply", "unlogged"]
ALWAYS_SHOWN: tuple[Layer, ...] = ("system", "history", "memory", "retrieval", "question", "reply")


class Layers(NamedTuple):
    """Tokens by layer, in the order in which they are drawn."""

    system: int = 0
    history: int = 0
    tools: int = 0
    reasoning: int = 0
    memory: int = 0
    retrieval: int = 0
    question: int = 0
    reply: int = 0
    unlogged: int = 0  # What a log's own figure has beyond all that the log shows.


LAYERS: tuple[Layer, ...] = Layers._fields  # type: ignore[assignment]


class Piece(NamedTuple):
    """One message of a request, its tokens with their framing, and the input that it came from."""

    message: Message
    layer: Layer
    tokens: int
    source: Literal["system", "chat", "summary", "memory", "passage", "document"]
    position: int = 0  # Its index in that source: among the chat's messages, the memories or the passages.
    turn: int = 0  # The turn in which it was said, or 0 if no turn said it.


def layer_of(message: Message) -> Layer:
    """The layer of a message that is not the current question."""
    if message.kind != "text" and message.kind != "interruption":
        return message.kind
    if message.calls or message.role in ("tool", "function"):
        return "tools"
    return "system" if message.role in ("system", "developer") else "history"
