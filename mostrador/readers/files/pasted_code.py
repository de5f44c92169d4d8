"""The JSON in what engineers paste: a curl command, or a list printed by Python. Nothing is ever run."""

import ast
import json
import re
import warnings

from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.readers.files.decoding import HEAD, check_text

CURL = re.compile(r"""\s*+(?:[$%>!] ?)?curl(?:\.exe)?[\s\\]++["']?(?:-|\$|https?:|localhost|[\w.]++[:/])""")
DATA_OPTION = re.compile(r"\s(?:-d|--json|--data(?:-raw|-binary|-ascii)?)(?![\w-])(?:=|\s|\\\n)*+")
HERE_DOCUMENT = re.compile(r"""@-[^<]{0,500}<<-? ?["']?(\w++)["']?[^\n]*+\n(.*?)\n\s{0,20}\1\b""", re.DOTALL)
# shlex is not used, because it takes minutes on a long body and does not know the `$'...'` that browsers copy.
SHELL_PIECE = re.compile(
    r"""'(?P<single>[^']*+)' | \$'(?P<escaped>(?:[^'\\]++|\\.)*+)' | "(?P<double>(?:[^"\\]++|\\.)*+)"
    | \\(?P<character>[^\n]) | (?P<bare>[^\s'"\\;|&)]++)""",
    re.VERBOSE | re.DOTALL,
)
SHELL_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|.)", re.DOTALL)

PYTHON = re.compile(r"""\s*+(?:\w++ ?= ?)?(?=\[\s*+(?:\{\s*+["']|\w*Message\()|\{\s*+["'])""")
PYTHON_TEXT = re.compile(r"""["'](?:content|contents|parts|text|value|input)["']\s*:|Message\(""")
# JSON with a stray comma is valid Python too, but Python reads its escapes differently.
NOT_JSON = re.compile(r"\A\s*+\w|[{,]\s*+'\w++'\s*+:|Message\(|:\s*+(?:None|True|False)\s*+[,}]")
MOST_PYTHON_MARKS = 25 * limits.MESSAGES  # Python's parser takes about 1 kB of memory for each value.


def curl_body(text: str) -> str | None:
    """The body that a curl command sends, on the lines where it was, or None for any other text."""
    option = CURL.match(text) and DATA_OPTION.search(text)
    if not option:
        return None
    check_text(text)
    if document := HERE_DOCUMENT.match(text, option.end()):
        start, body = document.start(2), document[2]
    else:
        start, body = option.end(), _shell_word(text, option.end())
    if not body.lstrip().startswith(("{", "[")):
        raise InputError("read.curl")
    return "\n" * text.count("\n", 0, start) + body


def _shell_word(text: str, at: int) -> str:
    pieces = []
    while piece := SHELL_PIECE.match(text, at):
        if piece["double"]:
            pieces.append(re.sub(r'\\(?:(["\\$`])|\n)', r"\1", piece["double"]))
        elif piece["escaped"]:
            pieces.append(SHELL_ESCAPE.sub(_unescaped, piece["escaped"]))
        else:
            pieces.append(piece["single"] or piece["character"] or piece["bare"] or "")
        at = piece.end()
    return "".join(pieces)


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    return chr(int(code[1:], 16)) if len(code) > 1 else {"n": "\n", "r": "\r", "t": "\t"}.get(code, code)


def python_as_json(text: str) -> str | None:
    """A Python literal of messages as JSON, or None for any other text.

    >>> python_as_json("[HumanMessage(content='Hi')]")
    '[{"class": "HumanMessage", "content": "Hi"}]'
    """
    start = PYTHON.match(text)
    if not start or not PYTHON_TEXT.search(text, 0, HEAD) or not NOT_JSON.search(text, 0, HEAD):
        return None
    if len(text) > limits.TEXT_BYTES or len(re.findall(r"[,\[{(]", text)) > MOST_PYTHON_MARKS:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):  # Python warns of an unknown escape, as in "C:\data".
            tree = ast.parse(text[start.end() :].strip(), mode="eval")
        return json.dumps(ast.literal_eval(_ObjectsAsDicts().visit(tree)))
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        if "Message(" in text[start.end() : start.end() + 40]:
            raise InputError("read.python") from None
        return None


class _ObjectsAsDicts(ast.NodeTransformer):
    """Rewrites a printed object, such as `AIMessage(content='Hi')`, as a dictionary that names its class."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.func, ast.Name) or len(node.args) > node.func.id.endswith("Message"):
            return node
        fields: dict[str | None, ast.expr] = {"class": ast.Constant(node.func.id)}
        fields.update(("content", argument) for argument in node.args)
        fields.update((keyword.arg, keyword.value) for keyword in node.keywords)
        return ast.Dict([ast.Constant(key) for key in fields], list(fields.values()))
