import pytest

from mostrador.base.errors import InputError
from mostrador.base.translation import Translator
from mostrador.readers import read


@pytest.fixture
def said():
    """Reads something and gives its messages as (role or kind, text), system prompt first."""

    def messages(data, **options):
        scenario = read(data, **options).scenario
        system = [("system", scenario.system)] if scenario.system else []
        return system + [
            (message.role if message.kind == "text" else message.kind, message.text)
            for chat in scenario.chats
            for message in chat.messages
        ]

    return messages


@pytest.fixture
def refusal():
    """Calls something that must refuse, in one line in each language, and gives the error."""

    def error(function, *arguments, **options):
        with pytest.raises(InputError) as raised:
            function(*arguments, **options)
        english, spanish = (raised.value.explain(Translator(language)) for language in ("en", "es"))
        assert english != spanish
        assert "\n" not in english + spanish
        return raised.value

    return error
