from tests.pages.test_pages import field, opened, run, session


def test_a_columns_option_changes_no_other_framework_and_goes_with_reset():
    app = opened("products", example="bakery", columns="ollama,letta,langchain-trim")
    before = [session(app).report.record(name).prompt_tokens for name in ("ollama", "letta", "langchain-trim")]
    run(field(app, "option-0-ollama-limit").set_value(700).root)
    ollama, *others = (session(app).report.record(name).prompt_tokens for name in ("ollama", "letta", "langchain-trim"))
    assert ollama < 700 < before[0] and others == before[1:]
    run(app.button(key="reset").click().root)
    assert session(app).scenario.settings.options == {}
