import pytest
from axe_playwright_python.sync_playwright import Axe

from mostrador.sharing.pages import PAGES
from scripts.harness import settle
from tests.browser.acts import click

# Streamlit's own widgets have faults that no argument changes, so only what we draw is checked.
OURS = {"include": [[".stHtml"], [".m-picture"], ["[data-testid=stPlotlyChart]"], [".m-controls"], [".m-reader"]]}


def serious_faults(page):
    violations = Axe().run(page, context=OURS).response["violations"]
    return [
        (v["id"], node["html"]) for v in violations if v["impact"] in ("serious", "critical") for node in v["nodes"]
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_what_we_draw(tab, scheme):
    page, faults = tab(color_scheme=scheme), {}
    for number, name in enumerate(PAGES):
        page.get_by_test_id("stTopNavLink").nth(number).click()
        settle(page)
        faults[name] = serious_faults(page)
        if name == "counter":
            click(page, "Point at a sentence")
            faults["reader"] = serious_faults(page)
            page.keyboard.press("Escape")
            click(page, "Share")
            faults["share"] = serious_faults(page)
            page.keyboard.press("Escape")
    assert {name: found for name, found in faults.items() if found} == {}
