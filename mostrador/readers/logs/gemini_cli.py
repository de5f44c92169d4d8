"""Gemini CLI's session: one object with `messages`, or lines that add, rewrite and remove messages."""

import re
from collections.abc import Iterable

from mostrador.readers.logs.gemini_cli_session import Session, calls_of, opens_with_summary, output_of, responses_in
from mostrador.readers.logs.log_draft import LogDraft
from mostrador.readers.parts.blocks import media
from mostrador.readers.parts.fields import Fields, excerpt, fields_of, first, items_of, objects_in, string
from mostrador.scenario import Usage

AGENT = "Gemini CLI"
SIGN = re.compile(r'"projectHash"\s*:|"type"\s*:\s*"gemini"')
INSERTED = ("<session_context>", "<hook_context>", "System: ", "This is the Gemini CLI. We are setting up the context")
ATTACHED = re.compile(r"\n*--- Content from referenced files ---")
NOTICES = ("info", "error", "warning")


def claims(record: Fields) -> bool:
    messages = objects_in(record.get("messages"))
    return ("sessionId" in record and "projectHash" in record) or any(
        message.get("type") == "gemini" and "content" in message for message in [record, *messages]
    )


def read(records: Iterable[Fields], draft: LogDraft) -> None:
    session = Session(draft)
    for record in records:
        session.add(record)
    positions: dict[str, range] = {}
    for id, message in session.messages.items():
        start, kind = draft.position, message.get("type")
        if kind == "gemini":
            _add_response(message, draft)
        elif id in session.kept or opens_with_summary(message):
            kept = (position for other in session.kept.get(id, ()) for position in positions.get(other, ()))
            draft.compact(_text(message.get("content"), draft), kept=kept)
        elif kind == "user":
            _add_user(message, draft)
        elif kind not in NOTICES:
            draft.skip("broken_lines")
        if masked := session.masked_after.get(id):
            draft.clear(masked)
        positions[id] = range(start, draft.position)
    draft.also_billed(_usage(message, draft) for message in session.rewound)


def _text(content: object, draft: LogDraft) -> str:
    texts = []
    for part in items_of(content):
        fields = fields_of(part)
        if isinstance(text := fields.get("text", part), str):
            texts.append("" if fields.get("thought") else text)
        elif fields.keys().isdisjoint(("functionCall", "functionResponse")):
            draft.skip(media(string(fields_of(first(fields, "inlineData", "fileData")).get("mimeType"))))
    return "\n".join(filter(None, texts))


def _add_user(message: Fields, draft: LogDraft) -> None:
    content = message.get("content")
    text, answers = _text(content, draft), responses_in(content)
    for answer in answers:
        draft.result_of(string(answer.get("id")), output_of(answer))
    if answers or text.lstrip().startswith(INSERTED):
        draft.say_if_any("system", text)
    elif content is None:
        draft.skip("broken_lines")
    else:  # The contents of an `@file` follow the prompt.
        typed = _text(message.get("displayContent"), draft) or ATTACHED.split(text)[0]
        draft.say("user", typed)
        draft.say_if_any("system", text.removeprefix(typed))


def _usage(message: Fields, draft: LogDraft) -> Usage | None:
    tokens = fields_of(message.get("tokens"))
    prompt, cached = draft.tokens(tokens.get("input")), draft.tokens(tokens.get("cached"))
    output = draft.tokens(tokens.get("output"), tokens.get("thoughts"))
    return draft.usage(message.get("model"), message.get("timestamp"), prompt, cached=cached, output=output)


def _add_response(message: Fields, draft: LogDraft) -> None:
    draft.model = excerpt(string(message.get("model")), 200) or draft.model
    content, calls = message.get("content"), calls_of(message)
    thoughts = [string(each.get(key)) for each in objects_in(message["thoughts"]) for key in ("subject", "description")]
    with draft.response(_usage(message, draft)):
        draft.think("\n".join(filter(None, thoughts)))
        draft.say_if_any("assistant", _text(content, draft))
        ids = [draft.add_call(call.get("name"), call.get("args"), call.get("id")) for call in calls]
    for id, call in zip(ids, calls, strict=True):
        if (result := call.get("result")) is not None:
            texts = [*map(output_of, responses_in(result)), _text(result, draft)]
            draft.result_of(id, "\n".join(filter(None, texts)))
