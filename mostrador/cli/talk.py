"""`mostrador talk`: the Tour, or a scenario file's list of moments, as one file."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mostrador.base.config import config
from mostrador.base.errors import InputError
from mostrador.base.translation import LANGUAGES, Language, Translator
from mostrador.cli.inputs import add_reading_options, settings_from, snapshot_from
from mostrador.cli.outputs import refuse_if_input, write_file
from mostrador.language.text import language_of
from mostrador.scenario.examples import OPENING
from mostrador.scenario.examples.outlined import checked_outline, told
from mostrador.sharing import room
from mostrador.sharing.shown import what_it_holds
from mostrador.sharing.snapshot import Snapshot
from mostrador.views import exports
from mostrador.views.talk import links
from mostrador.views.talk.moments import moments
from mostrador.views.talk.tour import tour


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="a chat for the Tour to tell, or a scenario file with a presenter list")
    add("-o", "--output", required=True, metavar="OUT", help="a .html or .pptx file")
    add("--project", default="", metavar="NAME", help="the project of a story of your own")
    add("--rule", action="append", default=[], metavar="TEXT", help="a rule of that story; up to three")
    add("--was", default="", metavar="TEXT", help="a fact of that story")
    add("--now", default="", metavar="TEXT", help="what that fact changes to")
    add("--lang", choices=LANGUAGES, help="default that of your own story's words, or else en")
    add("--url", help="where the file will be published, for its QR codes and links")
    add("--document", action="append", default=[], metavar="FILE", help="a file for FILE's chat to search")
    add_reading_options(add)


def _story(options: Namespace) -> Snapshot:
    words = [options.project, *options.rule, options.was, options.now]
    language: Language = options.lang or language_of(" ".join(words))
    if options.file and any(words):
        raise InputError("cli.file_and_story")
    if options.file:
        snapshot = snapshot_from(options)
        own = snapshot.scenario.outline
        language = options.lang or (own.language if own else language)
    elif any(words):
        typed = {"project": options.project, "rules": options.rule, "was": options.was, "now": options.now}
        snapshot = Snapshot(told(checked_outline(typed | {"language": language})))
    else:
        snapshot = Snapshot.of_example(OPENING, language)
    scenario = snapshot.scenario.but(settings=settings_from(options, snapshot.scenario.settings))
    return snapshot._replace(scenario=scenario, view=snapshot.view.but(lang=language, own_story=True))


def run(options: Namespace) -> str:
    """write the Tour as .html or .pptx: with our story, with FILE's chat or presenter list, or with your own"""
    output = Path(options.output)
    if (ending := output.suffix[1:].lower()) not in exports.TALK_ENDINGS:
        raise InputError("export.ending", endings=", ".join(f".{known}" for known in exports.TALK_ENDINGS))
    refuse_if_input(output, [*filter(None, [options.file]), *options.document])
    url, snapshot, tr = options.url and room.checked_address(options.url), _story(options), Translator()
    view = snapshot.view
    talk = moments(view.deck, view.lang or "en") if view.deck else tour(snapshot)
    if not view.deck and (told_in := talk.slides[0].choices[0].snapshot):
        window = told_in.scenario.settings.window
        options.notes += [tr("cli.talk_window", n=window)] * (window != snapshot.scenario.settings.window)
    if url:
        talk = links.published_at(talk, url)
    elif config().public_url and not view.deck:
        talk = links.in_the_app(talk, snapshot, config().public_url)
    write_file(output, exports.export_talk(talk, ending))
    options.notes += [what_it_holds("html_file", talk.texts, tr)] if talk.texts else []
    options.notes += [tr("slide.only_here")] if url and room.is_local(url) else []
    return str(output)
