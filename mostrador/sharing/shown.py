"""What a page shows of a snapshot, and which of the user's texts that is. Links and slides hold no more."""

import re
from collections.abc import Iterable

from mostrador.base.translation import LANGUAGES, Translator
from mostrador.scenario import MemoryEdit, Scenario, Settings, View
from mostrador.scenario.examples import NAMES, OPENING, example
from mostrador.scenario.examples.outlined import told
from mostrador.scenario.sizes import Sizes
from mostrador.sharing.pages import HOME, PAGES
from mostrador.sharing.snapshot import Snapshot

OPENING_CHARS = 100_000  # Of a chat, on the Tokens page. A browser is slow to lay out a text box with more.
_SINGLE_TEXTS = ("system", "question", "toolbox", "starter")
_LISTS = ("chats", "memories", "memory_edits", "documents", "facts", "summaries", "answers")
_ORDER = ("outline", "chats", *_SINGLE_TEXTS, *_LISTS[1:], "setups", "text", "deck")


def shown_on(page: str, snapshot: Snapshot) -> Snapshot:
    """The snapshot without the text that this page does not use.

    >>> shown_on("why", Snapshot(Scenario(), View(text="Typed on Tokens"))).view.text
    ''
    """
    scenario, view = snapshot.scenario, snapshot.view.but(deck=(), slide=0, page_only=False, other_turn=None)
    subject = PAGES[page].subject
    if subject == "tour":
        place = View(lang=view.lang, step=view.step, choice=view.choice, present=view.present)
        if view.own_story:
            return shown_on(HOME, snapshot)._replace(view=place.but(own_story=True))
        return Snapshot.of_example(OPENING, view.lang or "en")._replace(view=place)
    if subject == "sizes":
        place = View(lang=view.lang, sizes=view.sizes, turn=view.turn, zoom=view.zoom, present=view.present)
        return Snapshot.of_example(OPENING, view.lang or "en")._replace(view=place)
    view = view.but(sizes=Sizes())
    if subject == "text":
        scenario = scenario.tuned(setups={}, columns=Settings().columns) if scenario.settings.setups else scenario
        snapshot = snapshot._replace(scenario=scenario)
        view = view.but(product="")
        view = view.but(text=studied_own_text(scenario, view))
        if snapshot.origin and not own_texts(snapshot._replace(view=View())):
            return snapshot._replace(view=view)  # The page says when the example first loses a message.
        return Snapshot(Scenario(settings=scenario.settings), view)
    if scenario.starter and not PAGES[page].shows_starter:
        scenario = scenario.but(starter="")
    if scenario.answers and not PAGES[page].shows_answers:
        scenario = scenario.but(answers=())
    if scenario.memory_edits:
        scenario = scenario.but(memory_edits=_edits_in_use(scenario))
    return Snapshot(scenario, view.but(text=""), snapshot.origin)


def _edits_in_use(scenario: Scenario) -> list[MemoryEdit]:
    """An edit quotes the entry that it changes, and can outlast the chat that the entry was written from."""
    messages = (message for chat in scenario.all_chats for message in chat.messages)
    said = _letters("".join([*(memory.text for memory in scenario.memories), *(message.text for message in messages)]))
    return [edit for edit in scenario.memory_edits if _letters(edit.old) in said]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).casefold()


def studied_own_text(scenario: Scenario, view: View) -> str:
    """The Tokens page's own text, or else the start of the user's conversation. An example's is not the user's."""
    if view.text:
        return view.text
    chats = scenario.all_chats
    if any(chats == example(name, language).scenario.all_chats for name in NAMES for language in LANGUAGES):
        return ""
    said = "\n\n".join(message.text for chat in chats for message in chat.messages)
    return said[:OPENING_CHARS] if said.strip() else ""


def own_texts(snapshot: Snapshot) -> set[str]:
    """The fields that hold text which is not an example's. The locale files name each under `own_text.<field>`.

    >>> own_texts(Snapshot(Scenario(question="A secret")))
    {'question'}
    """
    scenario, empty = snapshot.scenario, Scenario()
    given = example(*snapshot.origin).scenario if snapshot.origin else empty
    given = told(scenario.outline) if scenario.outline else given
    return (
        {name for name in _SINGLE_TEXTS if getattr(scenario, name) not in (getattr(given, name), getattr(empty, name))}
        | {name for name in _LISTS if any(item not in getattr(given, name) for item in getattr(scenario, name))}
        | ({"outline"} if scenario.outline else set())
        | ({"setups"} if scenario.settings.setups else set())
        | {name for name in ("text", "deck") if getattr(snapshot.view, name)}
    )


def what_it_holds(holder: str, texts: Iterable[str], tr: Translator) -> str:
    """The sentence that goes with whatever hands text out. The locale files word each holder under `holds`.

    >>> what_it_holds("link", {"documents", "chats"}, Translator())
    'This link holds your text: the conversation and the documents. Anyone who has the link can read it.'
    """
    named = [tr(f"own_text.{name}") for name in sorted(texts, key=_ORDER.index)]
    return tr(f"holds.{holder}", texts=tr.listing(named)) if named else tr(f"holds_none.{holder}")
