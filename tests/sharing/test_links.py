import base64
import json
import random
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mostrador import InputError, Scenario
from mostrador.readers import read
from mostrador.scenario import Prices, View, scenario_file
from mostrador.scenario.editing import reword
from mostrador.scenario.examples import NAMES, example
from mostrador.scenario.request_body import digest
from mostrador.sharing import address, link, room
from mostrador.sharing.edits import diff, patch
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.report import Report
from tests.making import random_scenario, seeds

FROZEN = Path(__file__).parent / "frozen"
BAKERY = Snapshot.of_example("bakery", "es")
json_values = st.recursive(
    st.integers() | st.text("ab.\n"),
    lambda inner: st.lists(inner) | st.dictionaries(st.text("ab="), inner),
    max_leaves=12,
)


def token_of(payload):
    raw = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
    return "1." + base64.urlsafe_b64encode(zlib.compress(raw)).decode()


@given(seeds, st.text(), st.sampled_from([None, BAKERY.origin]))
def test_a_link_and_a_file_round_trip(seed, text, origin):
    snapshot = Snapshot(random_scenario(seed).but(system=text), View(lang="es", turn=2, text=text), origin)
    assert link.decode(link.encode(snapshot)) == snapshot
    assert read(scenario_file.dumps(snapshot.scenario).encode()).scenario == snapshot.scenario


@given(json_values, json_values)
def test_edits_turn_the_old_value_into_the_new(old, new):
    assert patch(old, diff(old, new)) == new


def test_an_edited_examples_link_holds_only_the_edits():
    edited = BAKERY._replace(scenario=reword(BAKERY.scenario, 9, lambda text: "¿Y el pan?").tuned(window=999))
    url = link.share_link(edited, "https://example.org")
    assert len(url) < room.SCANS_FROM_AFAR_CHARS
    assert link.decode(address.split(url)[1]["s"]) == edited


def test_links_past_the_limits_are_refused():
    noise = random.Random(1).randbytes(7000).hex()
    with pytest.raises(InputError, match="limit is 8,000"):
        link.share_link(Snapshot(Scenario(question=noise)), "https://example.org")
    with pytest.raises(InputError, match="more than 2 MB"):
        link.decode(token_of(b" " * 3_000_000))
    with pytest.raises(InputError, match="newer Mostrador"):
        link.decode("2.abc")


def test_a_fuzzed_link_raises_only_our_own_error():
    rng, good = random.Random(3), (FROZEN / "v1-edited.link").read_text()
    junk = [
        None,
        [],
        {},
        "x",
        -1,
        1e99,
        True,
        [[]],
        {"=": 1},
        {"splice": [[9, 1, 2]]},
        {"items": 1},
        {"keys": {"chats": {"=": [1]}}},
    ]
    tokens = [good[: rng.randrange(len(good) - 2)] for _ in range(100)] + [
        "",
        ".",
        "1.é",
        "1." + "A" * 99,
        token_of(b"[" * 9999),
    ]
    for _ in range(1500):
        payload = rng.choice([{"example": ["bakery", "en"], "edits": {"keys": {}}}, {"scenario": {}}]) | {"view": {}}
        key = rng.choice(list(payload))
        field = rng.choice([*Scenario.model_fields, *View.model_fields])
        payload[key] = rng.choice([rng.choice(junk), {field: rng.choice(junk)}, {"keys": {field: rng.choice(junk)}}])
        tokens.append(token_of(payload))
    refused = 0
    for token in tokens:
        try:
            link.decode(token).usable()
        except InputError:
            refused += 1
    assert 1000 < refused < len(tokens)


def test_the_address_holds_every_setting_and_none_of_the_text():
    prices = Prices(input=1.5, output=2, cache_read=0.1, cache_write=2)
    scenario = BAKERY.scenario.tuned(
        window=999, memory=False, options={"limit": 5}, prices=prices, columns=["ollama", "select", "letta"]
    )
    changed = Snapshot(scenario, View(lang="es", turn=3, text="secret", deck=["secret"]), BAKERY.origin)
    query = address.parameters(changed, BAKERY)
    assert (query["window"], query["memory"], query["columns"]) == ("999", "0", "ollama,select,letta")
    assert address.adjusted(BAKERY, query) == (changed._replace(view=View(lang="es", turn=3)), [])


def test_a_bad_parameter_is_skipped_and_a_missing_tokenizer_is_replaced_with_a_notice():
    opened, notices = address.adjusted(BAKERY, {"window": "1", "reply": "7", "tokenizer": "someone/else"})
    settings = opened.scenario.settings
    assert (settings.window, settings.reply, settings.tokenizer) == (2048, 7, "o200k_base")
    assert [notice.key for notice in notices] == ["error.window", "link.tokenizer"]


@pytest.mark.parametrize(
    ("page", "base"),
    [
        ("https://a.org/talk/products", "https://a.org/talk"),
        ("http://localhost:8501/", "http://localhost:8501"),
        ("http://tour", "http://tour"),
    ],
)
def test_the_base_address_keeps_a_path_prefix(page, base):
    assert room.base_address(page) == base


def test_version_1_files_and_links_still_open_whole():
    fields = json.loads((FROZEN / "v1.json").read_text("utf-8"))
    expected = json.loads((FROZEN / "v1-defaults.json").read_text("utf-8"))
    scenario = read((FROZEN / "v1.json").read_bytes()).scenario
    assert json.loads(scenario_file.dumps(scenario)) == fields
    assert link.decode((FROZEN / "v1.link").read_text())[:2] == (
        scenario,
        View(lang="es", turn=2, present=True, step=1),
    )
    edited = link.decode((FROZEN / "v1-edited.link").read_text()).scenario
    assert edited == reword(BAKERY.scenario, 9, lambda text: "¿Y el pan?").tuned(window=999)
    # Stored formats leave defaults out, so a default that changed would change what they open.
    assert expected["settings"].items() <= Scenario().settings.model_dump(mode="json").items()
    assert (
        expected["view"].items()
        <= link.decode(token_of({"scenario": {}, "view": {}})).view.model_dump(mode="json").items()
    )


def test_the_examples_that_links_are_edits_of_never_change():
    frozen = json.loads((FROZEN / "examples.json").read_text())
    assert frozen.keys() >= {f"{name}/{language}" for name in NAMES for language in ("en", "es")}
    assert {key: digest(scenario_file.to_fields(example(*key.split("/")).scenario)) for key in frozen} == frozen


def test_a_file_and_a_link_with_a_log_setups_and_a_view_still_open_whole():
    stored = (FROZEN / "v2-log.json").read_text("utf-8")
    reading = read(stored)
    assert json.loads(scenario_file.dumps(reading.scenario, reading.view)) == json.loads(stored)
    assert link.decode((FROZEN / "v1-log.link").read_text()) == Snapshot(reading.scenario, reading.view)
    report = Report.of(reading.scenario, reading.view)
    assert (report.record().prompt_tokens, report.name(report.product)) == (220, "Small")


@pytest.mark.parametrize(("name", "language"), [("lighthouse", "es"), ("compaction", "en")])
def test_a_link_to_an_edit_of_a_later_example_still_opens(name, language):
    opened = link.decode((FROZEN / f"v1-{name}.link").read_text())
    edited = example(name, language).scenario.but(system="Mine.").tuned(window=1500)
    assert opened == Snapshot(edited, View(lang=language, turn=3), (name, language))


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_link_to_a_speakers_story_always_opens_the_same_scenario(language):
    frozen = json.loads((FROZEN / "v1-outline.json").read_text())[language]
    assert digest(scenario_file.to_fields(link.decode(frozen["link"]).scenario)) == frozen["digest"]
