"""The one error that bad input raises."""

from mostrador.i18n import Words


class InputError(ValueError):
    """Input that cannot be used. Its message names the cause and the remedy, in either language."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values
        super().__init__(self.explain(Words("en")))

    def explain(self, words: Words) -> str:
        return words(self.key, **self.values)
