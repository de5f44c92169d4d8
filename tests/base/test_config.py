import pytest

from mostrador import InputError
from mostrador.base.config import config
from mostrador.base.translation import Translator


@pytest.mark.parametrize(
    ("name", "given", "read"),
    [("timeout", "1.5", 1.5), ("timeout", "", 120), ("short_links", "OFF", False), ("model", " tiny ", "tiny")],
)
def test_a_setting_is_read_as_it_was_meant(monkeypatch, name, given, read):
    monkeypatch.setenv(f"MOSTRADOR_{name.upper()}", given)
    assert getattr(config(), name) == read


@pytest.mark.parametrize("given", ["soon", "-1"])
def test_a_setting_that_cannot_be_used_is_named(monkeypatch, given):
    monkeypatch.setenv("MOSTRADOR_TIMEOUT", given)
    with pytest.raises(InputError, match="MOSTRADOR_TIMEOUT"):
        config()


def test_the_data_folder_is_where_released_stores_are(monkeypatch, tmp_path):
    monkeypatch.delenv("MOSTRADOR_DATA")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert config().data == tmp_path / "mostrador"


@pytest.mark.parametrize(
    ("language", "written"), [("en", "2,048 12,000 1,234.50 3"), ("es", "2048 12\xa0000 1234,50 3")]
)
def test_numbers_are_written_as_each_language_writes_them(language, written):
    assert Translator(language).format("{} {} {:.2f} {:.0f}", 2048, 12000, 1234.5, 3.2) == written
