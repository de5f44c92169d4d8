"""Tool-result clearing, as LangChain's `ClearToolUsesEdit` does it after Anthropic's.

Past its trigger, all but the last few results are blanked. It drops no message, so it can still overflow.
"""

from bisect import bisect_left

from mostrador.scenario import Settings
from mostrador.strategies.base import Packed, PackingTask, Strategy
from mostrador.strategies.frameworks import counted, options_of
from mostrador.strategies.quirks import Framework, Quirks

TRIGGER, KEEP_RESULTS = 100_000, 3


def pack(task: PackingTask) -> Packed:
    end, options = task.turn.end, options_of(task.settings)
    cleared = 0
    if counted(task, 0, end) > options.get("trigger", TRIGGER):
        cleared = max(bisect_left(task.chat.results, end) - options.get("keep_results", KEEP_RESULTS), 0)
    return Packed(((0, end),), quirks=Quirks(cleared=cleared))


def snippet(settings: Settings) -> str:
    options = OPTIONS | options_of(settings)
    return f"""from langchain.agents.middleware import ClearToolUsesEdit, ContextEditingMiddleware

edit = ClearToolUsesEdit(trigger={options["trigger"]}, keep={options["keep_results"]})
middleware = ContextEditingMiddleware(edits=[edit], token_count_method="model")"""


OPTIONS = {"trigger": TRIGGER, "keep_results": KEEP_RESULTS}
STRATEGY = Strategy(
    "clear-tools",
    pack,
    rule="cleared",
    framework=Framework("LangChain ClearToolUsesEdit", "langchain 1.7.1", "checked", OPTIONS, snippet),
)
