from mostrador import Scenario, Settings
from mostrador.analysis.ranking import rank_strategies
from mostrador.scenario.examples import example
from mostrador.views.charts.ranking import ranking_chart
from mostrador.views.findings.ranking import explained
from mostrador.views.report import Report
from tests.making import chat

LIGHTHOUSE = example("lighthouse", "en").scenario


def in_stated_order(rows, last):
    def number(cell):
        return float(cell.strip("$").replace(",", ""))

    signs = {"Facts kept": -1, "Vague": -1, "Turns that do not fit": 1, last: 1}
    keys = [[sign * number(row[column]) for column, sign in signs.items()] for row in rows]
    return keys == sorted(keys)


def test_the_headline_states_the_order_that_the_table_follows():
    table = explained(Report.of(LIGHTHOUSE))
    assert table.finding.endswith("by facts kept, then vague facts, then turns that fit, then lowest cost.")
    assert f"“{table.rows[0]['Strategy']}” ranks first" in table.finding and in_stated_order(table.rows, "Cost")


def test_a_model_with_no_price_has_no_cost_and_ranks_by_tokens():
    report = Report.of(LIGHTHOUSE.tuned(model="home-made-7b"))
    table = explained(report)
    assert {row["Cost"] for row in table.rows} == {"—"} and {row[4] for row in ranking_chart(report).table[1:]} == {
        None
    }
    assert table.finding.endswith("then fewest tokens sent.") and in_stated_order(table.rows, "Tokens sent")


def test_a_tie_is_not_called_a_win():
    report = Report.of(Scenario(chats=[chat("Never use lists.", "Fine.")], settings=Settings(window=128_000)))
    total = len(rank_strategies(report.facts, report.record()))
    assert f"{total} of the {total} tie for first" in explained(report).finding == ranking_chart(report).title
