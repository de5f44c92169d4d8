"""The buttons, times and notices that are copied along with a chat page."""

import re

from mostrador.readers.parts.dates import MONTH

PHRASES = r"""
skip to content|saltar al contenido|ir al contenido|chat history|historial del? chats?
conversation with gemini|conversación con gemini|open sidebar|abrir barra lateral
(?:thought|reasoned|worked) for .{1,30}|(?:pensado|pensó|razonó|razonado) (?:durante|por) .{1,30}
show thinking|(?:mostrar|ver) (?:el )?razonamiento|show (?:more|less)|(?:mostrar|ver) (?:más|menos)
memory updated|updated saved memory|memoria (?:guardada )?actualizada|sources|fuentes|\d\d? ?/ ?\d\d?
copy|copiar|edit|editar|retry|reintentar|share|compartir|ask anything|pregunta lo que quieras
(?:no file chosen|ningún archivo seleccionado){1,3}|reply to claude\W{0,3}|responder a claude\W{0,3}
(?:chatgpt|claude|gemini) (?:can|may|is (?:an )?ai and can) (?:make mistakes|display inaccurate).{0,160}
(?:chatgpt|claude|gemini) (?:es (?:una )?ia y )?puede (?:cometer errores|mostrar información).{0,160}
"""
TIMES = rf"""
\d\d?:\d\d(?:\s?[ap]\.?\s?m\.?)?|yesterday|today|ayer|hoy
{MONTH} \d\d?(?:, \d{{4}})?|\d\d? (?:de )?{MONTH}(?: (?:de )?\d{{4}})?|\d\d?/\d\d?/\d{{2,4}}
"""
NOISE = re.compile(PHRASES.strip().replace("\n", "|"), re.IGNORECASE)
NOISE_OR_TIME = re.compile(f"{NOISE.pattern}|" + TIMES.strip().replace("\n", "|"), re.IGNORECASE)
MOST_LINES = 30


def has_noise(text: str) -> bool:
    return any(NOISE.fullmatch(line.strip()) for line in text.split("\n", MOST_LINES)[:MOST_LINES])


def without_noise(text: str, *, times: bool, keep_one: bool = True) -> str:
    """A message without the noise at its two ends. A word like "Sources" stays if it is inside or alone."""
    noise = NOISE_OR_TIME if times else NOISE
    text = text.strip()
    for _ in range(MOST_LINES):
        rest, _, last = text.rpartition("\n")
        if not (rest or not keep_one) or not noise.fullmatch(last.strip()):
            break
        text = rest.rstrip()
    for _ in range(MOST_LINES):
        first, _, rest = text.partition("\n")
        if not rest or not NOISE.fullmatch(first.strip()):
            break
        text = rest.lstrip()
    return text
