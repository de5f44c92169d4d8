"""The difference between two JSON values, so that a link to an edited example holds only the edits.

An edit is `{"=": value}`, `{"keys": {key: edit or null}}`, `{"items": {index: edit}}`, or
`{"splice": [[start, end, replacement], ...]}` for a list or a string.
"""

import json
import re
from difflib import SequenceMatcher
from itertools import accumulate
from typing import Any

_MOST_PARTS = 5000  # Matching is quadratic at worst; past this a value is just replaced.


def diff(old: Any, new: Any) -> dict[str, Any]:
    if isinstance(old, dict) and isinstance(new, dict):
        changed = {key: diff(old.get(key), value) for key, value in new.items() if key not in old or old[key] != value}
        return {"keys": changed | {key: None for key in old if key not in new}}
    whole = {"=": new}
    if isinstance(old, list) and isinstance(new, list):
        if len(old) == len(new):
            return {"items": {str(i): diff(a, b) for i, (a, b) in enumerate(zip(old, new, strict=True)) if a != b}}
        before, after = ([json.dumps(item, sort_keys=True) for item in items] for items in (old, new))
        offsets = range(len(old) + 1), range(len(new) + 1)
        return _shorter(whole, before, after, offsets, new)
    if isinstance(old, str) and isinstance(new, str):
        before, after = (re.split(r"(?<=[.\n])", text) for text in (old, new))
        return _shorter(whole, before, after, [list(accumulate(map(len, p), initial=0)) for p in (before, after)], new)
    return whole


def _shorter(whole: dict[str, Any], before: list[str], after: list[str], offsets: Any, new: Any) -> dict[str, Any]:
    if len(after) > _MOST_PARTS:
        return whole
    at_old, at_new = offsets
    steps = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    splices = [[at_old[a], at_old[b], new[at_new[c] : at_new[d]]] for tag, a, b, c, d in steps if tag != "equal"]
    return min(whole, {"splice": splices}, key=lambda edit: len(json.dumps(edit)))


def patch(old: Any, edit: dict[str, Any]) -> Any:
    """
    >>> patch({"a": [1, 2], "b": 1}, diff({"a": [1, 2], "b": 1}, {"a": [1, 3]}))
    {'a': [1, 3]}
    """
    if "=" in edit:
        return edit["="]
    if "keys" in edit:
        kept = {key: value for key, value in old.items() if key not in edit["keys"]}
        return kept | {key: patch(old.get(key), change) for key, change in edit["keys"].items() if change is not None}
    if "items" in edit:
        return [patch(item, edit["items"][str(i)]) if str(i) in edit["items"] else item for i, item in enumerate(old)]
    parts, last = [], 0
    for start, end, replacement in edit["splice"]:
        if not last <= start <= end:
            raise ValueError("splices out of order")
        parts += [old[last:start], replacement]
        last = end
    parts.append(old[last:])
    return "".join(parts) if isinstance(old, str) else [item for part in parts for item in part]
