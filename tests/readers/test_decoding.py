"""Bytes to text: each encoding gives the text that was saved, and other files are refused."""

import codecs
import gzip
import io
import random
import zipfile

import pytest

from mostrador.base.translation import Translator
from mostrador.readers import decode, read, read_document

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


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Hello\n", "utf-16-le"), (OTHER[-1], "utf-16-le"), (RUSSIAN, "cp1251"), (OTHER[3], "gbk")],
    ids=start,
)
def test_other_encodings(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress("".join(OTHER).encode(), mtime=0),
        b"\x89PNG\r\n\x1a\n" + random.Random(0).randbytes(2000),
        bytes(range(256)),
    ],
    ids=["gzip", "png", "every byte"],
)
def test_a_file_that_cannot_be_read_says_to_save_it_as_utf8(refusal, data):
    for error in (refusal(read, data), refusal(read_document, "notes.txt", data)):
        assert all("UTF-8" in error.explain(Translator(language)) for language in ("en", "es"))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_can_come_late(encoding):
    text = "User: Hello\nAssistant: Hi\n" * 9000 + "User: Mañana iré a Bogotá."
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("chat.txt", text.encode(encoding))
    assert decode(text.encode(encoding)) == text
    assert read(zipped.getvalue()).scenario.chats[0].messages[-1].text == "Mañana iré a Bogotá."


@pytest.mark.parametrize("text", ["¿Qué?\n", "¡Sí!", "€5", "café", "Hello\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_word_or_two(text, encoding):
    assert decode(text.encode(encoding)) == text
