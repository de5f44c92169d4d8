"""The one error that bad input raises."""

from mostrador.base.translation import Translator


class InputError(ValueError):
    """Input that cannot be used. Its message names the cause and the remedy, in either language."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values
        super().__init__(self.explain(Translator("en")))

    def explain(self, tr: Translator) -> str:
        return tr(self.key, **self.values)
