import datetime

import pytest

from mostrador.readers import open_source, read

ARTICLE = "The harbor opened in 1911.\nIt was small.\n\nNote: nobody came.\n\n\nIt closed in 1920."


def test_plain_text_in_three_ways(said):
    assert said(ARTICLE, plain="paragraphs") == [
        ("user", "The harbor opened in 1911.\nIt was small."),
        ("user", "Note: nobody came."),
        ("user", "It closed in 1920."),
    ]
    assert said(ARTICLE) == [("user", ARTICLE)]
    scenario = read(ARTICLE, name="harbor.txt", plain="document").scenario
    assert (scenario.chats, scenario.documents[0].name, scenario.documents[0].text) == (
        (),
        "harbor.txt",
        ARTICLE,
    )


def test_long_lines_are_paragraphs_unless_they_were_wrapped(said):
    lines = [f"This is the paragraph number {number}, whole on its one line." for number in range(3)]
    assert said("\n".join(lines), plain="paragraphs") == [("user", line) for line in lines]
    assert len(said("\n".join(line[:-1] for line in lines), plain="paragraphs")) == 1


def test_a_code_block_stays_in_one_paragraph(said):
    assert said("See:\n```\na\n\nb\n```\n\nDone", plain="paragraphs") == [
        ("user", "See:\n```\na\n\nb\n```"),
        ("user", "Done"),
    ]


def test_plain_text_can_have_several_chats():
    chats = read("I live in Lima.\n--- New chat 2026-03-02 ---\nWhere do I live?").scenario.chats
    assert [(chat.date, len(chat.messages)) for chat in chats] == [(None, 1), (datetime.date(2026, 3, 2), 1)]


@pytest.mark.parametrize(
    "text",
    [
        "¿Qué es <|endoftext|>?",
        "👩‍👩‍👧 🎉",
        "Cuesta $5 hoy y $10 mañana",
        "<script>alert(1)</script>",
        "![a cat](https://example.com/cat.png)",
        "[1] Smith wrote this first.",
        "[Laughs] That was close.",
        '["Wait," she said] and left.',
        "[[Home]] is a wiki link",
        "{name}, your order has shipped",
        "42",
        "Memory: a short history",
        "Answer: nobody knows",
        "AI: the next ten years",
        "You said it would rain.",
        "The minister said:\nwe shall see",
        "Author, text and reader are one.",
        "| Author | Text |\n|---|---|\n| Lorca | Verde |",
    ],
)
def test_prose_is_kept_as_typed(said, text):
    assert open_source(text).format == "plain"
    assert said(text) == [("user", text)]


def test_an_article_that_quotes_an_exchange_is_prose():
    assert read("Long ago there was a program. " * 60 + "\n\nUser: Hi\nAI: Hello\n\nThe end.").format == "plain"


@pytest.mark.parametrize("nothing", ["", " \n\t", b"", b"\xef\xbb\xbf\r\n"])
def test_empty_input_is_refused(refusal, nothing):
    assert refusal(read, nothing).key == "read.empty"


ASK, ANSWER, THANKS = "How tall is Teide? In meters.", "It is 3,715 m.\n\nSources\nvary a little.", "Thanks"
PAGES = {
    "chatgpt": f"Skip to content\nChat history\nNew chat\nVolcanoes\nYou said:\n{ASK}\nChatGPT said:\n"
    f"Thought for 8s\n\n{ANSWER}\nSources\n\nYou said:\n{THANKS}\n\n"
    "ChatGPT can make mistakes. Check important info.",
    "chatgpt in spanish": f"Saltar al contenido\nTú dijiste:\n{ASK}\n\n2/2\nChatGPT dijo:\n"
    f"Memoria actualizada\nPensado durante 8s\n{ANSWER}\nFuentes\nDijiste:\n{THANKS}",
    "other spaces and case": f"TÚ\xa0DIJISTE:\n{ASK}\nCHATGPT\xa0DIJO:\n{ANSWER}\ndijiste:\n{THANKS}",
    "chatgpt plus": f"Dijiste:\n{ASK}\nChatGPT Plus\n{ANSWER}\nDijiste:\n{THANKS}",
    "a custom gpt": f"You said:\n{ASK}\nPeak Guide said:\n{ANSWER}\nYou said:\n{THANKS}",
    "as markdown": f"##### You said:\n{ASK}\n###### ChatGPT said:\n{ANSWER}\n##### You said:\n{THANKS}",
    "after the first label": f"{ASK}\nChatGPT said:\n{ANSWER}\nYou said:\n{THANKS}",
    "gemini": f"Conversation with Gemini\nYou said\n{ASK}\n\nGemini said\n{ANSWER}\n\nYou said\n{THANKS}",
    "gemini with previews": f"Conversación con Gemini\nHas dicho How tall is…\n{ASK}\nGemini ha dicho\n"
    f"{ANSWER}\nHas dicho {THANKS}\n{THANKS}",
    "claude": f"You said: How tall is Teide?\n{ASK}\n10:32 AM\nClaude responded: It is 3,715 m.\n{ANSWER}\n"
    f"Mar 2\nYou said: {THANKS}\n{THANKS}\nShow more\n10:33",
    "claude in spanish": f"Dijiste: How tall is Te...\n{ASK}\n2 mar\nClaude respondió: It is 3,715 m.\n"
    f"{ANSWER}\n\nDijiste: {THANKS}\n{THANKS}",
    "labels on the text's line": f"You said: {ASK}\nChatGPT said: {ANSWER}\nYou said: {THANKS}",
}


@pytest.mark.parametrize("page", PAGES)
def test_copied_pages(said, page):
    assert said(PAGES[page]) == [("user", ASK), ("assistant", ANSWER), ("user", THANKS)]
    reading = read(PAGES[page])
    assert (reading.format, reading.uncounted[0]) == ("web_page", "system_prompt")


@pytest.mark.parametrize(
    "text",
    [
        "Skip to contentYou said:Is it far?ChatGPT said:Not very.You said:Good",
        "You said Is it far? Gemini said Not very. You said Good",
        "You said: Is it…Is it far?Claude responded: Not very.Not very.You said: GoodGood",
    ],
)
def test_a_page_that_lost_its_line_breaks(said, text):
    assert said(text) == [("user", "Is it far?"), ("assistant", "Not very."), ("user", "Good")]


def test_a_message_that_looks_like_noise_or_a_label_is_kept(said):
    text = "You said:\n2/2\nChatGPT said:\nYou said: two halves.\nThat is 1."
    assert said(text) == [("user", "2/2"), ("assistant", "You said: two halves.\nThat is 1.")]
