"""Text cut into colored tokens."""

from collections.abc import Sequence

from components.kit.text import tag
from mostrador.counting.tokenizers import Tokenizer
from mostrador.counting.tokenizers.cutting import Cut

_VISIBLE = str.maketrans({" ": "·", "\t": "→", "\n": "↵\n", "\r": "␍", "\xa0": "⍽"})
_MOST_LISTED = 12


def colored(cuts: Sequence[Cut], tokenizer: Tokenizer, *, whitespace: bool = False) -> str:
    def piece(cut: Cut) -> str:
        about = "\n".join(f"id {token} · {tokenizer.token_bytes(token).hex(' ')}" for token in cut.ids[:_MOST_LISTED])
        count = {"data_count": len(cut.ids)} if len(cut.ids) > 1 else {}
        return tag("span", cut.text.translate(_VISIBLE) if whitespace else cut.text, "", title=about, **count)

    return tag("div", map(piece, cuts), "m-tokens", dir="auto", tabindex=0, role="group", aria_label=tokenizer.name)
