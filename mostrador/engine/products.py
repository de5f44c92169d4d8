"""Products: a strategy, with memory and retrieval on or off."""

from mostrador.base.translation import Translator
from mostrador.scenario import Settings
from mostrador.strategies import checked_name, framework_of

OWN = "own"
THREE = {
    "truncates": {"strategy": "truncate", "memory": False, "retrieval": False},
    "summarizes": {"strategy": "summarize", "memory": False, "retrieval": False},
    "remembers": {"strategy": "truncate", "memory": True, "retrieval": True},
}
_FOLLOW_THE_MODEL = ("prices", "price_edits", "cache_rules", "cache_minimum", "cache_minutes")


def product_settings(product: str, settings: Settings) -> Settings:
    """The settings of the user's own product, of one of the three, of a setup, or of a bare strategy by its name."""
    if product == OWN:
        return settings
    if product in THREE:
        return settings.model_copy(update=THREE[product])
    if setup := settings.setups.get(product):
        checked_name(setup.strategy)
        own = setup.model_dump(exclude={"name"})
        if setup.model != settings.model:  # Edited prices and cache rules are those of the other model.
            own |= {name: getattr(Settings(), name) for name in _FOLLOW_THE_MODEL}
        return settings.model_copy(update=own)
    return settings.model_copy(update={"strategy": checked_name(product), "memory": False, "retrieval": False})


def product_name(product: str, tr: Translator) -> str:
    return tr(f"product.{product}") if product == OWN or product in THREE else strategy_name(product, tr)


def strategy_name(strategy: str, tr: Translator) -> str:
    framework = framework_of(strategy)
    return tr.get(f"strategy.{strategy}", framework.title if framework else strategy)
