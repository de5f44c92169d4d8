import copy
import random
from itertools import count

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from components.state import address, chat_input, history, tab_copy
from components.state.history import History, Work
from mostrador import InputError, Memory, Scenario
from mostrador.readers import read, write_transcript
from mostrador.scenario import Document
from mostrador.sharing.address import parameters
from mostrador.sharing.snapshot import Snapshot
from tests.asking_why import find_fixes
from tests.making import small_talk, transcript
from tests.sharing.test_shown import FROZEN


def on_screen(session):
    """Every text that the pages and their boxes would show."""
    refused = [refusal.text for refusal in session.work.refusals.values()]
    return " ".join([session.scenario.model_dump_json(), session.view.text, *refused])


class Visitor(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.session, self.entered, self.numbers = address.resolve({}, "en"), [], count()
        self.copy = tab_copy.TabCopy()

    def marker(self):
        self.entered.append(f"zq{next(self.numbers)}x")
        return self.entered[-1]

    def enter(self, box, typed, use):
        self.session.enter(box, typed, lambda text: use(self.session, text))
        assert self.entered[-1] in on_screen(self.session)

    @rule(shape=st.sampled_from(["{}", "System: {}\nUser: Hi", transcript(["Never say {}.", "Ok", *small_talk(6)])]))
    def paste(self, shape):
        self.enter("conversation", shape.format(self.marker()), chat_input.paste)

    @rule(box=st.sampled_from([("conversation", chat_input.paste), ("transcript", chat_input.edit)]))
    def be_refused(self, box):
        before = self.session.scenario
        self.enter(box[0], f'{{"messages": [{{"role": "user", "content": "{self.marker()}",', box[1])
        assert self.session.scenario == before and box[0] in self.session.work.refusals

    @rule(keep=st.booleans())
    def edit(self, keep):
        written = write_transcript(self.session.scenario.chats, "en") if keep else ""
        self.enter("transcript", f"{written}\n\nUser: {self.marker()}", chat_input.edit)

    @rule(field=st.sampled_from(["system", "question", "memories", "documents"]))
    def write(self, field):
        said = self.marker()
        value = {"memories": [Memory(text=said)], "documents": [Document(text=said)]}.get(field, said)
        self.enter(field, said, lambda session, _: session.change(**{field: value}))

    @rule()
    def study(self):
        self.enter("studied", self.marker(), lambda session, text: session.change(text=text))

    @rule()
    def clear(self):
        chat_input.clear(self.session)

    @rule(window=st.sampled_from([300, 340, 2048]), memory=st.booleans())
    def tune(self, window, memory):
        self.session.change(window=window, memory=memory)

    @rule(name=st.sampled_from(["new-chat", "agent"]), language=st.sampled_from(["en", "es"]))
    def open_an_example(self, name, language):
        self.session.open(Snapshot.of_example(name, self.session.language))
        self.session.translate(language)

    @precondition(lambda self: self.session.report.results.turn_count and self.session.report.fact)
    @rule()
    def fix(self):
        report = self.session.report
        for fix in find_fixes(report.facts, "truncates", report.fact)[:1]:
            self.session.change(fix.scenario)

    @rule()
    def reload(self):
        old = self.session
        earlier = tab_copy.unpack(self.copy.pack(old.history))
        parameter, baseline = address.anchor(old)
        query = {**parameter, **parameters(old.snapshot, baseline), "lang": old.language}
        self.session = address.resolve(query, "en", earlier.present if "tab" in query else None)
        self.session.resume(earlier)
        assert (self.session.snapshot, self.session.history.steps) == (old.snapshot, old.history.steps)
        assert self.session.history.at == old.history.at

    @rule(times=st.integers(1, 4))
    def undo(self, times):
        for _ in range(times):
            self.session.undo()

    @rule()
    def redo(self):
        self.session.redo()

    @invariant()
    def undo_and_redo_reach_every_text(self):
        session = copy.copy(self.session)
        session.history = copy.copy(session.history)
        while session.history.can_move(1):
            session.redo()
        seen = on_screen(session)
        while session.history.can_move(-1):
            session.undo()
            seen += on_screen(session)
        assert [marker for marker in self.entered if marker not in seen] == []


TestNoTextEverBecomesUnreachable = Visitor.TestCase
TestNoTextEverBecomesUnreachable.settings = settings(max_examples=40, stateful_step_count=25)


def test_the_tab_keeps_a_long_chat_once_and_lets_the_farthest_steps_go(monkeypatch):
    chats = [Scenario(question=random.Random(seed).randbytes(5000).hex()) for seed in range(3)]
    steps = [Work(scenario=each.tuned(window=window)) for each in chats for window in range(100, 120)]
    assert len(tab_copy.TabCopy().pack(History(steps[:20], 19))) < 12_000
    monkeypatch.setattr(tab_copy, "ROOM_CHARS", 23_000)
    kept = tab_copy.unpack(tab_copy.TabCopy().pack(History(steps, 59)))
    assert (kept.steps, kept.at) == (steps[20:], 39)
    monkeypatch.setattr(tab_copy, "ROOM_CHARS", 1000)
    assert tab_copy.TabCopy().pack(History(steps, 59)) == ""


def test_the_server_lets_the_oldest_text_go_past_its_limit_and_settings_cost_nothing(monkeypatch):
    monkeypatch.setattr(history, "MOST_CHARS", 6000)
    kept = History([Work()])
    for letter in "abc":
        for window in range(100, 110):
            kept.record(Work(scenario=Scenario(question=letter * 1500).tuned(window=window)))
    assert kept.steps[0].scenario.question[0] == "a" and kept.steps[0].scenario.settings.window == 101


@pytest.mark.parametrize("packed", ["x", "[]", '{"version": 1, "at": 3, "steps": [{}], "parts": {}}', '{"version": 9}'])
def test_damaged_storage_gives_a_message(packed):
    with pytest.raises(InputError, match="cannot be read"):
        tab_copy.unpack(packed)


def test_what_a_tab_stored_in_version_1_still_opens():
    stored = tab_copy.unpack((FROZEN / "v1-tab.json").read_text())
    assert [step.scenario for step in stored.steps] == [
        Scenario(question="First"),
        read((FROZEN / "v2-log.json").read_bytes()).scenario,
    ]
    assert (stored.present.text, stored.present.intake.format) == ("Tokens.", "codex")
