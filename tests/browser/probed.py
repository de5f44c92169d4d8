"""Runs a server that a test can look into, through files in the folder that `PROBE` names.

If the test writes a word in `wanted`, `found` says whether any live object holds it. A chat that says "boom" breaks the
sidebar.
"""

import gc
import os
import runpy
import sys
import threading
import time
from pathlib import Path

from components.shell import sidebar
from components.state.session import get_session


def is_held(reversed_word):
    """The word comes reversed, so that the search does not find itself. The collector lists no texts."""
    pending, seen = gc.get_objects(), set()
    while pending:
        for each in gc.get_referents(pending.pop()):
            if type(each) in (str, bytes):
                if reversed_word in (each if type(each) is bytes else each.encode(errors="replace"))[::-1]:
                    return True
            elif not gc.is_tracked(each) and id(each) not in seen:
                seen.add(id(each))
                pending.append(each)
    return False


def answer(folder):
    while True:
        time.sleep(0.1)
        if (wanted := folder / "wanted").exists() and (word := wanted.read_bytes()):
            wanted.unlink()
            (folder / "found").write_text(str(is_held(word)))


def breaking(show):
    def show_or_break():
        if "boom" in str(get_session().scenario.chats):
            raise RuntimeError("Broken for a test.")
        show()

    return show_or_break


if __name__ == "__main__":
    sidebar.show = breaking(sidebar.show)
    threading.Thread(target=answer, args=[Path(os.environ["PROBE"])], daemon=True).start()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
