"""Trains the clause model on `training/`, and writes its weights into the package. Run it with `make train`."""

import hashlib
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mostrador.language.clauses import ClauseReader
from mostrador.language.features import Word, gap_features, letter_features, word_features, words_in
from mostrador.language.model import FACT_TOPICS, INSTRUCTION_TOPICS, KINDS, OUTPUTS, UNIT, ClauseScorer
from mostrador.language.statements import Statement, link_features, statements_in

ROOT = Path(__file__).parents[1]
MESSAGES = sorted((ROOT / "training" / "messages").glob("*.txt"))
CHATS = sorted((ROOT / "training" / "chats").glob("*.txt"))
PAIRS = sorted((ROOT / "training" / "pairs").glob("*.txt"))
OTHER_LANGUAGES = ROOT / "training" / "other-languages.txt"
_TAG = re.compile(r"\{(-|o|[if]:[a-z]+!?)\}")
_PARTS, _UNRELATED = 3, 3
Arrays = dict[str, Any]
_KINDS = {"-": "filler", "o": "chatter", "i": "instruction", "f": "personal"}


class Example(NamedTuple):
    words: Sequence[Word]
    previous: Sequence[Word]
    kind: str
    topic: str = ""
    corrects: bool = False


class Labelled(NamedTuple):
    text: str
    clauses: list[Example]


class Pair(NamedTuple):
    old: Labelled
    new: Labelled
    replaces: bool
    file: str


def data_digest() -> str:
    """The weights record it, so that a test can tell when they are older than the data."""
    texts = [file.read_text(encoding="utf-8") for file in (*MESSAGES, *CHATS, *PAIRS, OTHER_LANGUAGES)]
    return hashlib.sha256(repr(texts).encode()).hexdigest()[:16]


def labelled(line: str) -> Labelled:
    """A tagged message, as its text and its clauses."""
    _, *parts = _TAG.split(line)
    text, start, clauses = "".join(parts[1::2]), 0, list[Example]()
    words = words_in(text, 0, len(text))
    for tag, written in zip(parts[::2], parts[1::2], strict=True):
        if own := [word for word in words if start <= word.start < start + len(written)]:
            previous = clauses[-1].words if clauses else ()
            clauses.append(Example(own, previous, _KINDS[tag[0]], tag[2:].rstrip("!"), tag.endswith("!")))
        start += len(written)
    return Labelled(text, clauses)


def _lines(file: Path) -> list[str]:
    return [line for line in file.read_text(encoding="utf-8").splitlines() if line.strip()]


def pairs() -> Iterator[Pair]:
    for file in PAIRS:
        for line in _lines(file):
            first, arrow, second = re.split(" ([=~])> ", line)
            yield Pair(labelled(first), labelled(second), arrow == "=", file.name)


def chats() -> Iterator[list[Labelled]]:
    for file in CHATS:
        for chat in file.read_text(encoding="utf-8").split("\n\n"):
            yield [labelled(line) for line in chat.splitlines() if line.strip()]


def _matrix(samples: Sequence[Sequence[Sequence[str]]], *, scaled: bool) -> tuple[Any, list[str]]:
    """A row for each sample, whose features come in groups. A feature that was seen only once is left out."""
    from sklearn.feature_extraction import DictVectorizer

    seen = Counter(feature for groups in samples for group in groups for feature in set(group))
    rows = []
    for groups in samples:
        known = [{feature for feature in group if seen[feature] > 1} for group in groups]
        rows.append({feature: len(group) ** -0.5 if scaled else 1 for group in known for feature in group})
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(rows)
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)  # For liblinear.
    return matrix, vectorizer.feature_names_


def _fit(matrix: Any, labels: Sequence[object], *, strength: float) -> Any:
    """Logistic regression on the samples whose label is not None. A lower `strength` keeps the weights smaller."""
    from sklearn.linear_model import LogisticRegression

    labelled = [index for index, label in enumerate(labels) if label is not None]
    answers = [labels[index] for index in labelled]
    solver = "liblinear" if len(set(answers)) == 2 else "lbfgs"  # liblinear is quicker, but takes only two classes.
    fitter = LogisticRegression(
        C=strength, solver=solver, tol=1e-4, max_iter=2000, intercept_scaling=10, random_state=0
    )
    return fitter.fit(matrix[labelled], answers)


def _whole(weights: Any) -> Any:
    return np.rint(np.asarray(weights) * UNIT).astype(np.int16)


def _packed(names: Sequence[str]) -> Any:
    return np.frombuffer("\n".join(names).encode(), dtype=np.uint8)


def _yes_or_no(name: str, samples: Sequence[Sequence[str]], answers: Sequence[bool], strength: float) -> Arrays:
    matrix, names = _matrix([[features] for features in samples], scaled=False)
    fitted = _fit(matrix, answers, strength=strength)
    weights = _whole(fitted.coef_[0])
    used = np.flatnonzero(weights)
    return {
        f"{name}_names": _packed([names[index] for index in used]),
        f"{name}_weights": weights[used],
        f"{name}_bias": _whole(fitted.intercept_[0]),
    }


def train_gaps(messages: Sequence[Labelled]) -> Arrays:
    samples, starts = list[list[str]](), list[bool]()
    for message in messages:
        words = [word for clause in message.clauses for word in clause.words]
        firsts = {clause.words[0] for clause in message.clauses}
        samples += (gap_features(words, index) for index in range(1, len(words)))
        starts += [word in firsts for word in words[1:]]
    return _yes_or_no("gap", samples, starts, strength=1)


def train_clauses(messages: Sequence[Labelled]) -> Arrays:
    examples = [clause for message in messages for clause in message.clauses]
    foreign = [words_in(line, 0, len(line)) for line in _lines(OTHER_LANGUAGES)]
    # Whole and in halves, since a clause is shorter than a message.
    halves = [half for words in foreign for half in (words[: len(words) // 2], words[len(words) // 2 :]) if half]
    examples += [Example(words, (), "foreign") for words in (*foreign, *halves)]
    samples = [
        (word_features(each.words, each.previous), [run for word in each.words for run in letter_features(word.bare)])
        for each in examples
    ]
    matrix, names = _matrix(samples, scaled=True)
    questions: dict[str, list[object]] = {
        "kind": [each.kind if each.kind in KINDS else None for each in examples],
        "instruction": [each.topic if each.topic in INSTRUCTION_TOPICS else None for each in examples],
        "fact": [each.topic if each.topic in FACT_TOPICS else None for each in examples],
        "corrects": [each.corrects if each.kind in KINDS else None for each in examples],
        "foreign": [each.kind == "foreign" for each in examples],
    }
    weights, bias = np.zeros((len(names), len(OUTPUTS))), np.zeros(len(OUTPUTS))
    for question, labels in questions.items():
        fitted = _fit(matrix, labels, strength=6)
        columns = [OUTPUTS.index(name) for name in ([question] if len(fitted.classes_) == 2 else fitted.classes_)]
        weights[:, columns], bias[columns] = fitted.coef_.T, fitted.intercept_
    return {"clause_names": _packed(names), "clause_weights": _whole(weights), "clause_bias": _whole(bias)}


def _statement(message: Labelled, reader: ClauseReader) -> Statement | None:
    """The message's correction or else its first fact, as the reader finds it."""
    stated = sorted((clause for clause in message.clauses if clause.topic), key=lambda clause: not clause.corrects)
    found = reader.read(message.text)
    if not stated or not found:
        return None
    start, end = stated[0].words[0].start, stated[0].words[-1].end
    return Statement(max(found, key=lambda clause: min(clause.end, end) - max(clause.start, start)), 0, found)


def _links_in_pairs(given: Sequence[Pair], reader: ClauseReader) -> Iterator[tuple[Statement, Statement, bool]]:
    chance = random.Random(0)
    read = [(pair, _statement(pair.old, reader), _statement(pair.new, reader)) for pair in given]
    for pair, old, new in read:
        if old and new:
            yield old, new, pair.replaces
            # A chat also has facts on other subjects, which the correction must leave alone.
            unrelated = [other for its, other, _ in read if other and its is not pair and its.file == pair.file]
            yield from ((other, new, False) for other in chance.sample(unrelated, _UNRELATED))


def _links_in_chat(chat: Sequence[Labelled], reader: ClauseReader) -> Iterator[tuple[Statement, Statement, bool]]:
    """Most statements correct nothing. These teach the model how rare a real correction is."""
    earlier: list[Statement] = []
    for message in chat:
        found = [each for each in statements_in(message.text, reader.read(message.text), 0) if each.clause.matters]
        if not any(clause.corrects for clause in message.clauses):
            yield from ((old, new, False) for new in found for old in earlier if old.clause.kind == new.clause.kind)
        earlier += found


def _messages(given: Sequence[Pair], whole: Sequence[list[Labelled]]) -> list[Labelled]:
    single = [labelled(line) for file in MESSAGES for line in _lines(file)]
    return [*single, *(each for pair in given for each in (pair.old, pair.new)), *chain.from_iterable(whole)]


def train_links(given: list[Pair], whole: list[list[Labelled]]) -> Arrays:
    """Each part of the data is read by a clause model that has not seen it, as a user's text will be."""
    links: list[tuple[Statement, Statement, bool]] = []
    for part in range(_PARTS):
        other_pairs = [pair for index, pair in enumerate(given) if index % _PARTS != part]
        other_chats = [chat for index, chat in enumerate(whole) if index % _PARTS != part]
        reader = ClauseReader(ClauseScorer(train_clauses(_messages(other_pairs, other_chats))))
        links += _links_in_pairs(given[part::_PARTS], reader)
        links += (link for chat in whole[part::_PARTS] for link in _links_in_chat(chat, reader))
    samples = [link_features(old, new) for old, new, _ in links]
    return _yes_or_no("link", samples, [replaces for _, _, replaces in links], strength=0.1)


def main() -> None:
    path, given, whole = ROOT / "mostrador" / "language" / "weights.npz", list(pairs()), list(chats())
    messages = _messages(given, whole)
    arrays = train_gaps(messages) | train_clauses(messages)
    np.savez_compressed(path, **arrays)  # The links are trained on clauses as these weights split them.
    np.savez_compressed(path, trained_on=data_digest(), **arrays, **train_links(given, whole))
    kinds = Counter(clause.kind for message in messages for clause in message.clauses)
    print(f"{len(messages)} messages, {dict(kinds)}; {path.stat().st_size / 1e6:.2f} MB of weights")


if __name__ == "__main__":
    main()
