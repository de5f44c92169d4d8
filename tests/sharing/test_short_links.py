import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from mostrador import InputError, Scenario
from mostrador.scenario import scenario_file
from mostrador.sharing import address, short_links
from mostrador.sharing.named_scenarios import named_scenario


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("MOSTRADOR_DATA", str(tmp_path))
    return tmp_path


def test_twenty_simultaneous_saves_lose_none():
    with ThreadPoolExecutor(20) as pool:
        saved = list(pool.map(short_links.save, map(str, range(20))))
    assert [short_links.load(each.id) for each in saved] == list(map(str, range(20)))


def test_only_its_maker_deletes_it_and_its_text_leaves_the_file(folder):
    saved = short_links.save("a-very-private-token")
    with pytest.raises(InputError, match="deletion code"):
        short_links.delete(f"{saved.id}.guess")
    short_links.delete(saved.code)
    with pytest.raises(InputError, match="was deleted"):
        short_links.load(saved.id)
    assert b"private" not in (folder / "links.sqlite3").read_bytes()


@pytest.mark.parametrize(("setting", "value", "says"), [("MB", "1", "is full"), ("PER_MINUTE", "1", "in a minute")])
def test_a_cap_refuses_new_links_and_keeps_the_old(monkeypatch, setting, value, says):
    monkeypatch.setenv(f"MOSTRADOR_SHORT_LINKS_{setting}", value)
    old = short_links.save("x" * 600_000)
    with pytest.raises(InputError, match=says):
        short_links.save("y" * 600_000)
    with pytest.raises(InputError, match="up to 1 MB"):
        short_links.save("z" * 1_000_001)
    assert short_links.load(old.id) == "x" * 600_000


def test_nothing_is_written_when_they_are_off_or_only_looked_up(folder, monkeypatch):
    with pytest.raises(InputError, match="does not exist"):
        short_links.load("unknown")
    monkeypatch.setenv("MOSTRADOR_SHORT_LINKS", "off")
    with pytest.raises(InputError, match="turned off"):
        short_links.save("x")
    assert list(folder.iterdir()) == []


def test_a_named_scenario_opens_and_a_path_does_not(folder, monkeypatch):
    (folder / "talks").mkdir()
    for file in (folder / "talks" / "keynote.json", folder / "outside.json"):
        file.write_text(scenario_file.dumps(Scenario(question="Hi")))
    monkeypatch.setenv("MOSTRADOR_SCENARIOS", str(folder / "talks"))
    assert address.source({"scenario": "keynote"}, "en")[1].scenario.question == "Hi"
    with pytest.raises(InputError, match="no scenario named"):
        named_scenario("../outside")


def test_a_version_1_store_still_opens(folder):
    frozen = Path(__file__).parent / "frozen"
    with closing(sqlite3.connect(folder / "links.sqlite3")) as database:
        database.executescript((frozen / "v1-store.sql").read_text())
    assert short_links.load("frozen") == (frozen / "v1.link").read_text()
    short_links.delete(short_links.save("new").code)
    assert short_links.load("frozen") == (frozen / "v1.link").read_text()


USES = [(short_links.save, "x"), (short_links.load, "a"), (short_links.delete, "a.b")]


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
@pytest.mark.parametrize(("use", "argument"), USES)
def test_a_newer_store_is_left_untouched(folder, use, argument, journal):
    file = folder / "links.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        database.executescript(f"PRAGMA journal_mode = {journal}; CREATE TABLE other (id); PRAGMA user_version = 2")
    before = file.read_bytes()
    with pytest.raises(InputError, match=r"newer version.*untouched"):
        use(argument)
    assert (file.read_bytes(), list(folder.iterdir())) == (before, [file])


@pytest.mark.parametrize(("use", "argument"), USES)
def test_a_data_folder_that_cannot_be_read_is_reported(folder, monkeypatch, use, argument):
    # A name that is too long fails as a closed folder does, and for the superuser too.
    monkeypatch.setenv("MOSTRADOR_DATA", str(folder / ("x" * 300)))
    with pytest.raises(InputError) as raised:
        use(argument)
    assert raised.value.key == "short.unavailable"


def test_a_refused_first_save_leaves_a_store_with_no_links(monkeypatch):
    monkeypatch.setenv("MOSTRADOR_SHORT_LINKS_MB", "0")
    with pytest.raises(InputError, match="is full"):
        short_links.save("x")
    with pytest.raises(InputError, match="does not exist"):
        short_links.load("a")


def test_one_maker_gets_a_tenth_of_the_store_and_has_it_back_by_deleting(monkeypatch, folder):
    monkeypatch.setenv("MOSTRADOR_SHORT_LINKS_MB", "20")
    first, second = (short_links.save("x" * 900_000, "192.0.2.1") for _ in range(2))
    with pytest.raises(InputError, match="their share"):
        short_links.save("x" * 900_000, "192.0.2.1")
    assert short_links.load(short_links.save("y" * 900_000, "192.0.2.2").id) and short_links.load(first.id)
    short_links.delete(second.code)
    assert short_links.load(short_links.save("z" * 900_000, "192.0.2.1").id)
    assert b"192.0.2" not in (folder / "links.sqlite3").read_bytes()
