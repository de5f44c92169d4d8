"""An opened file or paste: the list of its conversations, and any of them as a scenario."""

import datetime
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.base.lazy import lazy
from mostrador.base.notes import Note
from mostrador.readers.draft import Draft
from mostrador.readers.files.archive import archive_contents, is_archive
from mostrador.readers.files.contents import Contents, list_contents, text_contents
from mostrador.readers.files.decoding import check_upload, open_text
from mostrador.readers.files.documents import is_pdf, is_word, read_document
from mostrador.readers.formats import named_lines
from mostrador.readers.formats.not_a_chat import PRINTED
from mostrador.readers.formats.plain import paragraphs
from mostrador.scenario import Chat, Document, Message, Scenario, Toolbox, View, whole_characters

Plain = Literal["message", "paragraphs", "document"]
# Java and some databases write an emoji as its two UTF-16 halves, each in three bytes. That is not valid UTF-8.
SPLIT_EMOJI = re.compile(rb"\xed[\xa0-\xaf][\x80-\xbf]\xed[\xb0-\xbf][\x80-\xbf]")
# What a browser prints on each page: the time and the title, and the address and the page's number.
FOOTER = re.compile(r"^(?:\d[\d/.-]{5,9},? \d\d?:\d\d.*\n)?https?://\S+ +\D{0,8}\d+\D{1,4}\d+$", re.MULTILINE)
_GUESSES_AT_SPEAKERS = {"first_speaker", "other_speaker", "unknown_speaker"}


@dataclass(frozen=True, slots=True)
class Listed:
    number: int  # From 1, in the file's order.
    title: str
    date: datetime.date | None
    turns: int
    problem: InputError | None


@dataclass(frozen=True)
class Reading:
    scenario: Scenario
    format: str  # The locale files name it under `format.<key>`.
    uncounted: tuple[str, ...] = ()  # The locale files name each under `uncounted.<key>`.
    model: str = ""  # The model that a request body names.
    view: View | None = None  # What a scenario file holds beside the scenario: the Tokens text, the turn and so on.
    guesses: tuple[str, ...] = ()  # About the format. The locale files word each, as a sentence, under `guess.<key>`.
    problems: tuple[Note, ...] = ()  # Which lines or fields were left out.
    needs_model: tuple[str, ...] = ()  # The part of `uncounted` that a model's own rules can count after all.


@dataclass(frozen=True)
class Source:
    format: str
    listing: tuple[Listed, ...]
    _name: str = field(repr=False)
    _contents: Contents = field(repr=False, compare=False)

    @lazy
    def possible_speakers(self) -> list[named_lines.Line]:
        """The names among which the user may be, where the text does not say who is who."""
        kept = (each.kept for each in self._contents.conversations if isinstance(each.kept, Draft))
        is_open = self.format == "plain" or any(_GUESSES_AT_SPEAKERS.intersection(draft.guesses) for draft in kept)
        return named_lines.possible_speakers(self._contents.text) if is_open else []

    def read(self, numbers: Sequence[int] | None = None, *, plain: Plain = "message", user: str = "") -> Reading:
        """These conversations as consecutive chats; by default, the first that has messages.

        `plain` is how to read a text with no speakers, and `user` is the name that opens the user's messages in one.
        """
        contents = self._contents
        for number in numbers or ():
            if not 1 <= number <= len(self.listing):
                raise InputError("read.number", number=number, count=len(self.listing))
        if contents.scenario is not None:
            return Reading(contents.scenario, self.format, view=contents.view)
        if user:
            return _reading([named_lines.read_as(contents.text, user)], "named_lines")
        if contents.text and self.format == "plain" and plain == "document":
            document = Document(name=self._name, text=contents.text.strip())
            return Reading(Scenario(documents=(document,)).within_limits(), self.format)
        if contents.text and self.format == "plain" and plain == "paragraphs":
            return _reading([paragraphs(contents.text)], self.format)
        picked = [contents.conversations[number - 1] for number in numbers or [self._first_with_messages()]]
        if sum(conversation.turns for conversation in picked) > limits.MESSAGES:
            raise InputError("error.messages", limit=limits.MESSAGES)
        return _reading([conversation.draft() for conversation in picked], self.format)

    def _first_with_messages(self) -> int:
        numbered = list(enumerate(self._contents.conversations, 1))
        # If no conversation has messages, a broken one is chosen, because its error says more than "no messages".
        useful = [number for number, conversation in numbered if not conversation.is_empty]
        useful += [number for number, conversation in numbered if conversation.problem]
        if not useful:
            raise InputError("read.no_messages")
        return useful[0]


def open_source(data: bytes | str, *, name: str = "", progress: Callable[[float], None] | None = None) -> Source:
    """Find the format and list the conversations. `progress` is told the share read, from 0 to 1."""
    check_upload(data)
    report = _in_steps(progress)
    contents = _contents(data, name, report)
    problems = [conversation.problem for conversation in contents.conversations if conversation.problem]
    if len(problems) == len(contents.conversations):
        raise problems[0] if problems else InputError("read.no_messages")
    report(1)
    listing = tuple(
        Listed(number, conversation.title, conversation.date, conversation.turns, conversation.problem)
        for number, conversation in enumerate(contents.conversations, 1)
    )
    return Source(contents.format, listing, name, contents)


def read(
    data: bytes | str, *, name: str = "", conversation: int | None = None, plain: Plain = "message", user: str = ""
) -> Reading:
    r"""One conversation of a file or paste.

    >>> reading = read("User: Hello\nAssistant: Hi!")
    >>> reading.format, reading.scenario.turn_count
    ('transcript', 1)
    """
    return open_source(data, name=name).read(None if conversation is None else [conversation], plain=plain, user=user)


def _contents(data: bytes | str, name: str, progress: Callable[[float], None]) -> Contents:
    if isinstance(data, str):
        file = io.BytesIO(data.encode("utf-8", "surrogatepass"))
        stream = io.TextIOWrapper(file, encoding="utf-8-sig", errors="surrogatepass", newline=None)
        return list_contents(stream, name, lambda: progress(file.tell() / len(data)))
    if is_pdf(data) or is_word(data):
        return _printed_contents(read_document(name, data).text, name)
    if is_archive(data):
        return archive_contents(data, progress)
    file = io.BytesIO(SPLIT_EMOJI.sub(_whole_emoji, data))
    return list_contents(open_text(file), name, lambda: progress(file.tell() / len(data)))


def _printed_contents(text: str, name: str) -> Contents:
    contents = text_contents(FOOTER.sub("", text), name)
    if contents.format == "plain" and PRINTED.search(text):
        raise InputError("read.printed_chat")
    return contents


def _whole_emoji(halves: re.Match[bytes]) -> bytes:
    return str(whole_characters(halves[0].decode("utf-8", "surrogatepass"))).encode()


def _in_steps(progress: Callable[[float], None] | None) -> Callable[[float], None]:
    """Report progress only when it reaches a higher whole percent, because each report may redraw a page."""
    shown = 0

    def report(share: float) -> None:
        nonlocal shown
        percent = min(int(share * 100), 100)
        if progress and percent > shown:
            shown = percent
            progress(percent / 100)

    return report


def _reading(drafts: list[Draft], format: str) -> Reading:
    chats = [chat for draft in drafts for chat in draft.chats()]
    observed = drafts[0].observed() if len(drafts) == 1 else None
    system, chats = ("", chats) if observed else shared_system(chats)  # A log counts the messages where they are.
    toolboxes = [draft.toolbox for draft in drafts if draft.toolbox.tools] or [Toolbox()]
    tools = {tool.name: tool for toolbox in toolboxes for tool in toolbox.tools}
    toolbox = toolboxes[0] if len(toolboxes) == 1 else toolboxes[0].but(tools=tuple(tools.values()))
    scenario = Scenario(system=system, toolbox=toolbox, chats=tuple(chats), observed=observed)
    if any(draft.thinking_budget for draft in drafts):
        scenario = scenario.tuned(thinking_budget=True)
    uncounted = dict.fromkeys(key for draft in drafts for key in draft.uncounted)
    model = next((draft.model for draft in drafts if draft.model), "")
    guesses = dict.fromkeys(key for draft in drafts for key in draft.guesses)
    problems = tuple(dict.fromkeys(problem for draft in drafts for problem in draft.problems))
    needs_model = tuple(key for key in uncounted if not any(key in draft.skipped for draft in drafts))
    return Reading(
        scenario.within_limits(), format, tuple(uncounted), model, None, tuple(guesses), problems, needs_model
    )


def shared_system(chats: list[Chat]) -> tuple[str, list[Chat]]:
    """The text of the plain system message that opens every chat, if one does, and the chats without it."""
    opening, *others = {chat.messages[0] if chat.messages else None for chat in chats} or {None}
    if others or opening is None or not opening.text.strip() or opening != Message(role="system", text=opening.text):
        return "", chats
    return opening.text, [Chat(date=chat.date, messages=chat.messages[1:]) for chat in chats]
