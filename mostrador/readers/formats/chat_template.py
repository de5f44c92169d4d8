"""A prompt as a model is given it, with its template's special tokens: ChatML, Llama 2, 3 and 4, and Gemma."""

import re
from collections.abc import Iterator

from mostrador.readers.draft import Draft
from mostrador.readers.parts.speakers import role_of
from mostrador.readers.transcripts.labels import not_too_many, opens_as_transcript

# What opens a message. The one group of each is the role.
HEADERS = (
    re.compile(r"<\|im_start\|>[ ]?([\w-]*+)(?:<\|im_sep\|>)?"),
    re.compile(r"<\|start_header_id\|>([^<\n]*+)<\|end_header_id\|>"),
    re.compile(r"<\|header_start\|>([^<\n]*+)<\|header_end\|>"),
    re.compile(r"<start_of_turn>(\w*+)"),
    re.compile(r"(\[/?INST\]|<</?SYS>>)"),
)
LLAMA_2_ROLES = {"[INST]": "user", "[/INST]": "assistant", "<<SYS>>": "system", "<</SYS>>": "user"}
END = re.compile(r"<\|(?:im_end|eo[tm](?:_id)?|end_of_text)\|>|<end_of_turn>")
LLAMA_2_END = re.compile(r"(?:</s>\s*+)?<s>\s*+\Z|</s>\s*+\Z")
BETWEEN = re.compile(r"</?s>|<[be]os>|<\|(?:begin_of_text|end_of_text|startoftext|endoftext)\|>|```\w*+|['\"\s]")
IMAGE = re.compile(r"<\|(?:image|image_start|image_pad|vision_start)\|>|<start_of_image>")
THOUGHT = re.compile(r"<think>(.*?)(?:</think>|\Z)", re.DOTALL)
CALL = re.compile(r"(?:<tool_call>|<\|python_(?:tag|start)\|>)(.*?)(?:</tool_call>|<\|python_end\|>|\Z)", re.DOTALL)
RESULT = re.compile(r"<tool_response>(.*?)(?:</tool_response>|\Z)", re.DOTALL)
CALLED = re.compile(r'"name":\s*+"([\w.-]++)"|^([\w.]++)\(')
ABOVE_CHARS = 300


def read(text: str, name: str) -> list[Draft]:
    found = [match for header in HEADERS if (match := header.search(text, 0, 2 * ABOVE_CHARS))]
    if not found:
        return []
    first = min(found, key=re.Match.start)
    above = text[: first.start()]
    if "\n" not in text.strip() and "\\n" in text:  # A printed string shows its line breaks as \n.
        text = text.replace("\\n", "\n")
    headers = not_too_many(first.re.finditer(text))
    if BETWEEN.sub("", above):
        # A question about a template, or an article that quotes one, is not a prompt.
        if len(headers) < 2 or not above.endswith("\n") or "```" in above or opens_as_transcript(above):
            return []
    elif len(headers) < 2 and not END.search(text):
        return []
    draft = Draft()
    if BETWEEN.sub("", above):
        draft.skip("title")
    for number, (role, body) in enumerate(_messages(text, headers, draft), 1):
        _add(role_of(role, number), body, draft)
    return [draft]


def _messages(text: str, headers: list[re.Match[str]], draft: Draft) -> Iterator[tuple[str, str]]:
    """Each role and its text. The empty header that asks for the next reply is not a message."""
    for header, end in zip(headers, [*(header.start() for header in headers[1:]), len(text)], strict=True):
        body = text[header.end() : end]
        if end == len(text):  # A paste can close the quote or the code block that it opened.
            closing = re.search(r"```|['\"]", text[: headers[0].start()])
            body = body.rstrip().removesuffix(closing[0] if closing else "")
        body, *outside = (LLAMA_2_END if header[1] in LLAMA_2_ROLES else END).split(body, maxsplit=1)
        if outside and BETWEEN.sub("", outside[0]):
            draft.skip("between_messages")
        if body.strip():
            yield LLAMA_2_ROLES.get(header[1], header[1]), body.strip()


def _add(role: str, text: str, draft: Draft) -> None:
    if IMAGE.search(text):
        draft.skip("images")
    if role == "assistant":
        if thought := THOUGHT.match(text):
            draft.think(thought[1].strip())
            text = text[thought.end() :]
        draft.say_if_any("assistant", CALL.sub("", text).strip())
        for call in map(str.strip, CALL.findall(text)):
            called = CALLED.search(call)
            draft.call(called[1] or called[2] if called else "", call)
    elif role in ("user", "tool") and RESULT.match(text):
        for result in RESULT.findall(text):
            draft.result(result.strip())
        draft.say_if_any("user", RESULT.sub("", text).strip())
    elif role in ("tool", "function"):
        draft.result(text)
    else:
        draft.say("user" if role == "user" else "system", text)
