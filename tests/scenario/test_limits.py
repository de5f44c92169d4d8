from typing import Literal, get_args, get_origin

import pytest

from mostrador import Document, InputError, Scenario, replay
from mostrador.base import limits
from mostrador.sharing import link
from mostrador.sharing.snapshot import Snapshot
from tests.making import chat, small_talk
from tests.scenario.walking import bare, fields, is_model, least

LISTS = [
    path
    for path, kind in fields(Scenario)
    if get_origin(kind) in (tuple, dict) and get_origin(get_args(kind)[0]) is not Literal
]


def with_list(kind, path, length):
    """The smallest value of a type whose list at this path has this length."""
    kind = bare(kind)
    if is_model(kind):
        return least(kind) | {path[0]: with_list(kind.model_fields[path[0]].annotation, path[1:], length)}
    if get_origin(kind) is dict:
        return {str(number): least(get_args(kind)[1]) for number in range(length)}
    return [with_list(get_args(kind)[0], path[1:], length)] if path else [least(get_args(kind)[0])] * length


@pytest.mark.parametrize("path", LISTS, ids=str)
def test_every_list_of_a_scenario_has_a_limit(path, monkeypatch):
    monkeypatch.setattr(limits, "BILLED_CALLS", limits.ITEMS)
    assert Scenario.checked(with_list(Scenario, path, 3)).within_limits()
    with pytest.raises(InputError):
        Scenario.checked(with_list(Scenario, path, limits.ITEMS + 1)).within_limits()


def test_a_small_link_with_too_many_documents_is_refused_by_name():
    token = link.encode(Snapshot(Scenario(documents=[Document(text="a")] * 100_000)))
    with pytest.raises(InputError, match="up to 20,000 documents"):
        link.decode(token)


def test_whole_documents_are_not_listed_again_for_each_turn():
    scenario = Scenario(chats=[chat(*small_talk(3))], documents=[Document(text="a", whole=True)] * 300)
    record = replay(scenario.tuned(window=8000)).at()
    assert record.layers.retrieval == 300 * 5 and len(record.request.contents) < 10
