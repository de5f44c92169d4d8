"""What release 0.1 documented keeps working, under the names that it used."""

from mostrador import Scenario, Settings, replay
from mostrador.strategies import STRATEGIES
from tests.making import chat, small_talk

RECIPE = """
from mostrador.strategies.base import Ask, Packed, Strategy


def pack(ask: Ask) -> Packed:
    earlier = ask.turn.number - ask.thread.turns[0].number
    first = max(ask.thread.whole_turns(ask.turn, ask.room), ask.thread.starts[max(earlier - 1, 0)])
    return Packed(((first, ask.turn.end),))


STRATEGY = Strategy("last-turn", pack)
"""


def test_a_strategy_written_from_the_released_recipe_runs(monkeypatch):
    module = {}
    exec(RECIPE, module)
    monkeypatch.setitem(STRATEGIES, "last-turn", module["STRATEGY"])
    result = replay(Scenario(chats=[chat(*small_talk(5))], settings=Settings(strategy="last-turn", memory=True)))
    assert [piece.place for piece in result.pieces(result.at(5))] == [6, 7, 8]
    assert result.at(5).thread is result.pantry.chats[0]


def test_every_value_is_still_imported_from_the_scenario_package():
    from mostrador.scenario import MemoryEdit, Prices, Tool, Toolbox, ToolCall, Written

    assert Scenario(toolbox=Toolbox(tools=[Tool(name="look")])).but(question="Hi").tuned(window=99).turn_count == 1
    assert all(value.model_config["frozen"] for value in (MemoryEdit, Prices, ToolCall, Written))
