"""A typed transcript: `User:` and `Assistant:` lines, plain, bold or as Markdown headings."""

import re
from itertools import pairwise
from urllib.parse import unquote

from mostrador.language.clauses import ClauseReader
from mostrador.readers.draft import Draft
from mostrador.readers.parts.dates import start_chat
from mostrador.readers.parts.speakers import ROLE_WORDS, known_role
from mostrador.readers.transcripts.code_blocks import FENCE
from mostrador.readers.transcripts.label_choice import SIDES, Mark, after_blank_line, marks_in, meaning_of
from mostrador.readers.transcripts.labels import MARK, NAME_WORDS, with_bodies, word_of
from mostrador.readers.transcripts.relabeling import has_unknown_speaker, with_line_breaks, with_user_labeled

TITLE_CHARS = 300
TITLE_LINE_WORDS = 8
HEADING = re.compile(r"#{1,6}\s")
FRONT_MATTER = re.compile(r"---[ \t]*\n(?:[\w-]+:.*\n)(?:(?:[\w-]+:|[ \t]|- ).*\n|\n)*---[ \t]*(?:\n|\Z)")
SENTENCE_PUNCTUATION = re.compile(r"[.?!…;](?:\W|\Z)|[¿¡]|:\Z")
# The clause reader looks for a user's standing instructions, so it misses some roles and one-time tasks.
PROMPT_OPENING = re.compile(
    r"(?:you|your|only|please|answer|reply|respond|translate|summari[sz]e|explain|write|rewrite|pretend"
    r"|tú|tu|eres|sé|solo|sólo|por favor|responde|contesta|traduce|resume|explica|escribe|corrige|finge)\b",
    re.IGNORECASE,
)
ESCAPED = re.compile(r"^\\(\\*+)(.*)", re.MULTILINE)
# Cline exports a tool's result under the user's label, along with anything that the user typed in reply.
CLINE_RESULT = re.compile(r"\[(\w++)(?: .{0,5000}?)?\] Result:", re.DOTALL)
CLINE_TYPED = re.compile(r"^<(feedback|answer|user_message)>(.*?)(?:</\1>|\Z)", re.DOTALL | re.MULTILINE)
RULE = re.compile(r"\n[ \t]*\n(?:-{3,80}|\*{3,80}|={3,80}|_{3,80})\Z")


def read(text: str, name: str) -> list[Draft]:
    text = with_line_breaks(text)
    marks = marks_in(text)
    if (labeled := with_user_labeled(text, marks)) is not text:
        text, marks = labeled, marks_in(labeled)
    above = text[: marks[0].start()].strip() if marks else ""
    if not marks or not _is_transcript(marks, above, len(text)):
        return []
    opens_chat = meaning_of(marks[0]) == "chat"
    draft = start_chat(marks[0]["after"]) if opens_chat else Draft()
    add_text_above(above, marks[0], draft, is_answered=meaning_of(marks[0]) == "assistant")
    parts = [(mark, _body(body)) for mark, body in with_bodies(text, marks)]

    # A system prompt above the first new-chat line applies to every chat.
    system = parts[0][1] if meaning_of(marks[0]) == "system" and not marks[0]["note"] else ""
    if system and len(marks) > 1 and meaning_of(marks[1]) == "chat" and draft.is_empty:
        draft, opens_chat = start_chat(marks[1]["after"]), True
        add_text_above(above, marks[0], draft, is_answered=False)
        del parts[0]
    for (mark, body), following in pairwise([*parts, (marks[0], "")]):
        if meaning_of(mark) != "chat":
            _add(mark, body, draft)
            continue
        if mark is not parts[0][0] or not opens_chat:
            start_chat(mark["after"], draft)
        if body or following[0] is marks[0] or meaning_of(following[0]) != "system":
            draft.say_if_any("system", system)
        draft.say_if_any("user", body)
    if has_unknown_speaker(text, marks):
        draft.guess("unknown_speaker")
    return [draft]


def looks_like_markup(line: str) -> bool:
    """Whether a line inside a message needs a backslash before it to be read as text."""
    return bool(MARK.match(line) or FENCE.match(line) or RULE.match(f"\n\n{line.rstrip()}"))


def _is_transcript(marks: list[Mark], above: str, length: int) -> bool:
    if len(above) > max(3 * TITLE_CHARS, length / 2):  # An article that quotes an exchange.
        return False
    meanings = [meaning_of(mark) for mark in marks]
    if "chat" in meanings:
        labeled = len(set(meanings)) > 1
        return labeled or not (above or any(mark.string[mark.end() :].strip() for mark in marks[-1:]))
    if set(SIDES) <= set(meanings):
        return True
    sure = [mark for mark in marks if word_of(mark) in ROLE_WORDS and (mark["colon"] or mark["inner"])]
    if [word_of(mark) for mark in sure] in (["ai"], ["ia"]):  # A single "AI:" is probably a headline.
        return False
    if above:
        return len(sure) > 1 or (bool(sure) and above.startswith("#") and len(above) <= TITLE_CHARS)
    return bool(sure) or (meanings[0] == "system" and bool(marks[0]["colon"]))


def _is_title(text: str) -> bool:
    """Whether all of the text is plainly a title. A title is left out, so a doubt means no."""
    if len(text) > TITLE_CHARS:
        return False
    if front_matter := FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
    return all(_is_title_line(line.strip()) for line in text.splitlines())


def _is_title_line(line: str) -> bool:
    if HEADING.match(line):
        return True
    words = line.strip("-*_=> ")
    if len(words.split()) > TITLE_LINE_WORDS or SENTENCE_PUNCTUATION.search(words) or PROMPT_OPENING.match(words):
        return False
    # What the reader takes for another language may be an instruction too.
    return not any(clause.kind in ("instruction", "foreign") for clause in ClauseReader().read(words))


def add_text_above(above: str, first: Mark, draft: Draft, *, is_answered: bool) -> None:
    """Add the text above the first label. It is a title, a question that lost its label, or instructions."""
    if not above:
        return
    set_apart = above.startswith("#") or after_blank_line(first)
    if (set_apart or not is_answered) and _is_title(above):
        draft.title = above.lstrip("#- \n").partition("\n")[0]
        draft.skip("title")
    else:
        draft.say("user" if is_answered else "system", above)


def without_rule(text: str) -> str:
    """A message without the line drawn between it and the next."""
    text = text.rstrip()
    rule = RULE.search(text, max(0, len(text) - 200))
    return text[: rule.start()] if rule else text


def _body(text: str) -> str:
    def unescaped(line: re.Match[str]) -> str:
        return line[1] + line[2] if looks_like_markup(line[2]) else line[0]

    # The text on the label's own line is never escaped.
    first, newline, rest = without_rule(text).partition("\n")
    return (first + newline + (ESCAPED.sub(unescaped, rest) if "\\" in rest else rest)).strip()


def _add(label: Mark, text: str, draft: Draft) -> None:
    meaning, note = meaning_of(label), (label["note"] or "").strip()
    # The parentheses after a speaker often hold a time, so they give a name only when written as "(name: ana)".
    key, _, value = note.partition(":")
    function, name = unquote(note), unquote(value.strip()) if key.lower() in NAME_WORDS else ""
    if meaning in ("call", "older_call"):
        draft.call(function, text, legacy=meaning == "older_call")
    elif meaning == "tool" or (meaning == "retrieval" and function and not name):
        draft.result(text, name=function, kind="text" if meaning == "tool" else "retrieval")
    elif meaning == "user" and label["open"] and (result := CLINE_RESULT.match(text)):
        draft.result(CLINE_TYPED.sub("", text).strip(), name=result[1])
        draft.say_if_any("user", "\n\n".join(typed.strip() for _, typed in CLINE_TYPED.findall(text)))
    elif meaning == "function":
        draft.say("function", text, name=function)
    elif meaning == "reasoning":
        draft.say("assistant", text, name=name, kind="reasoning")
    elif meaning in ("memory", "retrieval"):
        draft.say("system", text, name=name, kind="memory" if meaning == "memory" else "retrieval")
    else:
        draft.say(known_role(meaning) or "user", text, name=name)
