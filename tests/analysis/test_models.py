import pytest
from genai_prices import Usage, calc_price

from mostrador import InputError, Scenario, Settings, replay
from mostrador.analysis.billing.bill import charges, has_prices, prices_for, total
from mostrador.analysis.billing.cache import rules_for
from mostrador.analysis.billing.models import find_model, model_names, with_model
from mostrador.scenario import OBSERVED, LoggedRequest, Observed, Prices
from mostrador.views.charts.cost import cost_chart
from mostrador.views.findings.notes import on_the_limit
from mostrador.views.report import Report
from tests.making import chat


def test_every_model_in_the_picker_has_a_window_a_price_and_a_count():
    assert {"gpt-4", "grok-4.3"} < set(model_names()) and "text-embedding-3-small" not in model_names()
    for name in model_names():
        settings = with_model(Settings(), name)
        (charge,) = charges(replay(Scenario(chats=[chat("Hello", "Hi")], settings=settings)))
        assert (settings.model, find_model(name).name) == (name, name)
        assert settings.window >= 8000 and charge.sent > 0 and charge.without_cache > 0, name


@pytest.mark.parametrize(
    ("typed", "name", "window"),
    [
        ("llama3.1:8b", "llama-3.1-8b-instant", 131_072),
        ("Claude Sonnet 4.5", "claude-sonnet-4-5", 200_000),
        ("us.anthropic.claude-haiku-4-5-20251001-v1:0", "claude-haiku-4-5", 200_000),
        ("openai/gpt-4o", "gpt-4o", 128_000),
        ("gpt-4o-2024-08-06", "gpt-4o", 128_000),
        (" GPT 5 mini ", "gpt-5-mini", 400_000),
        ("gemini-2.5-pro", "gemini-2.5-pro", 1_048_576),
        ("ft:gpt-4o-mini-2024-07-18:org::x", "ft:gpt-4o-mini", 128_000),
        ("grok-4.3", "grok-4.3", 1_000_000),
        ("codestral", "codestral", 256_000),
        ("mistral-large-latest", "mistral-large", 128_000),
        ("deepseek-r1-distill-llama-70b", "deepseek-r1-distill-llama-70b", 131_072),
    ],
)
def test_a_name_works_as_people_type_it(typed, name, window):
    assert (find_model(typed).name, with_model(Settings(), typed).window) == (name, window)


def test_a_model_with_no_listed_window_asks_for_one():
    with pytest.raises(InputError, match="--window"):
        with_model(Settings(), "mistral-tiny")
    assert with_model(Settings(), "mistral-tiny", window=32_000).window == 32_000


def test_a_model_that_does_not_chat_is_refused():
    with pytest.raises(InputError, match="not a chat model"):
        with_model(Settings(), "text-embedding-3-small")


def test_a_model_with_no_price_says_so():
    report = Report.of(Scenario(chats=[chat("Hello", "Hi")], settings=Settings(model="our-own-model")))
    assert not has_prices(report.settings) and "no price for our-own-model" in cost_chart(report).title


def test_a_new_model_resets_the_last_ones_rules_and_prices():
    own = Prices(input=1, output=1, cache_read=1, cache_write=1)
    edited = Settings(prices=own, price_edits={"input": 9}, cache_rules="openai", cache_minimum=1, cache_minutes=99)
    haiku = with_model(edited, "claude-haiku-4-5")
    assert (rules_for(haiku).minimum, rules_for(haiku).minutes, prices_for(haiku).input) == (4096, 5, 1)
    opus = with_model(haiku, "claude-opus-5")
    assert opus.carry_reasoning and not with_model(opus, "gpt-4o").carry_reasoning


def test_one_edited_price_leaves_the_others_following_the_models_tiers():
    settings = Settings(model="gpt-5.5", price_edits={"output": 1})
    assert [(p.input, p.output) for p in (prices_for(settings), prices_for(settings, 300_000))] == [(5, 1), (10, 1)]


def test_every_tier_starts_where_genai_prices_starts_it():
    for model in map(find_model, model_names()):
        for size in (tier.start + step for tier in model.tiers[1:] for step in (-1, 0, 1)):
            expected = calc_price(Usage(input_tokens=size), model.name, provider_id=model.vendor).total_price
            assert size * model.tier(size).prices.input / 1e6 == pytest.approx(float(expected)), (model.name, size)


def test_an_input_limit_below_the_window_counts():
    settings = with_model(Settings(), "gpt-5-mini")
    alone = replay(Scenario(question=" x" * 300_000, settings=settings))
    assert not alone.at().fits and not alone.at().sent and alone.excess(alone.at()) == 28_006
    cut = replay(Scenario(chats=[chat(*[" x" * 10_000] * 31)], settings=settings)).at()
    assert cut.fits and 252_000 < cut.prompt_tokens <= 272_000
    assert "272,000" in str(*on_the_limit(settings))
    assert not list(on_the_limit(with_model(settings, "gpt-4o")))


# Two requests of 5,000 and 6,000 tokens, the second of which starts with the first. Their sizes are given, as in a
# log, so that the sums do not depend on a fitted count. Prices are per million tokens, and so are the sums.
ON_PAPER = {
    # 2.50 in, 1.25 cached. The 4,997 shared tokens round down to 39 steps of 128, or 4,992.
    # With: 5,000 x 2.50 + 4,992 x 1.25 + 1,008 x 2.50. Without: 11,000 x 2.50.
    "gpt-4o": (12_500 + 6_240 + 2_520, 27_500, 10),
    # 1 in, 1.25 written, 0.10 read. All of the first request is read but the 5 tokens that open the reply.
    # With: 5,000 x 1.25 + 4,995 x 0.10 + 1,005 x 1.25. Without: 11,000 x 1.
    "claude-haiku-4-5": (6_250 + 499.5 + 1_256.25, 11_000, 5),
    # 1.50 in, 0.15 cached, and writing costs nothing extra. 5,000 is above the minimum of 4,096.
    # With: 5,000 x 1.50 + 5,000 x 0.15 + 1,000 x 1.50. Without: 11,000 x 1.50.
    "gemini-3.5-flash": (7_500 + 750 + 1_500, 16_500, 9),
    # No cache is simulated for the others, so both sums are 11,000 times the input price.
    "mistral-large-2512": (5_500, 5_500, 1.5),  # 0.50 in.
    "deepseek-chat": (1_540, 1_540, 0.28),  # 0.14 in.
    "grok-4.3": (13_750, 13_750, 2.5),  # 1.25 in.
    "llama-3.1-8b-instant": (550, 550, 0.08),  # 0.05 in, at Groq.
}


def two_logged_requests(model, first, second):
    requests = [LoggedRequest(end=1, prompt_tokens=first), LoggedRequest(end=3, prompt_tokens=second)]
    scenario = Scenario(
        chats=[chat("Hello", "Hi", "Again", "Yes")],
        observed=Observed(agent="An agent", requests=requests),
        settings=with_model(Settings(strategy=OBSERVED), model),
    )
    return total(charges(replay(scenario)))


@pytest.mark.parametrize("model", ON_PAPER)
def test_a_bill_worked_out_on_paper(model):
    with_cache, without_cache, output_price = ON_PAPER[model]
    bill, answers = two_logged_requests(model, 5000, 6000), 2 * output_price  # Each answer is one token.
    assert bill.with_cache * 1e6 == pytest.approx(with_cache + answers)
    assert bill.without_cache * 1e6 == pytest.approx(without_cache + answers)


def test_each_vendor_in_the_picker_has_a_bill_on_paper():
    assert {find_model(name).vendor for name in model_names()} == {find_model(name).vendor for name in ON_PAPER}


def test_haiku_caches_nothing_under_its_minimum():
    bill = two_logged_requests("claude-haiku-4-5", 3000, 4000)
    assert bill.cached == 0 and bill.with_cache == bill.without_cache
