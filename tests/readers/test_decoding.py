"""Bytes to text: each encoding gives the text that was saved, and other files are refused."""

import codecs
import gzip
import io
import json
import random
import zipfile

import pytest

from mostrador.base.translation import Translator
from mostrador.readers import decode, read, read_document
from mostrador.readers.files import decoding

WESTERN = [
    "",
    "Hello\n",
    "User: What’s £5 in €?\nAssistant: About €6.",
    "Usuario: Mañana iré a Bogotá.\nAsistente: ¡Qué bien! ¿Necesitas información?",
    "El niño comió piña y después se durmió en el sillón de su tía.\n" * 300,
    "rol;texto\nusuario;¿Cuánto?\nasistente;5 €\n",
    '[{"role": "user", "content": "pingüino, cigüeña, vergüenza"}]',
    "def f(x):\n    return {k: v[0] for k, v in x.items() if v != []}\n",
    'User: <meta charset="windows-1252"> café\n',
]
OTHER = [
    "Usuario: ¿Qué? 😂\nAsistente: ¡Sí! ✅",
    "👨‍👩‍👧‍👦 ❤️ 🇪🇸",
    "Привет, как дела? Сегодня хорошая погода.",
    "你好，今天天气很好。我们去公园吧。",
    "こんにちは、カタカナとﾊﾝｶｸ。",
    "مرحبا كيف حالك",
    "नमस्ते दुनिया",
    "Tiếng Việt rất đẹp ở đây",
    "├── a\n│   └── b\n",
    "!!!???...\n" * 300,
    "año\n" * 300,
    "\x1b[32mUser:\x1b[0m Hi\n\x1b[1;34mAssistant:\x1b[0m Hello\n",
]
RUSSIAN = "Пользователь: Привет\nАссистент: Здравствуйте! Чем могу помочь?"


def start(value):
    return ascii(value[:20])


@pytest.mark.parametrize("text", WESTERN + OTHER, ids=start)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_in_any_language(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", [text for text in WESTERN if len(text) > 16], ids=start)
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be"])
def test_english_and_spanish_without_a_byte_order_mark(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_the_mark_and_carriage_returns_are_dropped():
    assert decode(codecs.BOM_UTF16_BE + "año\r\n".encode("utf-16-be")) == "año\n"


@pytest.mark.parametrize("text", ["User: Да\nAssistant: Да\n", '{"role": "user", "text": "你好"}'])
def test_short_utf_8_in_two_alphabets(text):
    assert decode(text.encode()) == text


@pytest.mark.xfail(strict=True, reason="charset-normalizer misjudges these.")
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Hello\n", "utf-16-le"),
        ("\x1b[32mUser:\x1b[0m Hi\n\x1b[1;34mAssistant:\x1b[0m Hello\n", "utf-16-le"),
    ],
    ids=start,
)
def test_very_short_text(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "data",
    [
        RUSSIAN.encode("cp1251"),
        json.dumps([{"role": "user", "content": RUSSIAN}] * 50, ensure_ascii=False).encode("cp1251"),
        gzip.compress(RUSSIAN.encode(), mtime=0),
        b"\x89PNG\r\n\x1a\n" + random.Random(0).randbytes(2000),
        bytes(range(256)),
    ],
    ids=["windows-1251", "windows-1251 json", "gzip", "png", "every byte"],
)
def test_a_file_that_cannot_be_read_says_to_save_it_as_utf8(refusal, data):
    for error in (refusal(read, data), refusal(read_document, "notes.txt", data)):
        assert all("UTF-8" in error.explain(Translator(language)) for language in ("en", "es"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
@pytest.mark.parametrize("sample_bytes", range(400, 600, 4))
def test_the_sample_of_a_large_file_does_not_split_a_character(monkeypatch, encoding, sample_bytes):
    monkeypatch.setattr(decoding, "SAMPLE_BYTES", sample_bytes)
    text = "El niño está aquí 🙂 y mañana también. " * 30
    assert decode(text.encode(encoding)) == text


def test_another_encoding_after_the_sample_is_refused(refusal, monkeypatch):
    monkeypatch.setattr(decoding, "SAMPLE_BYTES", 400)
    data = ("User: Hello\n" * 100 + RUSSIAN).encode("cp1251")
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("chat.txt", data)
    errors = [refusal(decode, data), refusal(read, data), refusal(read, zipped.getvalue())]
    assert {error.key for error in errors} == {"read.encoding"}


@pytest.mark.parametrize("text", ["¿Qué?\n", "¡Sí!", "€5", "café", "Hello\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_word_or_two(text, encoding):
    assert decode(text.encode(encoding)) == text
