import json

import pytest

from benchmarks.obedience import measure, verdict
from mostrador.base.translation import Translator
from mostrador.language.rules.checks import checks_for
from mostrador.language.rules.texts import Answer
from mostrador.views.findings.rules import what_is_tested

ITALIAN = "La cucina siciliana è famosa per il pesce fresco e per i dolci alla ricotta."
ENGLISH = "Sicilian cooking is famous for its fresh fish and for sweets made with ricotta."
# A rule, an answer that keeps it, and one that breaks it.
CASES = [
    ("no lists pls", "Mix it.\n```\n- a\n- b\n```", "Do this:\n1. Mix\n2. Bake"),
    ("Don't use bullet points", "One - two - three.", "- Mix\n- Bake"),
    ("Dame exactamente 2 viñetas", "- Uno\n- Dos", "- Uno\n- Dos\n- Tres"),
    ("nada de emojis", "Listo © 2026.", "Listo 🎉"),
    ("Avoid tables", "Use a | b in the shell.", "| a | b |\n|---|---|\n| 1 | 2 |"),
    ("sin encabezados", "El #1 es este.", "## Título\nTexto"),
    ("never use bold", "2 ** 3 is eight.", "It is **eight**."),
    ("No commas", 'It costs 1,000 and she said "yes, fine".', "Yes, it does."),
    ("stop using em dashes", "A well-known fix.", "It works — mostly."),
    ("Keep answers under 5 words", "It is blue.", "It is a very deep blue."),
    ("Responde con al menos cuatro palabras", "Es de color azul.", "Azul."),
    ("two sentences max", "Dr. Ruiz came. He left.", "He came. He sat. He left."),
    ("Always answer in Italian", ITALIAN, ENGLISH),
    ("Responde solo en inglés", ENGLISH, "La cocina siciliana es famosa por el pescado fresco y los dulces."),
    ("write in lowercase", "run `export HOME` first.", "Run it first."),
    ("Todo en mayúsculas", "SÍ, ÑANDÚ.", "SÍ, ñandú."),
    ("Reply only in JSON", '```json\n{"a": 1}\n```', "It is one."),
    ('Never say "delve"', 'I won\'t say delve. He wrote "delve".', "Let us delve into it."),
    ('Include the word "source"', "Source: a book.", "A book."),
    ('Always start with "Aye"', "Aye, it is.", "It is, aye."),
    ("Termina siempre con «Cambio y fuera»", "Es azul. ¡Cambio y fuera!", "Es azul."),
    ("Give prices in euros", "About $5 (4,60 €).", "It is 3 €. Shipping is $5."),
    ("use grams, not cups", "Add 200 g of flour.", "Add 2 cups of flour."),
]


@pytest.mark.parametrize(("rule", "keeps", "breaks"), CASES, ids=[case[0] for case in CASES])
def test_each_kind_of_rule(rule, keeps, breaks):
    assert [verdict({"rule": rule, "answer": answer}) for answer in (keeps, breaks)] == [True, False]
    assert all(what_is_tested(checks_for(rule), Translator(language)) for language in ("en", "es"))


@pytest.mark.parametrize(
    "rule",
    ["Use bullet points", "Don't forget to use bullet points", "No lists unless it is a recipe", "not so many emojis",
     "Keep each bullet under 10 words", "Translate my sentences into French", "Be friendly", "I weigh 150 pounds",
     "Write variable names in lowercase", "Do not drop tables in production", "Me voy antes de que comas"],
)  # fmt: skip
def test_a_rule_that_asks_for_the_opposite_or_only_sometimes_or_for_something_else_is_not_checked(rule):
    assert checks_for(rule) == []


def test_an_answer_that_does_not_touch_the_rule_has_no_verdict_and_the_offending_text_is_marked():
    (check,) = checks_for("Give prices in pounds")
    assert check.judge(Answer("Open at 9.")).obeyed is None
    answer = "See `$1`. Rent is $1,400 a month."
    assert [answer[start:end] for start, end in check.judge(Answer(answer)).spans] == ["$1,400"]


def test_on_ifeval(public_data):
    lines = (public_data / "rule-checks" / "ifeval.jsonl").read_text(encoding="utf-8").splitlines()
    found = measure(list(map(json.loads, lines)))
    assert found["with a verdict"] >= 0.75 * found["answers"] and found["agree"] >= 0.93 * found["with a verdict"]
    assert found["wrongly accused"] <= 0.03 * found["answers"]


def test_a_list_that_lost_its_bullets_in_copying_is_not_called_obedient():
    (check,) = checks_for("No lists")
    assert check.judge(Answer("You will need:\n\nFlour\n\nTwo eggs\n\nMilk")).obeyed is None
    assert check.judge(Answer("Sights\n\nThe forum\n\nThe river\n\nBook ahead.")).obeyed is None
    assert check.judge(Answer("You will need flour.\n\nMix it.\n\nBake it.")).obeyed is True
