"""Chats that name nobody, and mark each prompt instead: an agent's terminal, and Perplexity's export."""

import re

from mostrador.readers.draft import Draft
from mostrador.readers.transcripts.code_blocks import outside_code
from mostrador.readers.transcripts.labels import not_too_many, opens_as_transcript, with_bodies

PROMPT_MARKS = "❯›>"
MARK = re.compile(rf"^(?P<mark>[{PROMPT_MARKS}⏺●✦•])(?:[ \xa0]|$)", re.MULTILINE)
# Spinners, rules, boxes and hints that the terminal draws between the messages.
DRAWN = re.compile(r"^(?:[✻✽✶✢✳─╭│╰]|[ \t]*+(?:⏵|\? for shortcuts)).*+\n?", re.MULTILINE)
CALL = re.compile(r"(?P<name>[\w:. -]{1,60}?)\((?P<arguments>.*)\)\s*⎿(?P<result>.*)", re.DOTALL)
WRAPPED = re.compile(r"(?<=\S)\n(?![\n\s]|[-*•] |\d+[.)] )")
INDENT = re.compile(r"^  ", re.MULTILINE)

PERPLEXITY = re.compile(r'\A\s*<img src="[^"]*perplexity|^<div [^>]*>⁂</div>', re.MULTILINE)
QUESTION = re.compile(r"(?:\A\s*(?:<img [^>]*>\s*)?|^---\s*\n)# (?P<question>.+)", re.MULTILINE)
SOURCES = re.compile(
    r"^\[\^[\d_]+\]: .*|\[\^[\d_]+\]|<div [^>]*>⁂</div>|<span [^>]*>(?:\[\^[\d_]+\])*</span>", re.MULTILINE
)


def read_terminal(text: str, name: str) -> list[Draft]:
    marks = not_too_many(outside_code(MARK.finditer(text), text))
    used = {mark["mark"] for mark in marks}
    # Any text can have quotes and bullets, so one of the two sides needs a mark that only a terminal uses.
    is_sure = not used.isdisjoint("❯⏺") or used == {">", "✦"} or used == {"›", "•"} or ("●" in used and "⎿" in text)
    if not (is_sure and used & {*PROMPT_MARKS} and used - {*PROMPT_MARKS}) or opens_as_transcript(
        text[: marks[0].start()]
    ):
        return []
    sides = [next(mark for mark in side if mark in used) for side in (PROMPT_MARKS, "⏺●✦•")]
    marks = [mark for mark in marks if mark["mark"] in sides]
    draft = Draft()
    draft.skip("system_prompt")
    for mark, body in with_bodies(text, marks):
        body = INDENT.sub("", DRAWN.sub("", body)).strip()
        if mark["mark"] in PROMPT_MARKS:
            typed, output, _ = body.partition("⎿")
            if not (typed.startswith("/") and (output or mark is marks[-1])):  # The program answers such a command.
                draft.say_if_any("user", WRAPPED.sub(" ", typed.strip()))
        elif call := CALL.fullmatch(body):
            draft.call(call["name"], call["arguments"])
            draft.result(call["result"].strip())
            draft.skip("tool_results")  # The screen shows only their start.
        else:
            draft.say_if_any("assistant", body)
    return [draft]


def read_perplexity(text: str, name: str) -> list[Draft]:
    questions = not_too_many(outside_code(QUESTION.finditer(text), text)) if PERPLEXITY.search(text) else []
    if not questions or questions[0].start():
        return []
    draft = Draft()
    draft.skip("sources")
    for question, body in with_bodies(text, questions):
        draft.say("user", question["question"].strip())
        draft.say_if_any("assistant", SOURCES.sub("", body).strip())
    return [draft]
