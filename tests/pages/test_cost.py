import pytest

from mostrador.sharing.pages import PAGES
from tests.pages.test_pages import opened, run, session, shown


@pytest.mark.parametrize("page", PAGES)
def test_a_model_with_no_price_breaks_no_page(page):
    app = run(opened(page, example="bakery", model="our-own-model"), **{"more": True})
    if page == "cost":
        assert session(app).scenario.settings.model == "our-own-model"
        assert "no price for our-own-model" in shown(app) and "$0.00" not in shown(app)
        for tab in ("The numbers", "Prices and cache rules"):
            run(app, **{"cost-tabs": tab})


def test_the_page_leads_with_a_thousand_conversations():
    assert "chats like this one would cost" in opened("cost").title[0].value
