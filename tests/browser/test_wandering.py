"""`WANDER_SEEDS=100-119` runs other seeds."""

import os

import pytest

from tests.browser.conftest import watched_page
from tests.browser.wandering import Wanderer

FIRST, LAST = map(int, os.environ.get("WANDER_SEEDS", "0-2").split("-"))


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_25_random_actions_change_only_what_they_name_and_leave_the_tab_quiet(browser, trouble, server, seed):
    page = watched_page(browser, trouble, viewport={"width": 1440, "height": 900})
    with page.context:
        Wanderer(page, server, seed).wander(25)
