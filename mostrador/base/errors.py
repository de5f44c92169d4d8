"""The one error that bad input raises."""

from mostrador.base.notes import Note
from mostrador.base.translation import Translator


class InputError(ValueError):
    """Input that cannot be used. Its message names the cause and the remedy, in either language."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key, self.values, self.note = key, values, Note("notice", key, values)
        super().__init__(str(self.note))

    def explain(self, tr: Translator) -> str:
        return self.note.explain(tr)
