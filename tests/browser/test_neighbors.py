import asyncio

from benchmarks.load import beside_the_largest
from scripts import harness


def test_other_visitors_are_served_while_the_largest_input_is_worked_on():
    with harness.app() as server:
        _, served_meanwhile, _ = asyncio.run(beside_the_largest(server))
    assert len(served_meanwhile) >= 4  # A frozen server would finish one, when the large one had ended.
