"""House rules. Each is declared once; validation, the set-up form and the docs all come from that."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import Field

from scoring.engine.model import MAX_NUMBER, Model
from scoring.engine.words import figure


@dataclass(frozen=True)
class HouseRule:
    """How a house rule is put to players. `page` is its rule in the rulebook."""

    label: str
    page: str
    options: Mapping[Any, str] = field(default_factory=dict)

    def show(self, value: object) -> str:
        if isinstance(value, list):
            return ", ".join(map(figure, value))
        if value in self.options:
            return self.options[value]
        if isinstance(value, bool):
            return "yes" if value else "no"
        return figure(value) if isinstance(value, int) else "off"


def rule(default: object, label: str, page: str, options: Mapping[Any, str] | None = None, **limits: Any) -> Any:
    """Declare a field of a `Rules` model."""
    declared = Field(default, title=label, **limits)
    declared.metadata.append(HouseRule(label, page, options or {}))
    return declared


def number(default: int | None, label: str, page: str, least: int = 0, most: int = MAX_NUMBER) -> Any:
    return rule(default, label, page, ge=least, le=most)


def number_or_off(default: int, label: str, page: str) -> Any:
    return rule(default, label, page, {0: "off"}, ge=0, le=MAX_NUMBER)


class Rules(Model):
    @classmethod
    def declared(cls) -> dict[str, HouseRule]:
        return {
            name: item
            for name, info in cls.model_fields.items()
            for item in info.metadata
            if isinstance(item, HouseRule)
        }
