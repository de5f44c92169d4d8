"""`WANDER_SEEDS=20` runs more of them."""

import os

import pytest

from tests.browser.conftest import watched_page
from tests.browser.wandering import Wanderer


@pytest.mark.parametrize("seed", range(int(os.environ.get("WANDER_SEEDS", 3))))
def test_25_random_actions_change_only_what_they_name_and_leave_the_tab_quiet(browser, trouble, server, seed):
    page = watched_page(browser, trouble, viewport={"width": 1440, "height": 900})
    with page.context:
        Wanderer(page, server, seed).wander(25)
