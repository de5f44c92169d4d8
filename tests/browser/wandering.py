"""A visitor who does random things, and after each checks that the app did that and nothing else.

All is seen from outside: the input from the tab's storage, the view from the address, and the page itself.
"""

import random
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from components.adapter.parts import resolved
from components.state import tab_copy
from mostrador.base.translation import Translator
from mostrador.scenario import Settings, View
from mostrador.sharing.pages import PAGES
from scripts import harness
from tests.browser.acts import on_the_map
from tests.making import small_talk, transcript

IDLE_MS = 5000
VIEW = set(View.model_fields) - {"turn", "other_turn", "sizes", "text", "deck"} | {"page", "chat_turn", "sizes_turn"}
CHAT = {"chats", "system", "question", "documents", "memories", "facts", "toolbox", "fact", "answer", "chat_turn"}
CAPS = {"passages", "memory_tokens", "summary_tokens"}
ACTIONS = []


def action(*pages, weight=1):
    """An action does something, and returns the names of what that may change."""

    def register(method):
        ACTIONS.append((method, pages or PAGES, weight))
        return method

    return register


def input_of(work):
    fields = dict(work.scenario) | dict(work.scenario.settings) | {"text": work.text, "deck": work.deck}
    return {name: value for name, value in fields.items() if name != "settings"} | {
        f"sizes.{name}": value for name, value in work.sizes
    }


class Wanderer:
    def __init__(self, page, server, seed, *, pauses=0.06):
        """`pauses` is the share of the actions after which the tab is left idle. It also is after the last."""
        self.page, self.server, self.random, self.pauses = page, server, random.Random(seed), pauses
        self.traffic, self.done, self.trail, self.marker = harness.Traffic(page), [], ["counter"], ""

    def wander(self, actions):
        self.page.set_default_timeout(20_000)
        harness.go(self.page, self.server.url)
        self.now, self.expected = {"lang": "en", "page": "counter"}, {}
        self.paste()
        self.settle()
        self.now = self.observe()
        for _ in range(actions):
            possible = [(method, weight) for method, pages, weight in ACTIONS if self.now["page"] in pages]
            self.do(self.random.choices(*zip(*possible, strict=True))[0])
            if self.random.random() < self.pauses:
                self.do(Wanderer.pause)
        self.do(Wanderer.pause)
        self.do(Wanderer.read_the_chat)

    def do(self, method):
        before, self.expected = self.now, {}
        self.done.append(f"{method.__name__} on {before['page']}")
        try:
            named = method(self) or set()
            self.settle()
            self.now = self.observe()
            assert not self.find(":--error").count() and "Traceback" not in self.server.log.read_text()
            changed = {name: (before[name], value) for name, value in self.now.items() if value != before[name]}
            assert {name: change for name, change in changed.items() if name not in {*named, *self.expected}} == {}
            assert {name: self.now[name] for name in self.expected} == self.expected
            assert self.marker in str(self.now["chats"])
            if self.slider.count() and self.now["page"] != "tour":
                expect(self.slider).to_have_value(self.now[self.turn_name] or self.slider.get_attribute("max"))
        except Exception as error:
            error.add_note(f"After: {'; '.join(self.done)}")
            raise

    # What the visitor sees and does.

    def observe(self):
        address = urlsplit(self.page.url)
        query, page = dict(parse_qsl(address.query)), address.path.strip("/") or "counter"
        turns = [query.get("turn"), query.get("other_turn")][:: -1 if page == "whatif" else 1]
        place = {"page": page, "chat_turn": turns[0], "sizes_turn": turns[1]}
        self.history = tab_copy.unpack(self.page.evaluate("sessionStorage['mostrador-history']"))
        return {name: query.get(name) for name in VIEW} | place | input_of(self.history.present)

    @property
    def tr(self):
        return Translator(self.now["lang"])

    @property
    def slider(self):
        return self.page.get_by_role("slider", name=self.tr("word.turn"), exact=True)

    @property
    def turn_name(self):
        return "sizes_turn" if self.now["page"] == "whatif" else "chat_turn"

    def find(self, selector):
        return self.page.locator(resolved(selector)).filter(visible=True)

    def named(self, role, key, within=":--app", **values):
        return self.find(within).get_by_role(role, name=self.tr(key, **values)).filter(visible=True).first

    def settle(self):
        harness.settle(self.page)

    def click(self, role, key, within=":--app"):
        self.named(role, key, within).click(delay=40)
        self.settle()

    def choose(self, box, option):
        box.click()
        self.page.get_by_role("option", name=option).first.click()
        self.settle()

    def close_popover(self):
        self.page.mouse.click(310, 880)  # In the page's margin.
        expect(self.find(":--popover")).to_have_count(0)
        self.settle()

    def fresh(self):
        return f"zq{len(self.done)}x"

    def follow_link(self, page=None):
        page = page or self.random.choice([each for each in PAGES if each != self.now["page"]])
        self.find(":--page-link").nth(list(PAGES).index(page)).click(delay=self.random.choice([0, 40]))
        self.page.wait_for_url(lambda url: (urlsplit(url).path.strip("/") or "counter") == page)
        self.trail += [page] if page != self.trail[-1] else []
        self.expected["page"] = page

    def expect_turn(self, turn):
        self.expected[self.turn_name] = None if turn == self.slider.get_attribute("max") else turn

    # The actions.

    def pause(self):
        before = len(self.traffic.sent)
        self.page.wait_for_timeout(IDLE_MS)
        assert len(self.traffic.sent) - before == 0

    def read_the_chat(self):
        self.follow_link("counter")
        self.settle()
        self.click("tab", "paste.edit")
        assert self.marker in self.named("textbox", "paste.transcript").input_value()
        return {"panel"}

    @action(weight=5)
    def change_page(self):
        self.follow_link()
        return {"panel"}

    @action(weight=1.5)
    def go_back(self):
        if len(self.trail) > 1:
            self.trail.pop()
            self.page.go_back()
            self.expected["page"] = self.trail[-1]
        return {"panel"}

    @action()
    def reload(self):
        harness.go(self.page, self.page.url) if self.random.random() < 0.3 else self.page.reload()
        self.page.wait_for_selector("h1, .m-slide")  # Not every tab has a chart.

    @action(weight=2)
    def undo_or_redo(self):
        name, by = self.random.choice([("undo", -1), ("undo", -1), ("redo", 1)])
        if not self.history.can_move(by):
            return set()
        step = self.history.steps[self.history.at + by]
        self.click("button", f"history.{name}")
        self.expected = input_of(step)
        if step.scenario.chats == self.now["chats"]:
            return set()
        self.marker = step.scenario.chats[0].messages[0].text.split()[-1]
        return {"chat_turn", "fact", "answer"}

    @action(weight=0.7)
    def change_language(self):
        if self.history.present.origin:  # An example would be translated too.
            return
        language, name = {"en": ("es", "Español"), "es": ("en", "English")}[self.now["lang"]]
        self.find(":--sidebar").get_by_text(name).click()
        self.expected["lang"] = language

    @action()
    def open_a_panel(self):
        name, inside = self.random.choice([("share", ".m-controls input"), ("export", ".m-controls button")])
        self.click("button", f"{name}.button")
        expect(self.find(f":--popover :is({inside}, :--alert)").first).to_be_visible()
        self.close_popover()

    @action("counter", weight=3)
    def paste(self):
        self.marker = self.fresh()
        talk = [f"Never use lists or say {self.marker}", "Fine.", *small_talk(self.random.randint(20, 45))]
        self.click("tab", "paste.chat")
        self.named("textbox", "editor.conversation").click()
        self.page.keyboard.insert_text(transcript(talk))
        self.click("button", "editor.count")
        expect(self.slider).to_have_attribute("max", str(len(talk) // 2), timeout=20_000)
        self.expected["chat_turn"] = None
        return CHAT | CAPS | {"panel"}

    @action("counter", weight=2)
    def point_at_a_sentence(self):
        self.click("tab", "paste.chat")
        self.click("button", "point.open")
        if self.random.random() < 0.3:
            self.page.keyboard.press("Escape")
            return {"panel"}
        self.random.choice(self.find(".m-sentence:not(.m-followed)").all()[:8]).click()
        return {"panel", "facts", "fact", "answer"}

    @action("counter", weight=2)
    def type_and_leave(self):
        self.click("tab", "editor.system")
        self.named("textbox", "meaning.system").fill(typed := f"Be brief, {self.fresh()}.")
        self.expected["system"] = typed
        self.follow_link() if self.random.random() < 0.5 else self.click("tab", "editor.memory")
        return {"panel"}

    @action("counter", "products", "why", "whatif", weight=4)
    def slide(self):
        if self.slider.count():
            box = self.slider.bounding_box()
            self.slider.click(position={"x": box["width"] * self.random.uniform(0.1, 0.9), "y": box["height"] / 2})
            self.page.keyboard.press("ArrowLeft")
            self.expect_turn(self.slider.input_value())
            if self.random.random() < 0.3:  # Before the turn has settled.
                return self.change_page()
            self.page.wait_for_timeout(450)

    @action("counter", "products", "why", "whatif", weight=2)
    def play(self):
        if self.slider.count():
            self.find(".m-play").click()
            self.page.wait_for_timeout(1500)
            self.find(".m-play").evaluate(
                "(button, pause) => button.textContent === pause && button.click()", self.tr("word.pause")
            )
            self.expect_turn(self.slider.input_value())
            self.page.wait_for_timeout(450)

    @action("counter", "products", "why", "tokens", "cost", weight=3)
    def open_a_tab(self):
        if tabs := self.find(":--main [role=tab]").all():
            self.random.choice(tabs).click()
        return {"panel"}

    @action("counter", "why", "tokens", "cost", weight=2)
    def switch_a_setting(self):
        name = self.random.choice(["memory", "retrieval"])
        self.find(":--sidebar").get_by_text(self.tr(f"setting.{name}"), exact=True).click()
        self.expected[name] = not self.now[name]

    @action("counter", "products", "why", "tokens", "cost", weight=2)
    def choose_a_setting(self):
        strategies = [("strategy", name, f"· {name}") for name in ("select", "summarize", "truncate")]
        offered = [("window", 8192, self.tr.number(8192)), ("window", 2048, self.tr("ladder.w2048"))]
        offered += [("tokenizer", "cl100k_base", "cl100k_base"), *(strategies * (self.now["page"] != "products"))]
        name, value, option = self.random.choice(offered)
        self.choose(self.named("combobox", f"setting.{name}", ":--sidebar"), option)
        self.expected[name] = value

    def put_in_column(self, index, option):
        self.click("button", "products.swap")
        self.choose(self.named("combobox", "products.column", ":--popover", n=index + 1), option)
        self.close_popover()
        columns = list(self.now["columns"])
        columns[index] = self.observe()["columns"][index]
        self.expected["columns"] = tuple(columns)
        return columns[index]

    @action("products", weight=4)
    def swap(self):
        product = self.random.choice(["truncates", "summarizes", "remembers"])
        assert self.put_in_column(self.random.randrange(3), self.tr(f"product.{product}")) == product
        return {"setups"}

    @action("products", weight=4)
    def rename_a_setup(self):
        index, name = self.random.randrange(3), self.fresh()
        setup = self.put_in_column(index, self.tr("setup.own"))
        self.click("tab", "products.differs")
        box = self.find(f"[class*=st-key-setup-{index}-name] input")
        box.fill(name)
        box.press("Enter")
        self.settle()
        assert self.observe()["setups"][setup].name == name
        return {"setups", "panel"}

    @action("products", weight=2)
    def reset_the_products(self):
        if self.now["columns"] != Settings().columns:
            self.click("button", "word.reset")
            self.expected |= {"columns": Settings().columns, "setups": {}}

    @action("why", weight=3)
    def click_the_map(self):
        self.click("tab", "why.tab_map")
        last = int(self.slider.get_attribute("max"))
        self.page.mouse.click(*on_the_map(self.page, turn := self.random.randint(2, last - 1), last))
        self.expect_turn(str(turn))
        return {"panel"}

    @action("why", weight=2)
    def mark_an_answer(self):
        if (button := self.find(".st-key-mark button")).count():
            button.click()
        return {"facts", "answer"}

    @action("why", "cost", weight=2)
    def pick_a_product(self):
        self.random.choice(self.find(":--main [class*=st-key-product-] button").all()).click()
        return {"product"}

    @action("cost", weight=2)
    def switch_the_cache(self):
        self.find(":--main").get_by_text(self.tr("cost.cache"), exact=True).click()
        self.expected["cache"] = not self.now["cache"]

    @action("tokens", weight=3)
    def study_a_text(self):
        self.named("textbox", "tokens.text").fill(typed := f"Tokens are not {self.fresh()}.")
        self.click("button", "tokens.cut")
        self.expected["text"] = typed

    @action("whatif", weight=3)
    def pick_a_preset(self):
        self.find(":--main").get_by_text(self.tr(f"preset.{self.random.choice(['pdf', 'agent'])}"), exact=True).click()
        kept = {"sizes.model", "sizes.own_window", *["sizes.window"] * self.now["sizes.own_window"]}
        return {name for name in self.now if name.startswith("sizes")} - kept

    @action("whatif", weight=3)
    def pick_a_window_or_a_model(self):
        if self.random.random() < 0.5:
            self.choose(self.named("combobox", "setting.window"), self.tr.number(8192))
            self.expected["sizes.window"] = 8192
            return {"sizes.own_window", "sizes_turn"}
        self.choose(self.named("combobox", "setting.model"), model := self.random.choice(["gpt-5.5", "gpt-5-mini"]))
        self.expected["sizes.model"] = model
        return {"sizes_turn", *["sizes.window"] * (not self.now["sizes.own_window"])}

    @action("tour", weight=6)
    def step_through_the_tour(self):
        self.page.keyboard.press(self.random.choice(["PageDown", "PageDown", "PageUp"]))
        return {"step", "choice"}
