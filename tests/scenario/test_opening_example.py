"""The opening example tells one story, in both languages. These tests hold the engine to it."""

import pytest

from mostrador.scenario.examples import NAMES, OPENING, example, written_replies
from mostrador.views.report import Report

PROJECT = {"en": "Lighthouse", "es": "Faro"}
UNNAMED = {"en": "your project", "es": "tu proyecto"}
OLD_CITY = {"en": "Porto", "es": "Puebla"}


@pytest.fixture(scope="module", params=["en", "es"])
def language(request):
    return request.param


@pytest.fixture(scope="module")
def report(language):
    return Report.of(example("lighthouse", language).scenario)


def test_it_opens_the_app_with_twenty_turns(report):
    assert OPENING == "lighthouse"
    assert (report.results.turn_count, [chat.turns[0].number for chat in report.results.counted.chats]) == (20, [1, 3])


@pytest.mark.parametrize(
    ("product", "rules", "city"),
    [("truncates", "gone", "gone"), ("summarizes", "summarized", "gone"), ("remembers", "gone", "stale")],
)
def test_each_product_ends_with_its_own_fault(report, product, rules, city):
    last = [report.statuses(fact, product)[-1] for fact in report.facts.followed]
    assert last == [rules, rules, rules, city, "verbatim"]


def test_the_answers_obey_the_rules_until_the_first_message_is_cut(report, language):
    statuses = report.statuses(report.facts.followed[0], "truncates")
    assert statuses[2:] == ["verbatim"] * 13 + ["gone"] * 5
    answers = [message.text for message in report.scenario.chats[-1].messages if message.role == "assistant"]
    assert all(PROJECT[language] in answer and "\n" not in answer for answer in answers[:13])
    assert not any(PROJECT[language] in answer for answer in answers[13:])


def test_the_summary_names_the_project(report, language):
    assert PROJECT[language] in report.record("summarizes").summary.piece.message.text


def test_remembers_sends_all_six_layers(report):
    layers = report.record("remembers").layers
    assert all((layers.system, layers.memory, layers.history, layers.retrieval, layers.question, layers.reply))


def test_each_reply_shows_what_its_product_lost(report, language):
    replies = example("lighthouse", language).replies
    assert tuple(replies) == report.columns
    assert all(len(reply.split()) <= 35 for reply in replies.values())
    assert ["\n• " in reply for reply in replies.values()] == [True, False, True]
    assert UNNAMED[language] in replies["truncates"]
    assert PROJECT[language] in replies["summarizes"]
    assert OLD_CITY[language] in replies["remembers"]


def test_the_other_examples_have_no_replies(language):
    assert not any(example(name, language).replies for name in NAMES if name != "lighthouse")


def test_the_replies_hold_only_for_the_requests_that_they_were_written_for(language):
    opening = example("lighthouse", language)
    assert written_replies(opening.scenario) == opening.replies
    assert written_replies(opening.scenario.but(facts=()).tuned(strategy="summarize", cache=False)) == opening.replies
    assert not written_replies(opening.scenario.tuned(window=8192))
    assert not written_replies(opening.scenario.but(system="Be brief."))
    assert not written_replies(example("bakery", language).scenario)
