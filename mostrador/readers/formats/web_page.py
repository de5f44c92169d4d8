"""Text copied from the ChatGPT, Claude or Gemini page, which carries labels meant for screen readers."""

import re
from collections import Counter

from mostrador.readers.draft import Draft
from mostrador.readers.transcripts.code_blocks import outside_code
from mostrador.readers.transcripts.labels import not_too_many, opens_as_transcript
from mostrador.readers.transcripts.page_noise import NOISE, has_noise, without_noise
from mostrador.scenario import Role

Label = re.Match[str]
USER = "You[ \xa0]said|T(?:ú|u\u0301)[ \xa0]dijiste|Dijiste|Has[ \xa0]dicho"
ASSISTANT = (
    "(?:ChatGPT|Claude|Gemini|Copilot)[ \xa0](?:said|responded|dijo|respondi(?:ó|o\u0301)|ha dicho|ha respondido)"
)
VERBS = ("said", "respond", "dij", "dicho", "chatgpt")  # Text with none of these is rejected at once.
ANYWHERE = re.compile(rf"(?:(?P<user>{USER})|{ASSISTANT})(?P<colon>:)?")
ON_A_LINE = rf"""(?im)^(?=.)[ \t#*\xa0]*+(?:(?P<user>{USER})|{ASSISTANT}|ChatGPT Plus(?=[ \t]*+$)%s)(?!\w)"""
LABEL_END = r"(?P<colon>[ ]?:)?\*{0,2}"
CUSTOM_ASSISTANT = re.compile(r"^(?=.)(\w[^\n:]{0,50} (?:said|dijo)):[ \t]*+$", re.MULTILINE)
TOOL_NOTE = re.compile(
    r"^([A-ZÁÉÍÓÚ][^\W\d_]++,? [\w ,'’-]{3,200}+)\n\s*\1\n", re.MULTILINE
)  # The page has each twice.
PREVIEW_CHARS = 400


def read(text: str, name: str) -> list[Draft]:
    lowered = text.lower()
    if not any(verb in lowered for verb in VERBS):
        return []
    labels, run_together = _on_lines(text), False
    glued = _run_together(text)
    if len(glued) > (2 * len(labels) if len(set(map(_role, labels))) == 2 else len(labels)):
        labels, run_together = glued, True
    if not labels or opens_as_transcript(text[: labels[0].start()]):
        return []
    words = " ".join(label[0] for label in labels[:20]).lower()
    claude = "claude" in words
    previews = claude or "gemini" in words or "copilot" in words or all(_role(label) == "user" for label in labels)
    draft = Draft()
    draft.skip("system_prompt")
    _add_text_above(text[: labels[0].start()], _role(labels[0]), claude, draft)
    for label, end in zip(labels, [*(label.start() for label in labels[1:]), len(text)], strict=True):
        body = text[label.end() : end]
        if claude and not label["user"]:
            body = TOOL_NOTE.sub("", body)
        if previews:
            body = _without_glued_preview(body.strip()) if run_together else _without_preview(body)
        draft.say_if_any(_role(label), without_noise(body, times=claude))
    return [draft]


def _role(label: Label) -> Role:
    return "user" if label["user"] else "assistant"


def _on_lines(text: str) -> list[Label]:
    """The labels that start a line. An answer's own "You said: ..." is not one."""
    custom = ""
    if not re.search(ASSISTANT, text):  # A custom GPT speaks under its own name.
        names = Counter(
            line[1] for line in not_too_many(CUSTOM_ASSISTANT.finditer(text)) if not ANYWHERE.match(line[0])
        )
        custom = "".join(f"|{re.escape(name)}" for name, _ in names.most_common(1))
    found = not_too_many(outside_code(re.finditer(ON_A_LINE % custom + LABEL_END, text), text))
    sure = {label.start() for label in found if _is_sure(text[label.end() : label.end() + 4 * PREVIEW_CHARS])}
    sure_sides = {_role(label) for label in found if label.start() in sure}
    claude = any("claude" in label[0].lower() for label in found)
    labels: list[Label] = []
    for label in found:
        takes_turn = not labels or _role(labels[-1]) != _role(label)
        may_be = _role(label) not in sure_sides or (claude and label["colon"])
        if label.start() in sure or (takes_turn and may_be):
            labels.append(label)
    if not labels:
        return []
    if len({_role(label) for label in labels}) == 2:
        at_top = not text[: labels[0].start()].strip()
        return labels if sure or at_top or all(label["colon"] for label in labels) else []
    # "The minister said:" alone on a line is prose.
    return labels if labels[0].start() in sure and (labels[0]["user"] or not custom) else []


def _is_sure(after: str) -> bool:
    """Whether a label is certain: the rest of its line is empty, or is a preview of the message below."""
    return not after.partition("\n")[0].strip() or _without_preview(after) != after


def _run_together(text: str) -> list[Label]:
    """The labels of a paste that lost its line breaks."""
    if text.count("\n") > 2 * len(not_too_many(ANYWHERE.finditer(text))):
        return []
    found = list(outside_code(ANYWHERE.finditer(text), text))
    gemini = any("Gemini" in label[0] for label in found)  # Only Gemini's labels have no colon.
    labels: list[Label] = []
    for label in found:
        if (label["colon"] or gemini) and (not labels or _role(labels[-1]) != _role(label)):
            labels.append(label)
    if len({_role(label) for label in labels}) < 2:
        return []
    above = text[: labels[0].start()].strip()
    return labels if not above or NOISE.match(above) or len(labels) > 2 else []


def _letters(text: str) -> str:
    """Only the letters and digits, for comparing a message with its preview, which loses Markdown and spacing."""
    return re.sub(r"[\W_]", "", text).lower() or "".join(text.split())


def _without_preview(body: str) -> str:
    line, _, rest = body.partition("\n")
    preview, start = _letters(line[:PREVIEW_CHARS])[:60], rest[: 3 * PREVIEW_CHARS]
    if not preview:
        return body
    # A note about the model's thinking can stand between the preview and the message.
    starts = [start.split("\n", skipped)[-1] for skipped in range(8)]
    return rest if any(_letters(lines[: PREVIEW_CHARS // 2]).startswith(preview) for lines in starts) else body


def _without_glued_preview(body: str) -> str:
    for length in range(min(PREVIEW_CHARS, len(body) - 1), 1, -1):
        if body[length] == body[0] and body.startswith(body[:length].rstrip("…. ") or body, length):
            return body[length:]
    return body


def _add_text_above(above: str, first: Role, claude: bool, draft: Draft) -> None:
    """Add the text above the first label. It is the page's menus, or the end of a message that lost its label."""
    text = without_noise(above, times=claude, keep_one=False)
    if text and first == "assistant":
        draft.say("user", _without_preview(text).strip() if claude else text)
    elif len(text) > PREVIEW_CHARS and not has_noise(above):
        draft.say("assistant", text)
    elif text:
        draft.skip("title")
