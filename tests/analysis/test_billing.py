from itertools import pairwise, takewhile

import pytest
from genai_prices import Usage, calc_price
from hypothesis import given

from mostrador import Chat, InputError, Message, Scenario, Settings, replay
from mostrador.analysis.billing.bill import charges, total
from mostrador.analysis.billing.models import FEATURED, REAL_WINDOW, find_model, is_estimate, with_model
from mostrador.analysis.billing.prefix import shared_start
from mostrador.analysis.results import Results
from mostrador.counting.families import family_of
from mostrador.engine.products import OWN
from mostrador.scenario import OBSERVED, Document, LoggedRequest, Observed, Prices, ToolCall, View
from mostrador.scenario.examples import example
from mostrador.views.report import Report
from mostrador.views.token_study import measures
from tests.making import chat, random_scenario, seeds, small_talk


def tokens(count):
    return " x" * count


def two_turns(**settings):
    """Prompts of 1,503 and 2,003 tokens, with answers of 96 and 46."""
    talk = chat(tokens(96), tokens(96), tokens(396), tokens(46))
    return charges(replay(Scenario(system=tokens(1396), chats=[talk], settings=Settings(window=8000, **settings))))


def test_openai_worked_out_on_paper():
    # 1,500 shared tokens round down to 11 steps of 128. Writing costs nothing extra.
    first, second = two_turns(prices=Prices(input=2.5, output=10, cache_read=1.25, cache_write=2.5))
    assert (first.cached, second.cached, second.fresh, second.typed, second.resent) == (0, 1408, 595, 396, 1607)
    assert first.with_cache == pytest.approx((1503 * 2.5 + 96 * 10) / 1e6)
    assert second.with_cache == pytest.approx((1408 * 1.25 + 595 * 2.5 + 46 * 10) / 1e6)


def test_breakpoints_worked_out_on_paper():
    # The first request is written at 1.25x. The second reads it up to its last breakpoint, and writes the rest.
    first, second = two_turns(cache_rules="anthropic")
    assert first.with_cache == pytest.approx((1503 * 3.125 + 96 * 10) / 1e6)
    assert second.with_cache == pytest.approx((1500 * 1.25 + 503 * 3.125 + 46 * 10) / 1e6)
    assert second.without_cache == pytest.approx((2003 * 2.5 + 46 * 10) / 1e6)


@pytest.mark.parametrize(
    ("settings", "cached"), [({"pause": 5}, 1500), ({"pause": 6}, 0), ({"cache_minimum": 2048}, 0)]
)
def test_a_long_pause_or_a_short_prefix_misses(settings, cached):
    assert two_turns(cache_rules="anthropic", **settings)[1].cached == cached


@pytest.mark.parametrize("model", [*FEATURED, "claude-sonnet-4-5"])
@pytest.mark.parametrize("size", [500, 300_000])
def test_an_uncached_request_costs_what_genai_prices_says(model, size):
    scenario = Scenario(
        chats=[chat(tokens(size), tokens(40))], settings=Settings(model=model, window=900_000, cache=False)
    )
    (charge,) = charges(replay(scenario))
    usage = Usage(input_tokens=charge.sent, output_tokens=charge.output)
    expected = calc_price(usage, model, provider_id=find_model(model).vendor).total_price
    assert charge.cost(scenario.settings) == pytest.approx(float(expected))
    assert charge.output > 35 and find_model(model).window >= REAL_WINDOW


@given(seeds)
def test_the_cache_changes_no_token_of_any_layer(seed):
    on, off = (replay(random_scenario(seed, cache=cache, cache_minimum=0)) for cache in (True, False))
    assert on.to_json() == off.to_json()
    assert [c.sent for c in charges(on)] == [c.fresh for c in charges(off)] == [c.cached + c.fresh for c in charges(on)]


@pytest.mark.parametrize("rules", ["openai", "anthropic"])
def test_large_steps_and_memory_beside_the_question_keep_the_cache(rules):
    def cached(scenario, **settings):
        return total(charges(replay(scenario.tuned(cache_rules=rules, **settings)))).cached

    long_chat = Scenario(chats=[chat(*small_talk(200))], settings=Settings(window=4096))
    assert cached(long_chat, large_steps=True) > 3 * cached(long_chat) > 0
    remembering = example("bakery", "en").scenario.tuned(window=8000)
    assert cached(remembering) > 1.5 * cached(remembering, placement="history")


def test_the_summarizer_is_billed_for_what_it_reads_and_writes():
    result = replay(Scenario(chats=[chat(*small_talk(32))], settings=Settings(strategy="summarize")))
    (fold,) = [fold for record in result.records for fold in record.packed.folds]
    bill, read = total(charges(result)), sum(piece.tokens for piece in fold.read) + 3
    assert (bill.summarizer_calls, bill.summarizer_tokens) == (1, read + fold.tokens)
    assert bill.without_cache == pytest.approx(((bill.sent + read) * 2.5 + (bill.output + fold.tokens) * 10) / 1e6)


def test_a_model_sets_the_tokenizer_and_window_and_an_unknown_one_names_the_nearest():
    settings = with_model(Settings(), "gpt-4")
    assert (settings.tokenizer, settings.window, is_estimate(settings)) == ("cl100k_base", 8192, False)
    assert is_estimate(with_model(Settings(), "claude-sonnet-5"))
    with pytest.raises(InputError, match="nearest are: gpt-4o-mini"):
        find_model("gtp-4o-mini")


def test_a_long_answer_is_billed_whole():
    (charge,) = charges(replay(Scenario(chats=[chat(tokens(10), tokens(1500))], settings=Settings(reply=256))))
    assert charge.without_cache == pytest.approx((17 * 2.5 + 1500 * 10) / 1e6)


def agent(rounds, result=100, **settings):
    """A question of 2,000 tokens with its framing. Each call takes 19 tokens, 12 of them written by the model."""
    messages = [Message(role="user", text=tokens(1996))]
    for n in range(rounds):
        messages.append(Message(role="assistant", calls=[ToolCall(id=str(n), name="look", arguments=tokens(11))]))
        messages.append(Message(role="tool", name="look", call_id=str(n), text=tokens(result - 7)))
    messages.append(Message(role="assistant", text=tokens(30)))
    return Scenario(chats=[Chat(messages=messages)], settings=Settings(**{"window": 8000} | settings))


def test_every_request_of_a_turn_with_tool_calls_is_billed():
    # Requests of 2,003, 2,122 and 2,241. The later ones read 2,000 and 2,119, rounded down to 1,920 and 2,048.
    results = Results(agent(2))
    (charge,) = results.charges(OWN)
    assert (charge.typed, charge.sent, charge.cached, charge.output) == (1996, 6366, 3968, 54)
    assert charge.with_cache == pytest.approx((3968 * 1.25 + 2398 * 2.5 + 54 * 10) / 1e6)
    assert results.cached_tokens(OWN, results.replay().at(1)) == 2048


def test_the_requests_before_a_turn_outgrew_the_window_are_billed():
    (charge,) = charges(replay(agent(2, window=2200, reply=50)))
    assert (charge.sent, charge.output) == (2003 + 2122, 24)


def test_a_log_is_billed_from_its_own_sizes():
    logged = [LoggedRequest(end=end, prompt_tokens=size) for end, size in ((1, 20_000), (3, 21_000), (5, 23_000))]
    scenario = agent(2, cache_rules="anthropic").but(observed=Observed(agent="An agent", requests=logged))
    (charge,) = charges(replay(scenario.tuned(strategy=OBSERVED)))
    assert (charge.sent, charge.cached, charge.output) == (64_000, 19_997 + 20_997, 54)


@given(seeds)
def test_the_shared_start_is_what_a_message_by_message_comparison_finds(seed):
    result = replay(random_scenario(seed))
    for before, after in pairwise(result.records):
        pairs = zip(list(before.request.pieces()), list(after.request.pieces()), strict=False)
        same = takewhile(lambda pair: pair[0].message == pair[1].message, pairs)
        assert shared_start(before, after).tokens == sum(piece.tokens for _, piece in same)


def test_a_whole_document_stands_before_the_history_and_is_cached():
    document = Document(text="word " * 5000, whole=True)
    scenario = Scenario(chats=[chat(*small_talk(4))], documents=[document], settings=Settings(window=100_000))
    report = Report.of(scenario)
    assert next(report.record().request.pieces()).source == "document"
    assert all(turn.cached > 4800 for turn in report.results.charges("own")[1:])
    assert report.layer_name("retrieval") == "document"


@pytest.mark.parametrize(
    ("model", "rules", "minimum"),
    [
        ("claude-3-5-haiku-latest", "anthropic", 2048),
        ("claude-3-haiku-20240307", "anthropic", 2048),
        ("gemini-pro-1.5", "none", 2048),
        ("gemini-flash-1.5", "none", 2048),
        ("gemini-2.5-pro", "gemini", 2048),
    ],
)
def test_older_models_caches(model, rules, minimum):
    assert (family_of(model).cache_rules, family_of(model).cache_minimum) == (rules, minimum)


def test_a_tokenizers_count_is_its_own_whatever_the_model():
    scenario, view = Scenario(), View(text="Quetzaltenango is unbelievably far. " * 9)
    claude = scenario.tuned(model="claude-sonnet-5")
    assert measures(Report.of(claude, view)) == measures(Report.of(scenario, view))
