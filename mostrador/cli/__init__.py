"""The `mostrador` command: a thin layer over the engine, for scripts and slide builds."""

import argparse
import gc
import io
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from typing import NoReturn

from mostrador.base.errors import InputError
from mostrador.base.translation import LANGUAGES, Translator
from mostrador.cli import commands, compare, serve, talk, whatif
from mostrador.cli.inputs import add_reading_options
from mostrador.sharing.pages import HOME, PAGES
from mostrador.strategies import STRATEGIES
from mostrador.views.paint import LOOKS


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"mostrador: {' '.join(message.split())}. See mostrador --help.\n")


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="mostrador",
        description="What fits on a language model's counter. With no command, starts the app.",
    )
    parser.add_argument("--port", type=_port, help="the app's port (default 8501)")
    parser.add_argument("--lan", action="store_true", help="serve the app to the network, not only to this machine")

    common = _Parser(add_help=False)
    add, switch = common.add_argument, argparse.BooleanOptionalAction
    add("--tokenizer", help="default o200k_base")
    add("--model", help="sets the tokenizer, the framing and, unless given, the window")
    add("--strategy", help=f"one of {', '.join(STRATEGIES)} (default truncate), or observed for a log")
    add("--option", action="append", default=[], metavar="NAME=N", help="an option of a framework's strategy")
    add("--memory", action=switch, help="bring stored memories (default off)")
    add("--retrieval", action=switch, help="bring passages of the documents (default off)")
    add("--window", type=int, help="in tokens (default 2048)")
    add("--reply", type=int, help="the reply room (default 256)")
    add("--reasoning", type=int, help="the reasoning room (default 0)")
    add("--carry-reasoning", action=switch, help="keep reasoning in later turns (default off)")
    add("--passages", type=int, metavar="N", help="the most passages that retrieval brings (default 5)")
    add("--passage-tokens", type=int, metavar="N", help="about how long each is (default 120)")

    one_file = _Parser(add_help=False)
    add = one_file.add_argument
    add("file", metavar="FILE", help="a conversation, an export, a request or a scenario file; - for standard input")
    add("--document", action="append", default=[], metavar="FILE", help="a text, Word or PDF file to search")
    add("--turn", type=int, help="default the last")
    add_reading_options(add)

    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    each = {}
    for command in (
        commands.count,
        commands.read,
        commands.replay,
        commands.prompt,
        commands.why,
        commands.facts,
        commands.check,
        commands.link,
        commands.export,
    ):
        each[command.__name__] = subparsers.add_parser(
            command.__name__, parents=[one_file, common], help=command.__doc__, description=command.__doc__
        )
        each[command.__name__].set_defaults(run=command)
    each["count"].add_argument("--chat", action="store_true", help="count the file as one request, framing included")
    each["why"].add_argument("--fact", required=True, metavar="TEXT", help="words that were said, followed as given")
    each["check"].add_argument("--fact", action="append", default=[], metavar="TEXT", help="a rule; repeatable")
    each["link"].add_argument("--page", choices=PAGES, default=HOME)
    each["export"].add_argument("-o", "--output", required=True, metavar="OUT", help="its ending picks the format")
    each["export"].add_argument("--look", choices=LOOKS, default=LOOKS[0], help="an image's background")
    for name in ("link", "export"):
        each[name].add_argument("--base", metavar="URL", help="where the app is served (default http://localhost:8501)")
        each[name].add_argument("--lang", choices=LANGUAGES)
    for name, module in {"whatif": whatif, "compare": compare, "talk": talk}.items():
        about = module.run.__doc__
        own = subparsers.add_parser(name, parents=[common], help=about, description=about)
        own.set_defaults(run=module.run)
        module.add_arguments(own)
    return parser


def _serve(options: argparse.Namespace) -> int:
    command = serve.command(port=options.port, lan=options.lan)
    if sys.platform == "win32":  # There, exec would detach the server from the console.
        return subprocess.call(command)
    os.execv(command[0], command)


def _for_a_terminal(text: str) -> str:
    """A control character could give the terminal orders. It is written as JSON writes one, so JSON keeps it."""
    return re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f]", lambda found: f"\\u{ord(found[0]):04x}", text)


def _print(text: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        print(_for_a_terminal(text), flush=True)
    except OSError as error:
        # Python flushes again as it exits, and would report the same failure a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # A reader such as `head` has only seen enough.
            raise InputError("cli.unprintable", why=error.strerror) from None


def _say(text: object) -> None:
    print("mostrador:", _for_a_terminal(" ".join(str(text).split())), file=sys.stderr)


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        options = _parser().parse_args(arguments)
        if not hasattr(options, "run"):
            return _serve(options)
        gc.set_threshold(50_000)  # A replay keeps most of what it makes. Searching it for garbage takes a fifth longer.
        options.notes = []  # Held back until the command has worked, so that an error stays one line.
        options.status = 0
        _print(options.run(options))
        for note in options.notes:
            _say(note)
    except InputError as error:
        _say(error)
        return 2
    except OSError as error:
        _say(Translator()("cli.system_error", why=error))
        return 2
    except KeyboardInterrupt:
        _say(Translator()("cli.interrupted"))
        return 130  # What a shell reports for Ctrl-C.
    return int(options.status)
