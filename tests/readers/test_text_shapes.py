"""Markdown chats, chat templates, tables of prompts, nested ZIPs, saved pages and dates."""

import io
import zipfile
from pathlib import Path

import pytest

from mostrador.base import limits
from mostrador.base.translation import Translator
from mostrador.readers import open_source, read

SAMPLES = Path(__file__).parent / "samples"
SAID = [("user", "Is it late?"), ("assistant", "Not yet."), ("user", "And now?"), ("assistant", "Yes.")]
SYSTEM = [("system", "Be brief.")]


def chat(user, assistant, said=SAID):
    return "".join((user if role == "user" else assistant).format(text) for role, text in said)


@pytest.mark.parametrize(
    ("user", "assistant", "guesses"),
    [
        ("**User**\n\n{}\n\n---\n\n", "**Cursor**\n\n{}\n\n---\n\n", ()),
        ("_**User (2026-03-02 10:00Z)**_\n\n{}\n\n", "_**Agent (model x)**_\n\n{}\n\n", ()),
        ("## Me\n{}\n", "## Claude Sonnet 4.5\n{}\n", ()),
        ("**User:** {}\n", "**Nimbus:** {}\n", ("other_speaker",)),
        ("### 🧑 Ana María\n{}\n", "### 🤖 Assistant\n{}\n", ("other_speaker",)),
        ("## Ana\n\n{}\n\n", "## Nimbus\n\n{}\n\n", ("first_speaker",)),
        ("**Íñigo** (10:02): {}\n\n", "**Dr. Sol** (10:03): {}\n\n", ("first_speaker",)),
        ("## Ana - 10:02\n\n{}\n\n", "## Nimbus - 10:03\n\n{}\n\n", ("first_speaker",)),
        ("## chat-1\n\n> {}\n\n", "{}\n\n___\n###### [top](#contents)\n", ("quoted_questions",)),
    ],
)
@pytest.mark.parametrize("title", ["", "# Bedtime\n_Exported on 3/14/2026 from Cursor (1.2)_\n\n---\n\n"])
def test_markdown_chats(said, user, assistant, guesses, title):
    text = title + chat(user, assistant)
    assert (said(text), read(text).guesses) == (SAID, guesses)
    assert all(Translator("es")(f"guess.{key}") for key in guesses)


def test_an_answer_keeps_its_own_headings_and_code(said):
    answer = "## Plan\n\nSleep.\n\n```\n## Ana\n```"
    messages = [SAID[0], ("assistant", answer), *SAID[2:]]
    assert said(chat("## Ana\n{}\n\n", "## Nimbus\n{}\n\n", messages)) == messages


@pytest.mark.parametrize(
    "text",
    [
        "# Harbor\n\n## History\n\nOld.\n\n## Today\n\nClosed.",
        "# Roles\n\n## User\n\nReads.\n\n## Admin\n\nWrites.",
        "**Pros**\n\nFast.\n\n**Cons**\n\nLoud.\n\n**Pros**\n\nCheap.\n\n**Cons**\n\nSlow.",
        "## Lima\n\n### Food\n\nFish.\n\n### Sights\n\nSea.\n\n## Quito\n\n### Food\n\nSoup.\n\n### Sights\n\nHills.",
        "## Chapter 1\n\n> A motto\n\nText.\n\n## Chapter 2\n\n> Another\n\nText.",
        "A table:\n\n| Input | Output |\n|---|---|\n| 1 | 2 |",
        "What is <|im_start|>user for?\n\nAnd [INST]?",
    ],
)
def test_an_article_stays_plain_and_says_so(text):
    assert (read(text).format, read(text).guesses) == ("plain", ("one_text",))


def test_one_paragraph_needs_no_note():
    assert read("Is it late?").guesses == ()


def test_answers_under_an_unknown_plain_label_are_pointed_out():
    assert read(chat("User: {}\n", "Nimbus: {}\n")).guesses == ("unknown_speaker",)


def test_cline_results_are_not_turns(said):
    result = "[read_file for 'a.py'] Result:\nx = 1"
    messages = [("user", "<task>Fix</task>"), SAID[1], ("user", f"{result}\n<feedback>\nStop\n</feedback>"), SAID[3]]
    text = chat("**User:**\n\n{}\n\n---\n\n", "**Assistant:**\n\n{}\n\n---\n\n", messages)
    assert said(text) == [*messages[:2], ("tool", result), ("user", "Stop"), SAID[3]]


def template(opening, message, closing=""):
    return opening + "".join(message.format(*said) for said in SYSTEM + SAID) + closing


CHATML = template("", "<|im_start|>{}\n{}<|im_end|>\n", "<|im_start|>assistant\n")


@pytest.mark.parametrize(
    "text",
    [
        *(CHATML, repr(CHATML), f"```text\n{CHATML}```"),
        template("<|begin_of_text|>", "<|start_header_id|>{}<|end_header_id|>\n\n{}<|eot_id|>"),
        template("<|begin_of_text|>", "<|header_start|>{}<|header_end|>\n\n{}<|eot|>"),
        "<s>[INST] <<SYS>>\nBe brief.\n<</SYS>>\n\nIs it late? [/INST] Not yet. </s><s>[INST] And now? [/INST] Yes.",
    ],
)
def test_chat_templates(said, text):
    assert said(text) == SYSTEM + SAID


def test_a_template_keeps_tools_and_reasoning_apart(said):
    call = '<think>Look.</think><tool_call>{"name": "clock"}</tool_call>'
    messages = [SAID[0], ("assistant", call), ("user", "<tool_response>9</tool_response>")]
    text = "".join(f"<|im_start|>{role}\n{text}<|im_end|>\n" for role, text in messages)
    assert said(text) == [SAID[0], ("reasoning", "Look."), ("assistant", ""), ("tool", "9")]


def test_tables_of_prompts(said):
    assert said((SAMPLES / "prompt_response.csv").read_bytes()) == SAID
    assert said("Sistema;Pregunta;Respuesta\nBe brief.;Is it late?;Not yet.\nBe brief.;And now?;Yes.") == SYSTEM + SAID
    assert said("instruction,input,output\nAdd,1 2,3") == [("user", "Add\n\n1 2"), ("assistant", "3")]
    assert read("prompt,response,context\nLate?,No,It is noon").uncounted == ("columns",)


def zipped(name, data):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return buffer.getvalue()


def test_a_zip_inside_a_zip(refusal, monkeypatch):
    data = (SAMPLES / "nested_export.zip").read_bytes()
    assert (read(data).format, read(data).scenario.turn_count) == ("chatgpt", 1)
    assert refusal(read, zipped("a.zip", data)).key == "read.zip_depth"
    assert refusal(read, zipped("a.zip", b"damaged")).key == "read.zip"
    monkeypatch.setattr(limits, "INFLATED_ZIP_BYTES", 1000)
    assert refusal(read, zipped("a.zip", zipped("chat.txt", "a" * 950))).key == "read.inflated"


def test_a_saved_page_is_refused_with_what_to_bring(refusal):
    assert "conversations.json" in str(refusal(read, (SAMPLES / "chat.html").read_bytes()))
    assert refusal(read, b"<html><p>Hi</p></html>", name="a.html").key == "read.saved_page"
    assert read("<div>Why is this not centered?</div>").format == "plain"


def test_published_files(public_data, refusal):
    folder = public_data / "other-shapes"
    for name, turns in (("exporter_chatgpt.md", 5), ("chatml_prompt.txt", 2)):
        assert read((folder / name).read_bytes()).scenario.turn_count == turns
    assert refusal(read, (folder / "chatgpt_saved_dom.html").read_bytes()).key == "read.saved_page"


def dated(*dates):
    return "chat,role,text,date\n" + "".join(f'{number},user,Hi,"{date}"\n' for number, date in enumerate(dates))


@pytest.mark.parametrize(
    "date",
    [
        *("14/03/2026", "3/14/26 9:05 PM", "2026/03/14", "14.03.2026", "2026-03-14T23:00:00-05:00", "1773489600"),
        *("14 de marzo de 2026", "sábado, 14 de marzo del 2026", "Sat, 14 Mar 2026 10:00", "14-Mar-26", "20260314"),
        *("March 14th, 2026", "14 mar. 2026"),
    ],
)
def test_dates_in_a_table(date):
    assert str(open_source(dated(date)).listing[0].date) == "2026-03-14"


@pytest.mark.parametrize(("other", "date"), [("14/03/2026", "2026-03-02"), ("03/14/2026", "2026-02-03")])
def test_other_rows_settle_an_ambiguous_date(other, date):
    assert str(open_source(dated("02/03/2026", other)).listing[0].date) == date


@pytest.mark.parametrize("others", [(), ("14/03/2026", "03/14/2026")])
def test_an_ambiguous_date_is_refused_with_its_line(refusal, others):
    assert "“02/03/2026” at line 2" in str(refusal(read, dated("02/03/2026", *others)))


@pytest.mark.parametrize("text", [dated("soon"), dated("31/02/2026"), "--- New chat 3 de marzo ---\nUser: Hi"])
def test_a_date_that_cannot_be_read_is_named(text):
    assert (read(text).scenario.chats[0].date, read(text).uncounted) == (None, ("dates",))


@pytest.mark.parametrize("title", ["Marketing 2026", "Decisions 2026", "Mayores 2026"])
def test_a_word_that_starts_like_a_month_is_no_date(title):
    reading = read(f"--- New chat {title} ---\nUser: Hi")
    assert (reading.scenario.chats[0].date, reading.uncounted) == (None, ())
