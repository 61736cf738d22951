"""The rulebook: every game's rules in a player's words, with the numbers of the table that opens them."""

from scoring.rulebook.index import covers, search
from scoring.rulebook.library import Rule, contents, find
from scoring.rulebook.markup import Source
from scoring.rulebook.pages import Page, card, key, page

__all__ = ["Page", "Rule", "Source", "card", "contents", "covers", "find", "key", "page", "search"]
