"""Navigation, and the frame that all pages share."""

import streamlit as st
from starlette.middleware import Middleware

from components.adapter import origins
from components.shell import frame, startup
from mostrador.base.translation import Translator
from mostrador.sharing.pages import HOME, PAGES


def main() -> None:
    session = frame.open_session()
    tr = session.tr if session else Translator()
    pages = {
        name: st.Page(frame.page_file(name), title=tr(f"page.{name}"), url_path=name, default=name == HOME)
        for name in PAGES
    }
    current = st.navigation(list(pages.values()), position="top" if session and not session.view.present else "hidden")
    if session:
        frame.show(current.url_path or HOME, pages)


# Beside a `pages/` folder, a plain script is skipped when a fresh server's first request is a deep link,
# and every shared link is one. A callable entry point always runs.
app = st.App(
    main,
    lifespan=startup.lifespan,
    middleware=[Middleware(origins.refuse_other_sites)],
    on_script_error=frame.apologize,
)
