from mostrador import replay
from tests.making import small_talk, transcript
from tests.pages.test_pages import field, opened, paste, run, session, shown


def test_why_tells_someone_whose_chat_fits_that_it_was_on_the_counter_and_offers_to_repeat_it():
    app = paste(opened(), transcript(["Never mention Paris.", "Fine.", *small_talk(5)]))
    run(app.switch_page("../../pages/why.py"))
    assert "128,000 tokens, “Never mention Paris” would still be on" in app.title[0].value.replace("\\", "")
    run(app.button(key="apply-best").click().root)
    assert session(app).scenario.chats[0].messages[-2].text.startswith("Never mention Paris")


def test_the_window_comes_from_the_ladder_or_is_any_number():
    app = opened()
    run(field(app, "window-ladder").set_value(128_000).root)
    assert session(app).scenario.settings.window == 128_000 and not app.number_input
    run(field(app, "window-ladder").set_value(0).root)
    run(field(app, "window").set_value(777).root)
    assert session(app).scenario.settings.window == 777


def test_a_paste_starts_with_caps_and_an_example_keeps_its_meaning():
    app = opened(example="bakery")
    assert session(app).scenario.settings.passages is None
    assert session(paste(app, "User: Hi")).scenario.settings.passages == 5


def test_a_setup_has_its_own_name_model_and_window_on_every_page_and_stays_out_of_the_address():
    app = opened("products", example="bakery")
    run(field(app, "column-2").set_value("new-setup").root)
    run(field(app, "setup-2-name").set_value("Zebra").root)
    run(field(app, "setup-2-model").set_value("claude-haiku-4-5").root)
    report = session(app).report
    alone = session(app).scenario.tuned(model="claude-haiku-4-5", window=200_000, memory=True, retrieval=True)
    assert report.record(report.columns[2]).layers == replay(alone).at().layers
    assert [report.window(product) for product in report.columns] == [2048, 2048, 200_000]
    assert "Zebra" not in str(app.query_params) and "tab" in app.query_params
    for page in ("counter", "cost", "why"):
        assert not run(app.switch_page(f"../../pages/{page}.py"), export=True).warning
    assert "Zebra" in shown(app)


def title(app):
    return app.title[0].value.replace("\\", "")


def test_what_if_answers_in_a_sentence_and_its_sliders_are_undone_and_kept_in_the_address():
    app = opened("whatif")
    assert "Full at turn 196; 1,000 such chats cost $" in title(app)  # (128,000 - 256 - 1,053) / 650 is 194.9.
    run(field(app, "size-document").set_value(50 * 630).root)
    assert "Full at turn 148;" in title(app) and "21,250 to 38,750" in shown(app)
    assert session(opened("whatif", sizes=app.query_params["sizes"])).view.sizes == session(app).view.sizes
    run(app.button(key="undo").click().root)
    assert "Full at turn 196;" in title(app)


def test_what_if_starts_from_my_chat_and_leaves_it_as_it_was():
    app = paste(opened(), transcript(small_talk(7)))
    before = session(app).scenario
    run(app.switch_page("../../pages/whatif.py"))
    run(app.button(key="size-mine").click().root)
    assert "Not full after 7 turns" in title(app) and session(app).scenario == before


def test_what_if_says_when_a_whole_document_does_not_fit():
    assert "Search the document" in title(opened("whatif", sizes="document:200000"))


def test_what_if_keeps_a_chosen_window_and_model_and_otherwise_follows_them():
    def after(name, value):
        sizes = session(run(field(app, name).set_value(value).root)).view.sizes
        return sizes.model, sizes.window

    app = opened("whatif")
    assert after("size-preset", "support") == ("", 8192)
    assert after("sizes-model", "claude-haiku-4-5") == after("size-preset", "pdf") == ("claude-haiku-4-5", 200_000)
    assert after("sizes-window-ladder", 128_000) == ("claude-haiku-4-5", 128_000)
    assert after("sizes-model", "gpt-5.5") == after("size-preset", "agent") == ("gpt-5.5", 128_000)
    assert field(app, "size-preset").value == "agent"


def test_why_judges_by_the_chosen_window_when_that_is_a_real_one():
    app = paste(opened(window="32000"), transcript(["Never use lists.", "Fine.", *["word " * 4000] * 10]))
    run(app.switch_page("../../pages/why.py"))
    assert "In a 32,000-token window, “Never use lists” would fall off at turn 6." in shown(app)
