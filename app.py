"""Navigation, and the frame that all pages share."""

import streamlit as st
from starlette.middleware import Middleware

from components import frame, startup
from mostrador.i18n import Words
from mostrador.sharing.snapshot import PAGES


def main() -> None:
    desk = frame.open_desk()
    words = desk.words if desk else Words()
    pages = {
        name: st.Page(frame.page_file(name), title=words(f"page.{name}"), url_path=name, default=name == PAGES[0])
        for name in PAGES
    }
    current = st.navigation(list(pages.values()), position="top" if desk and not desk.view.present else "hidden")
    if desk:
        frame.show(current.url_path or PAGES[0], pages)


# Beside a `pages/` folder, a plain script is skipped when a fresh server's first request is a deep link,
# and every shared link is one. A callable entry point always runs.
app = st.App(
    main, lifespan=startup.warm_up, middleware=[Middleware(startup.PreloadPlotly)], on_script_error=frame.apologize
)
