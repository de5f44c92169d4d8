"""Only the kit puts text on a page, and only the adapter knows Streamlit's insides."""

import ast
import re
from pathlib import Path

import pytest
import streamlit as st
from markdown_it import MarkdownIt

from components.adapter.parts import SELECTORS
from components.kit.text import literal

ROOT = Path(__file__).parents[2]
INTERFACE = [ROOT / "app.py", *(ROOT / "pages").rglob("*.py"), *(ROOT / "components").rglob("*.*")]
INTERFACE = [file for file in INTERFACE if file.suffix in (".py", ".js", ".css")]
# These lay out or navigate. The table's editor shows its cells as plain text.
WITHOUT_MARKUP = {"container", "columns", "sidebar", "data_editor"}
DRAWING = {name for name in dir(st.container.__self__) if name in dir(st) and not name.startswith("_")}
DRAWING = (DRAWING | {"dialog", "spinner", "toast"}) - WITHOUT_MARKUP


def drawing_calls(source):
    """Streamlit's own, on the module or on a container. Our modules have functions of the same names."""
    tree = ast.parse(source)
    ours = {alias.name for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) for alias in node.names}
    called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    return [
        ast.unparse(node)
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.attr in DRAWING
        if node.value.id == "st" or (node in called and node.value.id not in ours)
    ]


def test_only_the_kit_hands_text_to_streamlit():
    assert drawing_calls("draw(st.radio); column.markdown(name)") == ["st.radio", "column.markdown"]
    outside = [file for file in INTERFACE if file.suffix == ".py" and "kit" not in file.relative_to(ROOT).parts]
    assert {file.name: calls for file in outside if (calls := drawing_calls(file.read_text("utf-8")))} == {}
    assert [file.name for file in outside if "markupsafe" in file.read_text("utf-8")] == []


def test_only_the_adapter_names_streamlits_insides():
    insides = re.compile(
        r"data-test|test_id|\.st[A-Z]|streamlit\.(runtime|proto)|import runtime|window\.mostrador|set\w+Value\("
    )
    outside = [file for file in INTERFACE if "adapter" not in file.relative_to(ROOT).parts]
    assert [file.name for file in outside if insides.search(file.read_text("utf-8"))] == []


@pytest.mark.parametrize("selector", SELECTORS.values())
def test_streamlits_scripts_still_name_each_part(selector, scripts):
    """The browser's contract test cannot bring every part on screen, such as that of a refused upload."""
    words = re.findall(r"[\w-]+", selector.replace("stBaseButton-primary", "stBaseButton-").replace("Error]", "]"))
    assert [word for word in words if word not in scripts] == []


@pytest.fixture(scope="module")
def scripts():
    return "".join(file.read_text("utf-8") for file in (Path(st.__file__).parent / "static").rglob("*.js"))


@pytest.mark.parametrize(
    "typed", ["![](a) [b](c) <i>d</i> *e* _f_ `g` ~~h~~ &amp; \\", "# a", "1. a", "- a", "> a", "$1 or $2 | (3)"]
)
def test_a_label_reads_as_it_was_typed(typed):
    _, words, _ = MarkdownIt("commonmark").enable("strikethrough").parse(literal(typed))
    assert [(each.type, each.content.replace("\u2060", "")) for each in words.children] == [("text", typed)]


def test_a_plain_label_is_left_alone_because_screen_readers_are_given_it_raw():
    assert literal("Conversations (3), o200k_base: 1,000 tokens.") == "Conversations (3), o200k_base: 1,000 tokens."
