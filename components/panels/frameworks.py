"""What a real framework's strategy says about itself, its options, and its faults at this turn."""

from functools import partial

from components.kit import text, widgets
from components.state.session import get_session
from mostrador.engine.products import product_settings
from mostrador.scenario import Settings
from mostrador.strategies import framework_of
from mostrador.strategies.frameworks import options_of
from mostrador.strategies.quirks import Framework
from mostrador.views.report import Report


def details(report: Report, product: str, place: str = "own") -> None:
    """`place` tells apart two columns that show one framework."""
    framework = framework_of(product_settings(product, report.settings).strategy)
    if not framework:
        return
    tr, replay = report.tr, report.replay(product)
    if faults := report.record(product).faults:
        text.warning(" ".join(tr(f"fault.{fault}") for fault in faults), "warning")
    text.note(f"{framework.title}.", tr(f"fidelity.{framework.fidelity}", version=framework.version))
    if framework.options:
        with widgets.expander(tr("products.options", name=framework.title)):
            _options(report, replay.settings, framework, place)
    if framework.snippet:
        with widgets.expander(tr("products.configuration")):
            text.code(framework.snippet(replay.settings), "python")


def _options(report: Report, settings: Settings, framework: Framework, place: str) -> None:
    for name, default in framework.options.items():
        is_switch, value = isinstance(default, bool), options_of(settings).get(name, default or 0)
        (widgets.toggle if is_switch else widgets.tokens)(
            report.tr(f"option.{name}"),
            f"option-{place}-{settings.strategy}-{name}",
            bool(value) if is_switch else value,
            partial(_set_option, f"{settings.strategy}.{name}"),
        )


def _set_option(key: str, value: int) -> None:
    session = get_session()
    session.change(options={**session.scenario.settings.options, key: int(value)})
