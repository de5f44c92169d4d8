import pytest
from genai_prices import Usage, calc_price
from hypothesis import given

from mostrador import InputError, Scenario, Settings, replay
from mostrador.analysis.billing.bill import charges, total
from mostrador.analysis.billing.models import FEATURED, REAL_WINDOW, find_model, is_estimate, with_model
from mostrador.scenario import Prices
from mostrador.scenario.examples import example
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


def test_anthropic_worked_out_on_paper():
    # The first request is written at 1.25x. The second reads it up to its last breakpoint, and writes the rest.
    first, second = two_turns(model="claude-haiku-4-5")
    assert first.with_cache == pytest.approx((1503 * 1.25 + 96 * 5) / 1e6)
    assert second.with_cache == pytest.approx((1500 * 0.1 + 503 * 1.25 + 46 * 5) / 1e6)
    assert second.without_cache == pytest.approx((2003 * 1 + 46 * 5) / 1e6)


@pytest.mark.parametrize(
    ("settings", "cached"), [({"pause": 5}, 1500), ({"pause": 6}, 0), ({"cache_minimum": 2048}, 0)]
)
def test_a_long_pause_or_a_short_prefix_misses(settings, cached):
    assert two_turns(cache_rules="anthropic", **settings)[1].cached == cached


@pytest.mark.parametrize("model", [*FEATURED, "claude-sonnet-4-5"])
@pytest.mark.parametrize("size", [500, 300_000])
def test_an_uncached_request_costs_what_genai_prices_says(model, size):
    scenario = Scenario(
        chats=[chat(tokens(size), tokens(40))], settings=Settings(model=model, window=400_000, cache=False)
    )
    (charge,) = charges(replay(scenario))
    expected = calc_price(Usage(input_tokens=charge.sent, output_tokens=40), model).total_price
    assert charge.cost(scenario.settings) == pytest.approx(float(expected))
    assert find_model(model).window >= REAL_WINDOW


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
