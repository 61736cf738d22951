"""The two things that a referee's page can ask for: some cards, or one of a few options. Cards are their codes."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Tray:
    """Cards in the order they were tapped. Those on `offer` are in rows, as the page lays them out."""

    name: str
    label: str
    prompt: str
    values: list[str]
    offer: list[list[str]]
    least: int
    most: int

    @property
    def complete(self) -> bool:
        return len(self.values) >= self.least

    @property
    def full(self) -> bool:
        return len(self.values) == self.most


@dataclass(frozen=True)
class Choice:
    """`values` holds the option chosen, once there is one."""

    name: str
    label: str
    prompt: str
    values: list[str]
    options: Mapping[str, str]

    @property
    def complete(self) -> bool:
        return bool(self.values)


Step = Tray | Choice
