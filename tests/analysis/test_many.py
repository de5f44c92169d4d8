import json
import statistics

import pytest

from mostrador import Document, InputError, Scenario, Settings
from mostrador.analysis.many import Compared, Tally
from mostrador.analysis.totals import add_up
from mostrador.base import interruption
from mostrador.base.translation import Translator
from mostrador.readers import open_source
from mostrador.scenario import Prices
from mostrador.views.findings import many
from tests.making import recount, small_talk

RULE = ["Never use lists.", "Fine."]
TALKS = [small_talk(1), [*RULE, *small_talk(2)], [*RULE, *small_talk(12)], small_talk(7), small_talk(3)]
SMALL = Settings(window=400, reply=50)


def messages(texts):
    return [{"role": ("user", "assistant")[index % 2], "content": text.strip()} for index, text in enumerate(texts)]


def lines(talks, **fields):
    return "\n".join(json.dumps({"messages": messages(texts), **fields}) for texts in talks)


def tallied(text, *settings, shared=None):
    source, tally = open_source(text), Tally([Compared(each) for each in settings], shared)
    for listed in source.listing:
        tally.add(source, listed)
    return tally


def truncated(texts, room):
    """For each turn, its prompt and whether it dropped anything: whole turns go, oldest first, until the rest fits."""
    said = messages(texts)
    for end in range(1, len(said), 2):
        start = next(start for start in range(0, end, 2) if recount(said[start:end]) <= room)
        yield recount(said[start:end]), start > 0


def test_the_table_agrees_with_truncating_by_hand():
    turns = [list(truncated(texts, 350)) for texts in TALKS]
    prompts = [prompt for talk in turns for prompt, _ in talk]
    losses = [[lost for _, lost in talk].index(True) + 1 for talk in turns if talk[-1][1]]
    answers = sum(recount([answer]) - 7 for texts in TALKS for answer in messages(texts)[1::2])
    priced = SMALL.but(cache=False, prices=Prices(input=2, output=10, cache_read=0, cache_write=0))
    totals = add_up(tallied(lines(TALKS), priced))
    (setup,) = totals.setups
    assert (totals.conversations, len(losses), setup.losing_share) == (5, 2, 0.4)
    assert setup.median_prompt == statistics.median(prompts)
    assert setup.p95_prompt == pytest.approx(statistics.quantiles(prompts, n=20, method="inclusive")[-1])
    assert setup.median_first_loss == statistics.median_low(losses)
    assert (setup.instructions_kept, setup.instructions) == (1, 2)
    assert setup.cost_per_1000 == pytest.approx((2 * sum(prompts) + 10 * answers) / 1e6 / 5 * 1000)
    assert totals.worst.number == 3


def test_memory_carries_nothing_from_one_conversation_to_the_next():
    talks = [["Remember that I live in Lima.", "Noted."], ["Where do I live?", "No idea."]]
    tally = tallied(lines(talks), SMALL.but(memory=True))
    assert list(tally.prompts[0]) == [recount(messages(texts)[:1]) for texts in talks]


def test_each_setup_has_its_own_window_and_tokenizer():
    tally = tallied(lines(TALKS), SMALL, Settings(window=128_000, tokenizer="r50k_base"))
    assert [setup.losing for setup in add_up(tally).setups] == [2, 0]
    assert max(tally.prompts[1]) == recount(messages(TALKS[2])[:-1], "r50k_base")


def test_a_shared_system_prompt_and_document_reach_every_conversation():
    shared = Scenario(system="Be kind.", documents=[Document(text="Glacier ice is blue.")])
    tally = tallied(lines([small_talk(1), small_talk(1, first=2)]), SMALL, SMALL.but(retrieval=True), shared=shared)
    plain = recount([{"role": "system", "content": "Be kind."}, *messages(small_talk(1))[:1]])
    assert list(tally.prompts[0]) == [plain, plain] and min(tally.prompts[1]) > plain + 5


def test_what_cannot_be_read_is_named_and_is_in_no_figure():
    tally = tallied("\n".join([lines(TALKS[:1]), '{"messages": [', lines(TALKS[2:3]), '{"other": 1}']), SMALL)
    totals = add_up(tally)
    assert [place.number for place, _ in tally.skipped] == [2, 4]
    assert (totals.conversations, totals.setups[0].losing_share, totals.worst.number) == (2, 0.5, 3)


def test_a_turn_that_is_never_sent_is_a_loss_and_no_prompt():
    (setup,) = add_up(tallied(lines([["word " * 500], ["word " * 600]]), SMALL)).setups
    assert (setup.losing, setup.refused_turns, setup.median_prompt, setup.p95_prompt) == (2, 2, None, None)


def test_a_conversation_without_a_price_is_left_out_of_every_cost():
    priced = lines(TALKS[:1], model="gpt-4o")
    totals = add_up(tallied(f"{priced}\n{lines(TALKS[1:2], model='home-made-7b')}", SMALL, SMALL.but(model="gpt-4o")))
    (alone,) = add_up(tallied(priced, SMALL)).setups
    assert [each.cost_per_1000 for each in totals.setups] == [alone.cost_per_1000] * 2 and totals.unpriced == 1


def test_a_setup_that_refuses_more_turns_is_given_no_cost():
    cuts, refuses = add_up(tallied(lines(TALKS), SMALL, SMALL.but(strategy="reject"))).setups
    assert refuses.refused_turns > cuts.refused_turns and cuts.cost_per_1000 > 0
    assert (refuses.refuses_more, refuses.cost_per_1000) == (True, None)


def test_interrupted_work_goes_on_to_the_same_figures(monkeypatch):
    monkeypatch.setattr(interruption, "SECONDS_BETWEEN_CHECKS", 0)
    source, tally, checks = open_source(lines(TALKS)), Tally([Compared(SMALL)]), list(range(12))
    with pytest.raises(IndexError), interruption.checking(checks.pop):
        for listed in source.listing:
            tally.add(source, listed)
    assert 0 < tally.seen < len(TALKS)
    for listed in source.listing[tally.seen :]:
        tally.add(source, listed)
    assert add_up(tally) == add_up(tallied(lines(TALKS), SMALL))


def test_with_nothing_to_replay_there_is_a_reason_and_no_table():
    with pytest.raises(InputError, match="messages"):
        add_up(Tally([Compared(SMALL)]))


@pytest.mark.parametrize(
    ("windows", "finding"),
    [
        ((9000, 9000), "Nothing is lost in 5 conversations: every turn fits whole."),
        ((400, 400), "With every setup, 2 of 5 conversations lose something."),
        ((400, 9000), "Of 5 conversations, 0 lose something with “B”, against 2 with “A”."),
    ],
)
def test_the_finding_follows_the_figures(windows, finding):
    totals = add_up(tallied(lines(TALKS), *(SMALL.but(window=window) for window in windows)))
    assert many.finding(totals, ["A", "B"], Translator()) == finding


@pytest.mark.parametrize(("kept", "has_winner"), [(55, False), (56, True)])
def test_a_small_lead_in_instructions_names_no_winner(kept, has_winner):
    totals = add_up(tallied(lines(TALKS), SMALL, SMALL))
    setups = [
        setup._replace(instructions=100, instructions_kept=n)
        for setup, n in zip(totals.setups, (50, kept), strict=True)
    ]
    finding = many.finding(totals._replace(setups=setups), ["A", "B"], Translator())
    assert ("the most instructions are kept by “B”" in finding) == has_winner


def test_a_log_of_every_request_is_noticed():
    asked = ["One?", "Yes.", "Two?", "No.", "Three?"]
    assert tallied(lines([asked[:1], asked[:3], ["Other?"], asked]), SMALL).continued == 2
