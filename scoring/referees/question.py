"""What a referee is: a question that can answer itself."""

from abc import abstractmethod
from typing import Any

from pydantic import BeforeValidator

from scoring.engine.game import Catalogue
from scoring.engine.model import Model
from scoring.engine.words import figure

Answer = dict[str, Any]


class Question(Model):
    @abstractmethod
    def answer(self, catalogue: Catalogue) -> Answer:
        """The verdict as JSON, with its reason as `text` and the id of its `rule`."""


def sized(least: int, most: int, complaint: str) -> BeforeValidator:
    """Refuse a list of the wrong length before reading any of it. The `complaint` follows its name."""

    def check(items: object) -> object:
        if isinstance(items, list) and not least <= len(items) <= most:
            raise ValueError(f"{complaint}, not {figure(len(items))}")
        return items

    return BeforeValidator(check)
