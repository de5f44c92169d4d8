"""Google's Gemini request: `contents` made of `parts`, with keys in camelCase or snake_case."""

from itertools import groupby

from mostrador.base.errors import InputError
from mostrador.readers.draft import Draft
from mostrador.readers.formats.chat_completions import start_request
from mostrador.readers.parts.blocks import arguments_in, media, text_in, tool_data
from mostrador.readers.parts.fields import (
    Fields,
    as_text,
    first,
    items_of,
    messages_in,
    objects_in,
    string,
    with_plain_keys,
)
from mostrador.readers.parts.images import image_in
from mostrador.readers.parts.speakers import role_of
from mostrador.scenario import Role

FIELD = "contents"
CALLS = ("functioncall", "toolcall", "executablecode")
PURPOSES = (*CALLS, "functionresponse", "toolresponse", "codeexecutionresult", "thought")
PART_FIELDS = {*PURPOSES, "text", "inlinedata", "filedata", "thoughtsignature", "videometadata", "mediaresolution"}


def claims(body: Fields) -> bool:
    contents = body.get(FIELD)
    if isinstance(contents, str):
        return "model" in body
    return any(_has_own_parts(with_plain_keys(content)) for content in objects_in(contents))


def marks(message: Fields) -> bool:
    return "role" in message and _has_own_parts(message) and not message.get("content")


def _has_own_parts(content: Fields) -> bool:
    parts = items_of(content.get("parts"))
    return any(isinstance(part, str) or not PART_FIELDS.isdisjoint(with_plain_keys(part)) for part in parts)


def read(body: Fields) -> Draft:
    body = {**with_plain_keys(body.get("config")), **body}  # The SDKs keep the system prompt and tools in `config`.
    draft = start_request(body)
    if system := text_in(body.get("systeminstruction"), draft):
        draft.say("system", system)
    if body.get("cachedcontent"):
        draft.skip("stored_turns")
    contents = {"parts": body[FIELD]} if isinstance(body[FIELD], str) else body[FIELD]
    messages = messages_in(contents)
    for number, content in enumerate(messages, 1):
        role = content.get("role")
        if not role and content.keys() <= {"parts", "role"}:  # The API lets a lone question go without its role.
            role = "user"
            if len(messages) > 1:
                draft.guess("role")
        if "parts" not in content and len(content) > 1:
            raise InputError("read.message", number=number)
        add_parts(role_of(role, number), content.get("parts"), draft)
    return draft


def add_parts(role: Role, listed: object, draft: Draft) -> None:
    parts = [{"text": part} if isinstance(part, str) else with_plain_keys(part) for part in items_of(listed)]
    if role != "assistant":  # Tool results go first, because they belong to the turn before.
        parts.sort(key=lambda part: _purpose(part) == "text")
    if any(part.get("thoughtsignature") for part in parts):
        draft.skip("encrypted_reasoning")
    if any(value and key not in PART_FIELDS for part in parts for key, value in part.items()):
        draft.skip("unknown_fields")
    for purpose, run in groupby(parts, _purpose):
        if purpose not in ("text", "thought"):
            for part in run:
                _add_tool_part(purpose, with_plain_keys(part[purpose]), draft)
            continue
        texts = filter(None, [_text(part, draft) for part in run])
        text = ("" if role == "assistant" else "\n").join(texts)
        if purpose == "thought":
            draft.think(text)
        elif role in ("tool", "function"):
            draft.result(text)
        else:
            draft.say(role, text)


def _purpose(part: Fields) -> str:
    return next((purpose for purpose in PURPOSES if part.get(purpose)), "text")


def _text(part: Fields, draft: Draft) -> str:
    if attached := first(part, "inlinedata", "filedata"):
        kind = media(string(with_plain_keys(attached).get("mimetype")))
        if kind == "images" and (image := image_in(part)):
            draft.attach(image)
        else:
            draft.skip("files" if kind == "other" else kind)
    return text_in(part.get("text"), draft)


def _add_tool_part(purpose: str, fields: Fields, draft: Draft) -> None:
    name, id = string(first(fields, "name", "tooltype")) or "code_execution", string(fields.get("id"))
    if purpose in CALLS:
        draft.call(name, arguments_in(fields, draft), id=id)
        return
    for part in objects_in(fields.get("parts")):
        _text(with_plain_keys(part), draft)
    draft.result(as_text(tool_data(fields, ("response", "output"), draft)), id=id, name=name)
