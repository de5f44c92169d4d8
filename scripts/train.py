"""Trains the clause model on `training/`, and writes its weights into the package. Run it with `make train`."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mostrador.language.features import Word, gap_features, letter_features, word_features, words_in
from mostrador.language.model import FACT_TOPICS, INSTRUCTION_TOPICS, KINDS, OUTPUTS, UNIT

ROOT = Path(__file__).parents[1]
MESSAGES = [file for folder in ("messages", "chats") for file in sorted((ROOT / "training" / folder).glob("*.txt"))]
PAIRS = sorted((ROOT / "training" / "pairs").glob("*.txt"))
OTHER_LANGUAGES = ROOT / "training" / "other-languages.txt"
_TAG = re.compile(r"\{(-|o|[if]:[a-z]+!?)\}")
Arrays = dict[str, Any]
_KINDS = {"-": "filler", "o": "chatter", "i": "instruction", "f": "personal"}


class Example(NamedTuple):
    words: Sequence[Word]
    previous: Sequence[Word]
    kind: str
    topic: str = ""


class Labelled(NamedTuple):
    text: str
    clauses: list[Example]


class Pair(NamedTuple):
    old: Labelled
    new: Labelled
    replaces: bool


def data_digest() -> str:
    """The weights record it, so that a test can tell when they are older than the data."""
    texts = [file.read_text(encoding="utf-8") for file in (*MESSAGES, *PAIRS, OTHER_LANGUAGES)]
    return hashlib.sha256(repr(texts).encode()).hexdigest()[:16]


def labelled(line: str) -> Labelled:
    """A tagged message, as its text and its clauses."""
    _, *parts = _TAG.split(line)
    text, start, clauses = "".join(parts[1::2]), 0, list[Example]()
    words = words_in(text, 0, len(text))
    for tag, written in zip(parts[::2], parts[1::2], strict=True):
        if own := [word for word in words if start <= word.start < start + len(written)]:
            previous = clauses[-1].words if clauses else ()
            clauses.append(Example(own, previous, _KINDS[tag[0]], tag[2:].rstrip("!")))
        start += len(written)
    return Labelled(text, clauses)


def _lines(file: Path) -> list[str]:
    return [line for line in file.read_text(encoding="utf-8").splitlines() if line.strip()]


def pairs() -> Iterator[Pair]:
    for file in PAIRS:
        for line in _lines(file):
            first, arrow, second = re.split(" ([=~])> ", line)
            yield Pair(labelled(first), labelled(second), arrow == "=")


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


def train_gaps(messages: Sequence[Labelled]) -> Arrays:
    samples, starts = list[list[str]](), list[bool]()
    for message in messages:
        words = [word for clause in message.clauses for word in clause.words]
        firsts = {clause.words[0] for clause in message.clauses}
        samples += (gap_features(words, index) for index in range(1, len(words)))
        starts += [word in firsts for word in words[1:]]
    matrix, names = _matrix([[features] for features in samples], scaled=False)
    fitted = _fit(matrix, starts, strength=1)
    weights = _whole(fitted.coef_[0])
    used = np.flatnonzero(weights)
    return {
        "gap_names": _packed([names[index] for index in used]),
        "gap_weights": weights[used],
        "gap_bias": _whole(fitted.intercept_[0]),
    }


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
        "foreign": [each.kind == "foreign" for each in examples],
    }
    weights, bias = np.zeros((len(names), len(OUTPUTS))), np.zeros(len(OUTPUTS))
    for question, labels in questions.items():
        fitted = _fit(matrix, labels, strength=6)
        columns = [OUTPUTS.index(name) for name in ([question] if len(fitted.classes_) == 2 else fitted.classes_)]
        weights[:, columns], bias[columns] = fitted.coef_.T, fitted.intercept_
    return {"clause_names": _packed(names), "clause_weights": _whole(weights), "clause_bias": _whole(bias)}


def main() -> None:
    path = ROOT / "mostrador" / "language" / "weights.npz"
    messages = [labelled(line) for file in MESSAGES for line in _lines(file)]
    messages += (message for pair in pairs() for message in (pair.old, pair.new))
    np.savez_compressed(path, trained_on=data_digest(), **train_gaps(messages), **train_clauses(messages))
    kinds = Counter(clause.kind for message in messages for clause in message.clauses)
    print(f"{len(messages)} messages, {dict(kinds)}; {path.stat().st_size / 1e6:.2f} MB of weights")


if __name__ == "__main__":
    main()
