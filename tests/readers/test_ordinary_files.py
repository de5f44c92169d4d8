"""Chats as people save them: from a phone, a terminal, a printer or a word processor."""

import json
from pathlib import Path

import pytest

from mostrador.engine.counted_scenario import CountedScenario
from mostrador.readers import open_source, read, read_document

SAMPLES = Path(__file__).parent / "samples" / "saved"


def opened(name):
    return read((SAMPLES / name).read_bytes(), name=name)


def roles(reading):
    return "".join(message.role[0] for message in reading.scenario.chats[0].messages)


@pytest.mark.parametrize(
    ("name", "expected", "first", "last"),
    [
        ("copilot_activity.csv", "uaua", "Always give me", "Bake it for forty minutes."),
        ("copilot_page_preview.txt", "uaua", "Help me plan", "Water at dawn."),
        ("claude_page_tools.txt", "ua", "Draw a plan", "Saved as garden.md. It has four beds."),
        ("labelled_printed.pdf", "uaua", "I have a fixed budget", "A steel one is 30 euros."),
        ("claude_code_export.txt", "uataua", "Add a watering", "Done: the index is in schema.sql."),
        ("perplexity_export.md", "uaua", "¿Cuándo se poda", "En las mismas fechas."),
        ("whatsapp_meta_ai.txt", "uauaua", "Hola. Soy", "Flan de huevo."),
        ("whatsapp_chatgpt_android.txt", "uauaua", "Hola. Soy", "Flan de huevo."),
        ("whatsapp_chatgpt_iphone.txt", "uauaua", "Hola. Soy", "Flan de huevo."),
        ("whatsapp_export.zip", "uauaua", "Hola. Soy", "Flan de huevo."),
        ("deepseek_export.json", "uaaua", "Why are there", "The Sun and the Moon line up."),
        ("chat_in_word.docx", "uaua", "Always answer in grams.", "500 grams."),
        ("aes_no_password.pdf", "u", "The shop", "The shop opens at nine."),
    ],
)
def test_samples(name, expected, first, last):
    reading = opened(name)
    messages = reading.scenario.chats[0].messages
    assert (roles(reading), messages[-1].text) == (expected, last) and messages[0].text.startswith(first)


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("chatgpt_printed.pdf", "read.printed_chat"),
        ("gemini_one_page.pdf", "read.printed_chat"),
        ("share_link.txt", "read.share_link"),
        ("chat_textedit.rtf", "read.rtf"),
    ],
)
def test_what_is_not_the_conversation_is_named(refusal, name, key):
    assert refusal(opened, name).key == key


def test_word_is_a_document_and_rtf_is_not(refusal):
    assert "500 grams." in read_document("a.docx", (SAMPLES / "chat_in_word.docx").read_bytes()).text
    assert refusal(read_document, "a.txt", (SAMPLES / "chat_textedit.rtf").read_bytes()).key == "read.rtf"


def test_a_terminals_only_rule_is_the_users():
    statements = CountedScenario(opened("claude_code_export.txt").scenario).statements.all
    assert [each.text for each in statements if each.sure] == ["Never edit the files under vendor/"]


@pytest.mark.parametrize(
    "stamp",
    [
        "3/14/26, 6:10\u202fPM - ",
        "14/03/2026, 6:10 p.\xa0m. - ",
        "\u200e[14.03.26, 18:10:05] ",
        "[18:10, 14/3/2026] ",
        "2026-03-14 18.10 - ",
        "2026. 3. 14. 오후 6:10 - ",
        "[2026/3/14 下午6:10:05] ",
        "١٤/٣/٢٠٢٦، ٦:١٠ م - ",
    ],
)
def test_a_time_and_a_name_in_any_locale(said, stamp):
    plan = "A plan:\n09:00 - Breakfast: toast"
    text = f"{stamp}A notice.\n{stamp}Ana María: Hi\n{stamp}Meta AI: {plan}\n{stamp}Ana María: Thanks"
    assert said(text) == [("user", "Hi"), ("assistant", plan), ("user", "Thanks")]


@pytest.mark.parametrize(
    "text",
    [
        (SAMPLES / "api_notes.txt").read_text(),
        "Tortilla\n\nIngredientes: huevos\nRespuesta: fría\n\nFlan\n\nIngredientes: leche\nRespuesta: dulce",
        "09:00 - Welcome: doors open\n10:00 - Talk: tokens\n11:00 - Talk: memory",
        "> A quote.\n\n• One\n• Two\n\n> Another.",
        "See https://chatgpt.com/share/1 and say what you think of it.",
    ],
)
def test_a_repeated_word_is_no_speaker(said, text):
    assert said(text) == [("user", text.strip())]


@pytest.mark.parametrize("label", ["{}: ", "**{}:** ", "14/3/26, 18:10 - {}: "])
def test_the_user_can_say_who_is_who(said, refusal, label):
    lines = [("Ana", "Hi"), ("Sol", "Hello"), ("Ana", "And?"), ("Sol", "Note: no more")]
    text = "\n".join(label.format(name) + words for name, words in lines)
    assert open_source(text).possible_speakers == lines[:2]
    assert said(text, user="sol") == [("user" if name == "Sol" else "assistant", words) for name, words in lines]
    assert "Ana, Sol" in str(refusal(read, text, user="Bo"))


@pytest.mark.parametrize(
    "times",
    [
        ["2026-07-09T10:01:00", "2026-07-09T10:01:00", "2026-07-09T10:05:00", "2026-07-09T10:05:00"],
        ["7/19/2026 11:59 AM", "7/19/2026 12:01 PM", "7/19/2026 1:00 PM", "7/20/2026 9:00 AM"],
        ["46212.41", "46212.41", "46212.42", "46212.42"],
        ["2026-07-09", "2026-07-09", "2026-07-10", "2026-07-10"],
    ],
)
@pytest.mark.parametrize("order", [(0, 1, 2, 3), (3, 2, 1, 0), (2, 3, 0, 1)])
def test_rows_are_read_in_the_order_of_their_times(said, times, order):
    chat = [("user", "One"), ("assistant", "Two"), ("user", "Three"), ("assistant", "Four")]
    table = "time,role,text\n" + "\n".join(",".join((times[at], *chat[at])) for at in order)
    log = (json.dumps({"timestamp": times[at], "role": chat[at][0], "content": chat[at][1]}) for at in order)
    assert said(table) == said("\n".join(log)) == chat


def test_no_break_spaces_left_by_copying_are_spaces_and_typeset_ones_stay(said):
    answer = "«\xa0Oui\xa0», 1\xa0000\xa0000\xa0g."
    copied = "Always answer in grams.".replace(" ", "\xa0")
    assert said(f"User: {copied}\nAssistant: {answer}") == [("user", "Always answer in grams."), ("assistant", answer)]


def test_an_iphones_notice_under_a_name_is_no_message(said):
    lines = ["Meta AI: \u200eMessages are encrypted.", "Ana: Hi", "Meta AI: Hello"]
    text = "\n".join(f"[15/03/26, 10:00:01] {line}" for line in lines)
    assert said(text) == [("user", "Hi"), ("assistant", "Hello")]
