import json
from pathlib import Path

import pytest

from benchmarks.people import measure
from mostrador.language.clauses import ClauseReader
from mostrador.language.statements import Statements
from scripts.train import pairs


def found(*messages):
    return Statements(ClauseReader(), [], enumerate(messages, 1), [])


def sure(*messages):
    return [each.text for each in found(*messages).all if each.sure]


@pytest.mark.parametrize(
    "said",
    ["pls dont use bullet points", "Never touch the billing folder", "From now on, answer in French",
     "I want you to act as my chess coach", "Stop apologizing", "My name is Ingrid", "I work as a welder",
     "When I type next, you show the following card", "no uses emojis porfa", "Actúa como mi profesora de piano",
     "Responde siempre con una tabla", "Soy enfermera", "don't use the word synergy", "Respóndeme corto"],
)  # fmt: skip
def test_a_clause_with_an_explicit_sign_is_sure(said):
    assert sure(f"{said}.") == [said]


@pytest.mark.parametrize(
    "said",
    ["What is the capital of Peru?", "Is the sum always even?", "i have like 6", "I move my knight to f3.",
     "Rewrite this email:\nMy name is Ingrid and I work as a welder. Never call me after six.",
     'She whispered: "Never open that door. I live in the cellar."',
     "Write a poem about rain. Do not use bullet points. Never mention umbrellas.",
     "// always use the cache\nif (x) { never_retry = true; }", "ERROR 10:42:07 [main] never call flush twice",
     "Escribe un cuento corto. Nunca menciones el mar.", "from now on pls", "Remember the list you gave me.",
     "no emojis in this one", "nunca me levanto temprano"],
)  # fmt: skip
def test_questions_moves_pasted_text_code_and_the_terms_of_one_piece_are_not(said):
    assert sure(said) == []


def test_a_rule_is_sure_once_it_is_repeated_or_complained_about_and_not_before():
    rule = "Put the corrections in bold"
    assert sure(f"{rule}.", "Is this right?") == []
    for later in ("You forgot the bold!", f"{rule}. Which medieval trade routes crossed Persia?"):
        statements = found(f"{rule}.", "Is this right?", later)
        assert [turn for turn, made in statements.sure_at.items() if statements.all[0] in made] == [3]
    assert sure(f"{rule}.", "You forgot my question.") == sure(f"{rule}.", f"{rule}.") == []


def test_no_training_pair_in_which_both_hold_is_taken_for_a_correction():
    assert not [
        pair.new.text for pair in pairs() if not pair.replaces and found(pair.old.text, pair.new.text).replacements
    ]


def labelled_by_us(public_data):
    """Our labels hold no text. Each is a message's index, and where the phrase starts and ends in it."""
    chats = (public_data / "people" / "unlabelled.jsonl").read_text(encoding="utf-8").splitlines()
    for line in Path(__file__).with_name("people-labels.jsonl").read_text(encoding="utf-8").splitlines():
        labels = json.loads(line)
        said = json.loads(chats[labels.pop("line")])["user"]
        yield {name: [said[at][start:end] for at, start, end in spans] for name, spans in labels.items()} | {
            "user": said
        }


def labelled_elsewhere(public_data):
    return map(json.loads, (public_data / "people" / "labelled.jsonl").read_text(encoding="utf-8").splitlines())


@pytest.mark.parametrize("chats", [labelled_by_us, labelled_elsewhere])
def test_on_chats_that_people_had(public_data, chats):
    share = {name: held / count for name, (held, count) in measure(chats(public_data)).items()}
    assert share["Followed, and real or borderline"] >= 0.85
    assert share["Chats with nothing, where nothing is followed"] >= 0.9
    assert share["Chats with an instruction, where one is followed"] >= 0.6
    assert share["Chats with no false correction"] >= 0.95
