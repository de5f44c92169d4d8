"""What the clause model is shown of a text. Training and reading both use these functions.

Changing one changes what the weights mean, so run `make train` afterwards.
"""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from mostrador.language.text import normalize

# A quotation counts as one word. It is never split, and what someone else said is not taken for the user's own.
QUOTED = re.compile(r""""[^"\n]{1,1500}"|“[^”\n]{1,1500}”|«[^»\n]{1,1500}»|`[^`\n]{1,300}`""")
_WORD = re.compile(rf"(?:{QUOTED.pattern})\S*|\S+")
_QUOTATION = re.compile(r'["“«`](.*)["”»`](\W*)', re.DOTALL)
_PUNCTUATED = re.compile(r"(\W*)(.*?)(\W*)", re.DOTALL)
_LONGEST_WORD = 30


class Word(NamedTuple):
    start: int
    end: int
    bare: str  # In lower case, without accents or apostrophes, and with any number as "0".
    before: str  # The punctuation mark that opens it.
    after: str  # The one that closes it.
    capital: bool


def words_in(text: str, start: int, end: int) -> list[Word]:
    return [Word._make(match.span() + _parts(match[0])) for match in _WORD.finditer(text, start, end)]


def bare(words: Sequence[Word]) -> str:
    return " ".join([word.bare for word in words])


def _parts(written: str) -> tuple[str, str, str, bool]:
    if written.isascii() and written.isalpha():  # Most words are, and the rest of this function is slow.
        return written.lower()[:_LONGEST_WORD], "", "", written[0].isupper()
    if quotation := _QUOTATION.fullmatch(written):
        return "<quote>" if quotation[1].count(" ") < 6 else "<passage>", "", quotation[2][-1:], False
    if len(written) > _LONGEST_WORD:
        return "<long>", "", written[-1].strip("/") if not written[-1].isalnum() else "", False
    before, letters, after = _PUNCTUATED.fullmatch(written).groups()  # type: ignore[union-attr]
    folded = re.sub(r"\d[\d.,:]*", "0", normalize(letters).replace("'", ""))
    return folded or before[:1], before[:1], after[-1:], letters[:1].isupper()


def beside_gap(left: str, right: str, mark: str = "") -> tuple[list[str], list[str]]:
    """The features of a gap that depend on only its left word, and those that depend on only its right word."""
    return [f"L {mark}|{left}", f"left {left}"], [f"R {mark}|{right}", f"right {right}", f"ending {mark}|{right[-2:]}"]


def gap_features(words: Sequence[Word], index: int) -> list[str]:
    """The evidence that a clause starts at the word with this index."""
    around = (words[at].bare if 0 <= at < len(words) else "^" if at < 0 else "$" for at in range(index - 2, index + 3))
    left2, left, right, right2, right3 = around
    mark = words[index - 1].after + words[index].before
    # How many words away the nearest punctuation is on each side, up to four.
    since = next((n for n in (1, 2, 3) if index <= n or words[index - n - 1].after or words[index - n].before), 4)
    until = next((n for n in (1, 2, 3) if index + n >= len(words) or words[index + n - 1].after), 4)
    return [
        *chain(*beside_gap(left, right, mark)),
        f"shape {mark}{int(words[index - 1].capital)}{int(words[index].capital)}",
        f"LL {mark}|{left2}",
        f"RR {mark}|{right2}",
        f"RRR {mark}|{right3}",
        f"L2 {left2} {left}",
        f"LR {left} {right}",
        f"R2 {right} {right2}",
        f"R3 {right2} {right3}",
        f"L ending {left}|{right[-2:]}",
        f"R ending {right}|{right2[-2:]}",
        f"lengths {mark}|{since}|{until}",
        f"R length {right}|{until}",
        f"L length {left}|{min(since, 3)}",
        f"marks {words[index - 2].after if index > 1 else '^'}|{mark}|{words[index].after}",
    ]


def word_features(clause: Sequence[Word], previous: Sequence[Word]) -> list[str]:
    """A clause's words and pairs of words, its shape, and how the clause before it leads in."""
    said = [word.bare for word in clause]
    features = [f"w {word}" for word in said]
    features += [f"p {one} {other}" for one, other in zip(["^", *said], [*said, "$"], strict=True)]
    features += [
        f"opens {' '.join(said[:2])}",
        f"first ending {said[0][-2:]}",
        f"first {said[0]}|{clause[-1].after == '?'}",
        f"size {min(len(said), 6)}",
    ]
    features.append(f"closes {clause[-1].after}")
    if clause[0].before == "¿":
        features.append("asks")
    if any(word.capital and word.bare not in ("i", "im", "ive") for word in clause[1:]):
        features.append("has a name")
    if previous:
        features.append(f"after mark {previous[-1].after}")
        features += [f"after {word.bare}" for word in previous[-3:]]
    return features


def letter_features(word: str) -> list[str]:
    """Runs of letters within one word. They carry over to its other forms and its misspellings."""
    padded = f" {word} "
    return [f"c{padded[at : at + size]}" for size in (2, 3, 4, 5) for at in range(len(padded) - size + 1)]
