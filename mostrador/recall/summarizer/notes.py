"""Notes: the sentences that a summary is made of, each in four states of wear."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from mostrador.base.translation import Language, Translator
from mostrador.counting.layers import Piece
from mostrador.language.sentences import kind_of, sentences
from mostrador.language.text import STOP, content_words, normalize, shorten
from mostrador.recall.summarizer import wear

WHOLE, PLAIN, VAGUE, TOPIC = range(4)
# What a summary gives up last comes last.
PRIORITY = ("tool", "answer", "statement", "request", "question", "personal", "instruction")
_PER_MESSAGE = 12
_SHORTEST_ANSWER_CHARS = 20  # Shorter than this, it is "Sure!" or "Good question."


@dataclass(eq=False)
class Note:
    said: str
    kind: str
    place: int  # The piece that said it, or -1 for a sentence of someone else's summary.
    language: Language
    _gists: dict[int, str] = field(default_factory=dict)
    _forms: dict[int, str] = field(default_factory=dict)

    def gist(self, level: int) -> str:
        """What is left of the words that were said."""
        if level not in self._gists:
            if level == WHOLE:
                left = wear.plain(self.said)
            elif level == PLAIN:
                left = wear.without_qualifiers(self.gist(WHOLE), self.language)
            elif level == VAGUE:
                left = wear.without_figures(self.gist(PLAIN), self.language)
            else:
                left = wear.topic(self.gist(PLAIN), self.language)
            self._gists[level] = left or shorten(self.said, 40)
        return self._gists[level]

    def form(self, level: int) -> str:
        """The note as a sentence or, at `TOPIC`, as a noun phrase."""
        if level not in self._forms:
            text = self.gist(level)
            if level < TOPIC and self.place >= 0:
                text = Translator(self.language)(f"summary.{self.kind}", text=_lowered(text, self.kind))
            self._forms[level] = text if level == TOPIC or text.endswith(tuple("?…。？！")) else f"{text}."
        return self._forms[level]


def _lowered(text: str, kind: str) -> str:
    """Without the capital that only opened the sentence. A name and "I" keep theirs."""
    word = re.match(r"¿?([^\W\d_]+)", text)
    if not word or word[1] == "I" or word[1][1:] != word[1][1:].lower():
        return text
    common = normalize(word[1]) in STOP or kind in ("instruction", "request", "personal")
    return word[0].lower() + text[word.end() :] if common else text


def take_notes(pieces: Iterable[Piece], language: Language) -> Iterator[Note]:
    """A user's instructions and statements about themselves, and the weightiest other sentence of each message."""
    for piece in pieces:
        message = piece.message
        if message.calls:
            yield Note(", ".join(dict.fromkeys(call.name for call in message.calls)), "tool", piece.position, language)
        if piece.layer not in ("history", "system") or not (found := sentences(_prose(message.text))):
            continue
        if message.role == "assistant":
            chosen = [("answer", sentence) for sentence in found[:4] if len(sentence) > _SHORTEST_ANSWER_CHARS][:1]
        else:
            kinds: list[tuple[str, str]] = [(kind_of(sentence), sentence) for sentence in found]
            standing = list(islice((k for k in kinds if k[0] in ("instruction", "personal")), _PER_MESSAGE))
            others = [k for k in kinds if k[0] not in ("instruction", "personal")]
            asked = [k for k in others if k[0] != "statement"][-1:]
            told = sorted((k for k in others if k[0] == "statement"), key=lambda k: -_weight(k[1]))[:1]
            chosen = sorted(
                standing + asked + [k for k in told if _weight(k[1]) > 2 or not asked + standing],
                key=kinds.index,
            )
        for kind, sentence in chosen:
            yield Note(sentence, kind, piece.position, language)


def _weight(sentence: str) -> int:
    return min(len(content_words(sentence[:300])), 8) + 2 * any(map(str.isdigit, sentence[:300]))


def _prose(text: str) -> str:
    """The text outside code blocks, unless that is all there is."""
    return "\n".join(text.split("```")[::2]).strip() or text
