"""The ways in which a conversation comes in or changes: a paste, an edit, a file, a pick from an export, and Clear."""

from collections.abc import Sequence
from dataclasses import replace

from components.state import files
from components.state.history import Intake, in_each_language
from components.state.session import SessionState
from mostrador.analysis import opening
from mostrador.counting.own_model import uncounted
from mostrador.readers import Plain, Reading, Source, intake, open_source
from mostrador.readers.source import shared_system
from mostrador.scenario import OBSERVED, Chat, Scenario, Settings
from mostrador.sharing.snapshot import Snapshot

BOXES = ("conversation", "transcript")
_SET_BY_A_LOG = ("strategy", "window", *opening.SET_BY_A_MODEL)


def is_as_read(session: SessionState) -> bool:
    """Whether the chat has not been edited since it was read."""
    scenario, opened = session.scenario, session.work.opened
    return scenario.chats == opened.chats and (not opened.system or scenario.system == opened.system)


def source_of(session: SessionState) -> Source | None:
    """What the chat was read from, if it is still at hand."""
    work = session.work
    if work.pasted:
        return session.screen.cached("source", work.pasted, lambda: open_source(work.pasted))
    return files.find(work.intake.file) if work.intake else None


def paste(session: SessionState, pasted: str) -> None:
    """A paste is always a new conversation."""
    if pasted.strip():
        source = session.screen.cached("source", pasted, lambda: open_source(pasted))
        _open(session, source, Intake(format=source.format, listed=len(source.listing)), pasted)


def open_file(session: SessionState, source: Source) -> None:
    has_more = len(source.listing) > 1 or source.format == "plain" or bool(source.possible_speakers)
    about = Intake(format=source.format, listed=len(source.listing), file=files.register(source) if has_more else "")
    _open(session, source, about, "")
    session.file = source if has_more else None


def _open(session: SessionState, source: Source, about: Intake, pasted: str) -> None:
    if about.listed > 1:  # Until one is picked the counter is empty, or the last chat would pass for the file's.
        _start(session, Reading(Scenario(), source.format), about, pasted)
    elif source.format == "scenario":
        reading = source.read()
        view = (reading.view or session.view.of_new_chat()).but(lang=session.language, present=False)
        snapshot, notices = Snapshot(reading.scenario, view).usable()
        session.open(snapshot, intake=about)
        session.screen.notices["top"] = notices
    else:
        _start(session, source.read(), about, pasted)


def _other_refusals(session: SessionState) -> dict[str, object]:
    return {box: refusal for box, refusal in session.work.refusals.items() if box not in BOXES}


def _remarks(reading: Reading, model: str) -> dict[str, object]:
    problems = [in_each_language(problem) for problem in reading.problems]
    return {"uncounted": uncounted(reading, model), "guesses": reading.guesses, "problems": problems}


def _replaced_by(session: SessionState, read: Scenario) -> Scenario:
    """A new conversation with the settings and what the user wrote, and without what came with the last one."""
    current = session.scenario
    leaving = _SET_BY_A_LOG if current.observed or current.settings.strategy == OBSERVED else session.work.brought
    scenario = intake.replaced(current, read, opened=session.work.opened)
    return scenario.but(
        settings=scenario.settings.but(**{name: getattr(Settings(), name) for name in leaving}).capped()
    )


def _start(
    session: SessionState, reading: Reading, about: Intake | None, pasted: str, *, window: int | None = None
) -> None:
    """Put a new conversation in the place of the last. A `window` holds even against a log's."""
    current, read = session.scenario, reading.scenario
    scenario = _replaced_by(session, read)
    own = scenario.settings
    stated = opening.SET_BY_A_MODEL if own.model else opening.stated_in(own)
    chosen = {"strategy": OBSERVED} if read.observed else {name: getattr(own, name) for name in stated}
    chosen |= {"window": window} if window else {}
    scenario = opening.opened(replace(reading, scenario=scenario), own, lambda settings: settings.but(**chosen))
    brought = tuple(name for name in opening.SET_BY_A_MODEL if getattr(scenario.settings, name) != getattr(own, name))
    if about and about.plain == "document":
        scenario = scenario.tuned(retrieval=True)
    had = [name for name in intake.BESIDE_THE_CHAT if getattr(current, name)]
    kept = [name for name in had if getattr(scenario, name) != getattr(read, name)]
    removed = [] if session.snapshot.origin else [name for name in had if not getattr(scenario, name)]
    session.commit(
        Snapshot(scenario, session.view.of_new_chat().but(request=opening.fullest_request(scenario))),
        opened=read.but(chats=scenario.chats, system="") if "system" in kept else read,
        brought=brought,
        pasted=pasted,
        intake=about and about.but(**_remarks(reading, scenario.settings.model), kept=kept, removed=removed),
        refusals=_other_refusals(session),
    )


def clear(session: SessionState) -> None:
    _start(session, Reading(Scenario(), ""), None, "")


def edit(session: SessionState, typed: str) -> None:
    """An edit changes the chat alone, however little of it is left."""
    session.change(intake.edited(session.scenario, open_source(typed).read().scenario if typed.strip() else Scenario()))


def read_as(session: SessionState, plain: Plain = "message", user: str = "") -> None:
    if (source := source_of(session)) and (about := session.work.intake):
        reading = source.read(plain=plain, user=user)
        _start(session, reading, about.but(format=reading.format, plain=plain, user=user), session.work.pasted)


def _corrected(session: SessionState, source: Source, about: Intake) -> dict[int, tuple[Chat, ...]]:
    """The file's conversations that the user has changed, with those on the counter as they stand now."""
    as_read = {number: intake.with_own_system(source.read([number]).scenario) for number in about.picked}
    before = [about.corrected.get(number, chats) for number, chats in as_read.items()]
    now = dict(zip(as_read, intake.regrouped(session.scenario, session.work.opened, before), strict=True))
    return {number: chats for number, chats in (about.corrected | now).items() if chats != as_read.get(number)}


def _picked(session: SessionState, source: Source, about: Intake, numbers: Sequence[int]) -> tuple[Reading, Intake]:
    """Some of the file's conversations, with the user's corrections."""
    corrected = _corrected(session, source, about)
    reading = source.read(numbers) if numbers else Reading(Scenario(), source.format)
    if corrected.keys() & numbers:
        each = (corrected[n] if n in corrected else intake.with_own_system(source.read([n]).scenario) for n in numbers)
        system, chats = shared_system([chat for chats in each for chat in chats])
        reading = replace(reading, scenario=reading.scenario.but(system=system, chats=chats))
    return reading, about.but(picked=numbers, corrected=corrected)


def pick(session: SessionState, numbers: Sequence[int]) -> None:
    source, before = source_of(session), session.work.intake
    if not source or not before:
        return
    reading, about = _picked(session, source, before, numbers)
    if not before.picked:
        return _start(session, reading, about, session.work.pasted)
    opened = session.work.opened
    scenario = intake.repicked(session.scenario, reading.scenario, opened=opened)
    system = reading.scenario.system if scenario.system == reading.scenario.system else ""
    session.commit(
        Snapshot(scenario, session.view.of_new_chat()),
        opened=reading.scenario.but(chats=scenario.chats, system=system, settings=opened.settings),
        intake=about.but(**_remarks(reading, scenario.settings.model)),
    )


def shared_by_all(session: SessionState) -> Scenario:
    """What any conversation of the file would be opened with: the settings, and what the user wrote beside the chat."""
    scenario = _replaced_by(session, Scenario())
    return scenario.but(question="", settings=scenario.settings.but(window=session.scenario.settings.window))


def open_compared(session: SessionState, number: int) -> None:
    """Open one conversation of the file alone, in the window in which it was compared."""
    source, about = source_of(session), session.work.intake
    if source and about and about.picked != (number,):
        window = session.scenario.settings.window
        _start(session, *_picked(session, source, about, [number]), session.work.pasted, window=window)
