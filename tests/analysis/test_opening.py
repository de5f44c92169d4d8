import json

import pytest

from mostrador import Settings
from mostrador.analysis.many import Compared, Tally
from mostrador.analysis.opening import opened
from mostrador.readers import open_source
from mostrador.scenario import View
from mostrador.scenario.examples import example
from mostrador.views.charts import CHARTS
from mostrador.views.report import Report

BODY = json.dumps({"model": "gpt-4", "messages": [{"role": "user", "content": "Hi"}]})


@pytest.mark.parametrize("chosen", [{}, {"tokenizer": "o200k_base"}])
def test_the_file_outranks_the_defaults_and_the_users_choice_outranks_the_file(chosen):
    source, defaults = open_source(BODY), Settings(window=900)
    alone = opened(source.read(), defaults, lambda settings: settings.but(**chosen)).settings
    assert (alone.model, alone.tokenizer, alone.window) == ("gpt-4", chosen.get("tokenizer", "cl100k_base"), 900)
    tally = Tally([Compared(defaults, tuple(chosen))])
    tally.add(source, source.listing[0])
    assert tally.used == [{"gpt-4": alone}]


def test_the_exported_cache_chart_says_when_a_model_has_no_cache():
    report = Report.of(example("bakery", "en").scenario.tuned(cache_rules="none"), View())
    assert CHARTS["cached"](report).title == report.tr("cost.no_cache")
