"""A chat in Markdown: two speakers of any name who take turns, in headings or bold lines.

Some exporters name nobody, and write a numbered section for each turn with the question quoted at its top.
Labels that `transcript` knows on both sides are left to it.
"""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from mostrador.readers.draft import Draft
from mostrador.readers.formats.transcript import TITLE_CHARS, add_text_above, without_rule
from mostrador.readers.parts.dates import start_chat
from mostrador.readers.parts.speakers import PRODUCT, known_role
from mostrador.readers.transcripts.code_blocks import outside_code
from mostrador.readers.transcripts.label_choice import SIDES, marks_in, meaning_of
from mostrador.readers.transcripts.labels import LOOSE, PLAINLY_LABELS, dividers_in, not_too_many, word_of
from mostrador.readers.transcripts.relabeling import with_user_labeled

Line = re.Match[str]
SPEAKER = re.compile(
    r"""^(?=[\#*_])(?:(?P<heading>\#{1,6}+)[ ]++)?(?P<bold>[*_]{2,3}+)?(?(heading)|(?(bold)|(?!)))
    [^\w\n*]{0,8}+                                                    # An emoji.
    (?P<name>[^\W\d_](?:[^\W_]|[.'’-]|_(?=[^\W_])){0,30}+(?:[ ](?:[^\W_]|[.'’-](?=\w)){1,20}+(?!:\d)){0,3}+)
    (?:[*_]{0,3}+[ ]?(?:[(\[][^()\[\]\n]{0,80}+[)\]]|[-–—·][ ]\d[\d:/.,\ apm-]{3,30}(?<!:)))?  # A time or a model.
    (?:(?(bold):[*_]{2,3}+|(?!))|(?(bold)(?:[*_]{2,3}+|(?<=[)\]])):|(?!))
      |(?(bold)(?:[*_]{2,3}+|(?<=[)\]\dm]))|):?[ \t]*+$)""",
    re.MULTILINE | re.VERBOSE | re.IGNORECASE,
)
HEADING = re.compile(r"^(#{1,6}) ", re.MULTILINE)
TURN_HEADING = re.compile(
    r"^#{1,6} (?:chat|turn|turno|exchange|question|pregunta|prompt)[ -]\d++[ \t]*+\n\s*+(?P<quote>(?:>.*+\n?)++)",
    re.MULTILINE | re.IGNORECASE,
)
QUOTE_MARK = re.compile(r"^> ?", re.MULTILINE)
LINK_TO_TOP = re.compile(r"\n(?:[-_*]{3,}\n+)?#{0,6} ?\[[^\]\n]{1,30}\]\(#[\w-]*\)\Z")
# Articles repeat these headings in pairs, just as speakers take turns.
SECTION = re.compile(
    r"(?:pro|con|contra|(?:dis)?advantage|(?:des)?ventaja|example|ejemplo|input|output|entrada|salida|note|nota|tip"
    r"|before|after|antes|después|problema?|solution|solución|exercise|ejercicio|ingrediente?|steps?|paso|method"
    r"|instruction|direction|preparación|parameter|parámetro|argument|return|usage|uso|syntax|description"
    r"|descripción|added|(?:\w+ )?change|changed"
    r"|fixed|removed|feature|(?:bug )?fixe|good|bad|do|don't|cause|causa|fix|why|result"
    r"|resultado|summary|resumen|request|type|default|warning|date|fecha|verse|chorus|morning|afternoon)s?"
)


def read(text: str, name: str) -> list[Draft]:
    if sections := _turn_sections(text):
        return [_from_sections(text, sections)]
    styles: defaultdict[str, list[Line]] = defaultdict(list)
    for line in not_too_many(outside_code(SPEAKER.finditer(text), text)):
        styles[line["heading"] or "bold"].append(line)
    for lines in styles.values():
        if (turns := _turns(lines)) and _is_chat(text, turns, lines) and not _is_transcript(text, turns):
            return [_from_turns(text, turns, lines)]
    return []


def _name(line: Line) -> str:
    return line["name"].lower()


def _side(name: str) -> str:
    """The side that a name is known to be on, or nothing."""
    role = "assistant" if PRODUCT.fullmatch(name) else known_role(name)
    return role if role in SIDES else ""


def _turns(lines: list[Line]) -> list[Line]:
    """The lines of the two speakers: the first name that could be one, and the commonest of the others."""
    lines = [line for line in lines if _name(line) not in LOOSE and not SECTION.fullmatch(_name(line))]
    counts = Counter(map(_name, lines))
    # A title or a date can be styled like the speakers, but it comes only once.
    first = next((name for name in counts if counts[name] > 1 or _side(name) == "user"), next(iter(counts), ""))
    others = [name for name in counts if name != first]
    if not others:
        return []
    second = max(others, key=lambda name: (counts[name] >= counts[first] - 1 and bool(_side(name)), counts[name]))
    return [line for line in lines if _name(line) in (first, second)]


def _is_chat(text: str, turns: list[Line], lines: list[Line]) -> bool:
    """Whether these turns, out of all the lines in their style, are a conversation and not an article's sections."""
    above = text[: turns[0].start()]
    sides = [_side(name) for name in dict.fromkeys(map(_name, turns))]
    if sides == ["user", "assistant"]:
        return len(above) <= max(3 * TITLE_CHARS, len(text) / 2)
    if len(above) > 3 * TITLE_CHARS:
        return False
    changes = [after for before, after in pairwise(turns) if _name(before) != _name(after)]
    is_asked = any("?" in text[turn.end() : answer.start()] for turn, answer in pairwise(turns))
    if len(changes) < 3:  # One exchange looks like two sections, so it needs more signs.
        return (sides[0] == "user" or sides[1] == "assistant") and (is_asked or not turns[0]["heading"])
    if "user" in sides:
        return True
    if len(changes) < (len(turns) - 1) * 3 / 4 or not (is_asked or any(sides) or len(turns) >= len(lines) - 1):
        return False
    # In an article, each pair of repeated headings has a heading of its own above it, as the first pair does.
    levels = HEADING.findall(above)[-1:]
    gaps = [
        text[answer.end() : question.start()] for answer, question in zip(changes[::2], changes[1::2], strict=False)
    ]
    return not (levels and all(levels[0] in HEADING.findall(gap) for gap in gaps))


def _is_transcript(text: str, turns: list[Line]) -> bool:
    """Whether the transcript reader knows these speakers, or they are only quoted inside one of its messages."""
    marks = marks_in(text)
    labeled = {mark.start(): meaning_of(mark) for mark in marks}
    if {labeled.get(turn.start()) for turn in turns} >= set(SIDES):
        return True
    above = [mark for mark in marks if mark.start() < turns[0].start()]
    is_quoted = any(
        meaning_of(mark) == "user" or (word_of(mark) in PLAINLY_LABELS and mark["colon"] and not mark["open"])
        for mark in above
    )
    return is_quoted or with_user_labeled(text, marks) is not text


def _from_turns(text: str, turns: list[Line], lines: list[Line]) -> Draft:
    first, second = dict.fromkeys(map(_name, turns))
    is_answer_first = _side(first) != _side(second) and (_side(first) == "assistant" or _side(second) == "user")
    roles = {first: "assistant", second: "user"} if is_answer_first else {first: "user", second: "assistant"}
    roles |= {name: role for name, role in LOOSE.items() if role == "system"}
    systems = [line for line in lines if _name(line) in roles and line.start() < turns[0].start()]
    marks = sorted([*systems, *turns, *dividers_in(text)], key=re.Match.start)
    draft = start_chat(marks[0]["after"]) if marks[0].re is not SPEAKER else Draft()
    _add_preamble(text[: marks[0].start()], marks[0], is_answer_first, draft)
    if _side(first) == _side(second):
        draft.guess("first_speaker")
    elif not (_side(first) and _side(second)):
        draft.guess("other_speaker")
    for mark, end in zip(marks, [*(mark.start() for mark in marks[1:]), len(text)], strict=True):
        role = known_role(roles[_name(mark)]) if mark.re is SPEAKER else None
        if role is None and mark is not marks[0]:
            start_chat(mark["after"], draft)
        draft.say_if_any(role or "user", without_rule(text[mark.end() : end]).strip())
    return draft


def _add_preamble(above: str, first: Line, is_answered: bool, draft: Draft) -> None:
    """Exporters open with a title, a date and a table of contents, none of which a model was given."""
    if above.lstrip().startswith(("#", "---", "**")):
        titles = (line for line in above.splitlines() if HEADING.match(line))
        draft.title = next(titles, "").lstrip("# ")
        draft.skip("title")
    else:
        add_text_above(above.strip(), first, draft, is_answered=is_answered)


def _turn_sections(text: str) -> list[Line]:
    sections = not_too_many(outside_code(TURN_HEADING.finditer(text), text))
    above = text[: sections[0].start()] if sections else ""
    # The table of contents repeats each question, so its links do not make this an article.
    prose = "".join(line for line in above.splitlines() if "](#" not in line)
    if not sections or len(prose) > 3 * TITLE_CHARS or any(meaning_of(mark) == "user" for mark in marks_in(above)):
        return []
    return sections


def _from_sections(text: str, sections: list[Line]) -> Draft:
    draft = Draft()
    _add_preamble(text[: sections[0].start()], sections[0], False, draft)
    draft.guess("quoted_questions")
    for section, end in zip(sections, [*(section.start() for section in sections[1:]), len(text)], strict=True):
        draft.say("user", QUOTE_MARK.sub("", section["quote"]).strip())
        answer = LINK_TO_TOP.sub("", text[section.end() : end].rstrip())
        draft.say_if_any("assistant", without_rule(answer).strip())
    return draft
