"""The manual's examples run, its links lead somewhere, and its tables name what the code has."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

from mostrador import Scenario, Settings
from mostrador.base.config import Config
from mostrador.scenario import View
from mostrador.strategies import STRATEGIES
from mostrador.views.findings.counter import product_habit
from mostrador.views.report import Report
from tests.making import chat, small_talk

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"


def read(path):
    return path.read_text(encoding="utf-8")


def block(path, language):
    return re.search(rf"```{language}\n(.*?)```", read(path), re.DOTALL)[1]


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [ROOT / "README.md", DOCS / "what-if.md"], ids=lambda page: page.name)
def test_commands_print_what_the_manual_shows(page):
    command = f'mostrador() {{ "{sys.executable}" -m tests.price_list mostrador "$@"; }}'
    examples = re.findall(r"\$ (.*)\n(.*\n)", block(page, "console"))
    printed = [subprocess.check_output(f"{command}; {line}", shell=True, text=True, cwd=ROOT) for line, _ in examples]
    assert examples and printed == [shown for _, shown in examples]


def test_the_python_example_runs():
    result = doctest.testfile(str(DOCS / "command-line.md"), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_the_example_strategy_needs_nothing_but_its_file_and_its_line(monkeypatch):
    module = {}
    exec(block(DOCS / "code.md", "python"), module)
    monkeypatch.setitem(STRATEGIES, "last-turn", module["STRATEGY"])
    scenario = Scenario(chats=[chat(*small_talk(5))], settings=Settings(strategy="last-turn"))
    report = Report.of(scenario, View())
    assert len(report.replay().request(5)["messages"]) == 3
    assert (report.name("last-turn"), product_habit(report, "last-turn")) == ("last-turn", "")


def test_the_settings_table_names_every_setting_and_no_other():
    rows = re.findall(r"^\| (`[A-Z_]+`[^|]*)\|", read(DOCS / "hosting.md").partition("|---|")[2], re.MULTILINE)
    assert set(re.findall(r"[A-Z_]+", " ".join(rows))) == {name.upper() for name in Config.model_fields}
