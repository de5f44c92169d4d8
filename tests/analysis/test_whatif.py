import json
import random

import pytest

from mostrador import Chat, Document, Memory, Message, Scenario, Settings, replay
from mostrador.analysis.billing.bill import total
from mostrador.analysis.results import Results
from mostrador.analysis.whatif import compare_sizes, full_if_it_went_on, outcome, sizes_of
from mostrador.cli import main
from mostrador.engine.products import OWN, THREE
from mostrador.scenario import ToolCall
from mostrador.scenario.sizes import PRESETS, Sizes
from mostrador.strategies import STRATEGIES
from tests.making import recount

WORDS = ["garden", "river", "winter", "engine", "paper", "ticket", "lamp", "cloud", "seven", "bread", "market"]
BARE = Sizes(turns=40, question=30, answer=120, system=200, memories=0)


def said(role, tokens, rng):
    """A real message of this size, by plain tiktoken."""
    text = "".join(f" {word}" for word in rng.choices(WORDS, k=tokens - 4))
    assert recount([{"role": role, "content": text}]) - 3 == tokens
    return Message(role=role, text=text)


def built(sizes, settings):
    rng = random.Random(1)
    pair = (("user", sizes.question), ("assistant", sizes.answer))
    messages = [said(role, tokens, rng) for _ in range(sizes.turns) for role, tokens in pair]
    return Scenario(system=said("system", sizes.system, rng).text, chats=[Chat(messages=messages)], settings=settings)


def whatif(capsys, *options):
    assert main(["whatif", *map(str, options)]) == 0
    return json.loads(capsys.readouterr().out)["products"]


@pytest.mark.parametrize("window", [1500, 4096, 128_000])
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_each_strategy_first_loses_where_it_does_on_real_text_of_the_same_sizes(strategy, window):
    settings = Settings(strategy=strategy, window=window).capped()
    assert outcome(compare_sizes(BARE, settings), OWN).first_loss == replay(built(BARE, settings)).first_loss


@pytest.mark.parametrize("model", ["gpt-4o", "gpt-5.6-sol"])
def test_the_three_products_agree_with_real_text_and_a_lost_start_misses_the_cache(model):
    settings = Settings(window=4096, model=model).capped()
    sized, real = compare_sizes(BARE, settings), Results(built(BARE, settings))
    for product in THREE:
        assert outcome(sized, product).first_loss == real.replay(product).first_loss == 26
    bill = total(real.charges("truncates"))
    assert outcome(sized, "truncates")[1:] == (bill.sent, pytest.approx(bill.with_cache))


def test_truncate_on_paper(capsys):
    """Each request has 500 + 300 + 1,000 + 100 + 3 = 1,903 of its own. 8,000 - 256 leaves room for 14 turns of 400."""
    sizes = ("--turns", 20, "--question", 100, "--answer", 300, "--system", 500, "--tools", 300, "--document", 1000)
    products = whatif(capsys, *sizes, "--window", 8000)
    assert list(products) == list(THREE)
    assert products["truncates"]["first_loss"] == 16
    assert products["truncates"]["tokens_sent"] == 20 * 1903 + 400 * (sum(range(15)) + 5 * 14)


def test_the_cost_on_paper(capsys):
    """Too short for the cache: 103 and 503 tokens in at $2.50 a million, and twice 296 out at $10."""
    products = whatif(capsys, "--turns", 2, "--question", 100, "--answer", 300, "--model", "gpt-4o")
    assert products["truncates"] == {"first_loss": None, "tokens_sent": 606, "cost": pytest.approx(0.007435)}


def test_only_the_product_with_retrieval_reads_a_searched_document(capsys):
    one_turn = ("--turns", 1, "--question", 10, "--document", 50_000, "--window", 128_000)
    sent = [
        each["tokens_sent"] for each in whatif(capsys, *one_turn, "--passages", 3, "--passage-tokens", 200).values()
    ]
    assert sent == [13, 13, 613]
    assert whatif(capsys, *one_turn, "--strategy", "reject")["own"]["tokens_sent"] == 50_013


@pytest.mark.parametrize("options", [["--turns", "0"], ["--turns", "10001"], ["--answer", "-1"], ["--system", "1k"]])
def test_a_size_out_of_range_is_refused_with_the_range(options, capsys):
    with pytest.raises(SystemExit):
        main(["whatif", *options])
    assert "give a whole number from" in capsys.readouterr().err


@pytest.mark.parametrize("window", [7000, 7109, 7110, 20_000])
def test_the_forecast_is_where_a_longer_chat_first_loses(window):
    short, long = (compare_sizes(BARE.but(turns=turns), Settings(window=window)) for turns in (10, 200))
    assert full_if_it_went_on(short, "truncates") == long.replay("truncates").first_loss


@pytest.mark.parametrize("model", ["", "claude-sonnet-4-5", "gemini-2.5-flash"])
def test_every_layer_has_the_size_asked_for_whatever_the_framing(model):
    sizes = PRESETS["agent"].but(model=model)
    results = compare_sizes(sizes, sizes.settings)
    layers = results.replay("remembers").at(3).layers
    assert (layers.system, layers.history, layers.tools, layers.memory) == (3000, 800, 10_000 + 3 * 5000, 500)
    assert results.replay("summarizes").at(None).summary_tokens == 2000


def test_the_sizes_of_a_real_chat():
    assert sizes_of(Results(built(BARE, Settings())), Sizes()) == BARE
    call = Message(role="assistant", calls=[ToolCall(id="1", name="look")])
    messages = [Message(role="user", text="Hi"), call, Message(role="tool", name="look", call_id="1", text=" a" * 99)]
    mixed = Scenario(
        chats=[Chat(messages=messages)], memories=[Memory(text="Has a cat.")], documents=[Document(text="Hi")]
    )
    sizes = sizes_of(Results(mixed), Sizes())
    assert (sizes.turns, sizes.answer, sizes.results, sizes.searched) == (1, 0, 8 + 106, True) and sizes.memories
