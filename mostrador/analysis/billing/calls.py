"""The calls to the model that a turn takes: one, and one more for each round of tool calls."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from mostrador.base.interruption import checkpoint
from mostrador.counting.chat import CountedChat, Turn
from mostrador.counting.layers import Piece
from mostrador.engine.record import Record, Replay, prompt_room


class Call(NamedTuple):
    record: Record  # The call's own request or, for a simulated round of tool calls, the last of its turn.
    end: int  # It was sent the chat up to this position.
    prompt: int
    output: int = 0
    extends: bool = True  # It starts with all of the call before it, if that was of the same record.


def calls_by_turn(replay: Replay) -> Iterator[list[Call]]:
    """For each turn, the calls that reach the model. A log lists its own."""
    logged: dict[int, list[Call]] = {}
    for step in replay.steps if replay.is_log else ():
        logged.setdefault(step.turn.number, []).append(Call(step, step.turn.end, step.prompt_tokens))
    room = prompt_room(replay.settings)
    for record in replay.records:
        checkpoint()
        chat = record.chat
        turn = chat.turns[chat.turns_before(record.turn)]  # A log's record has the turn only as far as its request.
        if replay.is_log:
            yield _with_outputs(logged.get(turn.number, []), chat, turn)
        else:
            calls = _with_outputs(_simulated(record), chat, turn)
            yield calls if record.sent else [call for call in calls[:-1] if call.prompt <= room]


def _simulated(record: Record) -> list[Call]:
    """Each earlier call has the history of the turn's last request, and the turn as far as it had got."""
    chat, turn = record.chat, record.turn
    last = Call(record, turn.end, record.prompt_tokens)
    ends = _tool_rounds(chat, turn)
    if not ends:
        return [last]
    positions = [piece.position for piece in turn.thoughts]
    thought = list(accumulate((piece.tokens for piece in turn.thoughts), initial=0))
    pieces = (part for part in record.request.contents if isinstance(part, Piece))  # History is in excerpts.
    held = sum(p.tokens for p in pieces if p.source == "chat" and p.turn == turn.number and p.position >= turn.question)
    calls = []
    for end in ends:
        so_far = chat.tokens(turn.question, end) + thought[bisect_right(positions, end - 1)]
        prompt = record.prompt_tokens - held + so_far
        # A framework can cut the turn itself. A call that would outgrow the last one is taken to be cut like it.
        calls.append(Call(record, end, min(prompt, last.prompt), extends=prompt <= last.prompt))
    return [*calls, last._replace(extends=held == chat.tokens(turn.question, turn.end) + thought[-1])]


def _tool_rounds(chat: CountedChat, turn: Turn) -> list[int]:
    """Where each reply starts that calls a tool and gets its result."""
    runs = groupby(chat.pieces[turn.question : turn.end], key=lambda piece: piece.message.role == "assistant")
    replies = (list(run) for is_reply, run in runs if is_reply)
    return [
        reply[0].position
        for reply in replies
        if reply[-1].position + 1 < turn.end and any(piece.message.calls for piece in reply)
    ]


def _with_outputs(calls: Sequence[Call], chat: CountedChat, turn: Turn) -> list[Call]:
    """All that the model wrote in the turn, each part with the call that asked for it."""
    if not calls:
        return []
    count, ends, outputs = chat.framing.text, [call.end for call in calls], [0] * len(calls)
    replies = [piece for piece in chat.pieces[turn.question : turn.end] if piece.message.role == "assistant"]
    for piece in (*replies, *turn.thoughts):
        tools = sum(count(call.name) + count(call.arguments) for call in piece.message.calls)
        outputs[max(bisect_right(ends, piece.position) - 1, 0)] += count(piece.message.text) + tools
    outputs[-1] += turn.answer_reasoning + (count(turn.answer.message.text) if turn.answer else 0)
    return [call._replace(output=output) for call, output in zip(calls, outputs, strict=True)]
