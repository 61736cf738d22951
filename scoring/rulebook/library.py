"""Which rules there are, and which passage states each one for each game.

The files are `text/CHAPTER/*.md`. A file named after a game serves that game and those derived from it; any
other serves its whole chapter. As with methods, the passage nearest to the game wins, and one with no body
only names a rule that each game states for itself.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from scoring.engine.game import AnyGame
from scoring.games import GAMES
from scoring.rulebook.passages import Passage, read_passages

TEXT = Path(__file__).parent / "text"
GENERAL = "general"
SECTIONS = ("The pack and the deal", "Play", "Scoring", "Laws", "Advice", "Glossary", "Any game")


@dataclass(frozen=True)
class Rule:
    id: str
    title: str
    chapter: str
    section: str
    games: tuple[str, ...]


@dataclass(frozen=True)
class Article:
    """A rule with all that is written of it. `stated` has the passage for each game it applies to."""

    rule: Rule
    passages: list[Passage]
    stated: dict[str, Passage]


def find(rule_id: str) -> Rule | None:
    article = articles().get(rule_id)
    return article.rule if article else None


def contents(game: AnyGame) -> dict[str, list[Rule]]:
    """A game's rules by section, in reading order."""
    rules = [article.rule for article in articles().values() if game.id in article.stated]
    rules.sort(key=lambda rule: _place(rule, game))
    sections: dict[str, list[Rule]] = {}
    for rule in rules:
        sections.setdefault(rule.section, []).append(rule)
    return sections


def _place(rule: Rule, game: AnyGame) -> tuple[int, bool, bool]:
    """Within a section, rules borrowed from another chapter come late, and the end of the game last."""
    return SECTIONS.index(rule.section), rule.id == game.ending_rule, rule.chapter != game.family.id


@cache
def articles() -> dict[str, Article]:
    written: dict[str, list[tuple[Path, Passage]]] = {}
    for file in sorted(TEXT.glob("*/*.md"), key=_shared_first):
        for passage in read_passages(file.read_text(encoding="utf-8")):
            written.setdefault(passage.id, []).append((file, passage))
    return {rule_id: _article(passages) for rule_id, passages in written.items()}


def _shared_first(file: Path) -> tuple[int, Path]:
    return len(GAMES[file.stem].__mro__) if file.stem in GAMES else 0, file


def _article(written: list[tuple[Path, Passage]]) -> Article:
    stated = {
        game.id: passage
        for file, passage in written
        for game in GAMES.values()
        if passage.body and _serves(file, passage, game)
    }
    file, first = written[0]
    games = tuple(game for game in GAMES if game in stated)
    rule = Rule(first.id, first.title, file.parent.name, first.section, games)
    return Article(rule, [passage for _, passage in written], stated)


def _serves(file: Path, passage: Passage, game: type[AnyGame]) -> bool:
    if passage.games or passage.families:
        return game.id in passage.games or game.family.id in passage.families
    if file.stem in GAMES:
        return issubclass(game, GAMES[file.stem])
    return file.parent.name in (game.family.id, GENERAL)
