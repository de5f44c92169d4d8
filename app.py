"""Navigation, and the frame that all pages share."""

import streamlit as st

from components import frame
from mostrador.sharing.snapshot import PAGES


def main() -> None:
    desk = frame.open_desk()
    pages = {
        name: st.Page(f"pages/{name}.py", title=desk.words(f"page.{name}"), url_path=name, default=name == PAGES[0])
        for name in PAGES
    }
    current = st.navigation(list(pages.values()), position="hidden" if desk.view.present else "top")
    frame.show(current.url_path or PAGES[0], pages)


# Beside a `pages/` folder, a plain script is skipped when a fresh server's first request is a deep link,
# and every shared link is one. A callable entry point always runs.
app = st.App(main, lifespan=frame.warm_up, on_script_error=frame.apologize)

if __name__ == "__main__":  # Under AppTest, which runs this file as a script.
    main()
