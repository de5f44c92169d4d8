"""All that is worked out from one scenario. Each thing is worked out once, when it is first asked for."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, TypeVar, cast

from mostrador.analysis.billing.bill import Charge, charges, has_prices
from mostrador.analysis.billing.cache import read_by_step
from mostrador.analysis.billing.logged import LoggedBill, logged_bill
from mostrador.engine.counted_scenario import CountedScenario
from mostrador.engine.products import OWN, product_settings
from mostrador.engine.record import Record, Replay
from mostrador.engine.replay import replay_with
from mostrador.scenario import Scenario, Settings
from mostrador.scenario.values import CHANGE_NO_REQUEST

T = TypeVar("T")


class Results:
    def __init__(
        self, scenario: Scenario, earlier: "Results | None" = None, *, counted: CountedScenario | None = None
    ) -> None:
        """Pass the results from before a change, and whatever the change leaves valid is reused."""
        self.scenario, self.settings = scenario, scenario.settings
        reusable = earlier if earlier and earlier.counted.serves(scenario) else None
        self.counted: CountedScenario = reusable.counted if reusable else counted or CountedScenario(scenario)
        self._known: dict[Hashable, Any] = {}
        self._known_before: dict[Hashable, Any] = reusable._known if reusable else {}

    def once(self, key: Hashable, compute: Callable[[], T], *, lasting: bool = False) -> T:
        """A `lasting` result depends only on the counted text and its key, so it outlives a change of setting."""
        if key not in self._known:
            self._known[key] = self._known_before[key] if lasting and key in self._known_before else compute()
        return cast(T, self._known[key])

    @property
    def turn_count(self) -> int:
        return self.counted.turn_count

    def count(self, text: str) -> int:
        """The tokens of a text alone."""
        return self.counted.framing.text(text)

    def counted_for(self, settings: Settings) -> CountedScenario:
        """Another model or tokenizer counts the same messages in its own way."""
        key = ("counted", settings.tokenizer, settings.model)
        if key[1:] == (self.settings.tokenizer, self.settings.model):
            return self.counted
        return self.once(
            key, lambda: CountedScenario(self.scenario.but(settings=settings), reader=self.counted.reader), lasting=True
        )

    def requests_key(self, settings: Settings) -> str:
        """Equal for settings that make the same requests. Memory or retrieval with nothing to bring changes none."""
        counted = self.counted_for(settings)
        in_use = {
            "memory": settings.memory and bool(counted.store.entries),
            "retrieval": settings.retrieval and bool(counted.library.passages),
        }
        return settings.model_copy(update=in_use).model_dump_json(exclude=CHANGE_NO_REQUEST)

    def replay_under(self, settings: Settings) -> Replay:
        counted, key = self.counted_for(settings), ("replay", self.requests_key(settings))
        found = self.once(key, lambda: replay_with(counted, settings), lasting=True)
        others = {name: getattr(settings, name) for name in (*CHANGE_NO_REQUEST, "memory", "retrieval")}
        return replace(found, settings=found.settings.model_copy(update=others))

    def replay(self, product: str = OWN) -> Replay:
        return self.once(("product", product), lambda: self.replay_under(product_settings(product, self.settings)))

    def logged_bill(self, product: str) -> LoggedBill | None:
        return self.once(("logged bill", product), lambda: logged_bill(self.replay(product)))

    def is_priced(self, product: str) -> bool:
        logged = self.logged_bill(product)
        return logged.is_whole if logged else has_prices(self.replay(product).settings)

    def charges(self, product: str) -> list[Charge]:
        if logged := self.logged_bill(product):
            return logged.turns
        replay = self.replay(product)
        return self.once(("charges", self.requests_key(replay.settings)), lambda: charges(replay))

    def cached_tokens(self, product: str, record: Record) -> int:
        if record.logged and self.logged_bill(product):
            return record.logged.usage.cached if record.logged.usage else 0
        return self.once(("cached", product), lambda: read_by_step(self.replay(product))).get(record.step, 0)
