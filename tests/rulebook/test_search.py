"""Search finds a rule by the words people use in an argument."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring import rulebook
from scoring.games import blank


def found(query, game_id=None):
    return [rule.id for rule in rulebook.search(query, blank(game_id).game if game_id else None)]


@pytest.mark.parametrize(
    ("query", "game_id", "best"),
    [
        ("renege", "euchre", "euchre.revoke"),
        ("he reneged!", "five-hundred", "five-hundred.revoke"),
        ("renege", "hasenpfeffer", "hasenpfeffer.revoke"),
        ("euchre revoke", None, "euchre.revoke"),
        ("dropped a card", "canasta", "canasta.exposed-card"),
        ("I dropped my card", "hasenpfeffer", "euchre.exposed-card"),
        ("can I pick up the pile", None, "canasta.pile"),
        ("red 3", None, "canasta.red-threes"),
        ("red 3s", "canasta", "canasta.red-threes"),
        ("500", None, "five-hundred.game"),
        ("misere", None, "five-hundred.nullo"),
        ("MISÈRE", None, "five-hundred.nullo"),
        ("kitty", "five-hundred", "five-hundred.deal"),
        ("loner", "euchre", "euchre.alone"),
        ("set", "five-hundred", "five-hundred.set"),
        ("blitz", None, "gin.shutout"),
        ("schneider", None, "gin.shutout"),
        ("skunk", "gin", "gin.shutout"),
        ("book", "hand-and-foot", "hand-and-foot.books"),
        ("clean", None, "hand-and-foot.books"),
        ("dirty", None, "hand-and-foot.books"),
        ("is the left bower a trump", "euchre", "euchre.trumps"),
        ("underc", None, "gin.undercut"),
    ],
)
def test_everyday_words_find_the_rule(query, game_id, best):
    assert found(query, game_id)[0] == best


@pytest.mark.parametrize(
    ("query", "game_id", "best"),
    [
        ("mizere", None, "five-hundred.nullo"),
        ("shnieder", None, "gin.shutout"),
        ("we got eucherd", "euchre", "euchre.euchred"),
        ("under cut", None, "gin.undercut"),
        ("tabletalk", "euchre", "euchre.table-talk"),
        ("left bauer", "euchre", "euchre.trumps"),
        ("red treys", "canasta", "canasta.red-threes"),
        ("we tied on the knock", "gin", "gin.undercut"),
        ("what is 8 diamonds worth", "five-hundred", "five-hundred.bid-values"),
    ],
)
def test_a_word_is_found_however_it_is_spelt_spaced_or_inflected(query, game_id, best):
    assert found(query, game_id)[0] == best


def test_a_word_like_no_other_finds_nothing():
    assert found("zzyzx") == []


@pytest.mark.parametrize(
    ("forms", "best"),
    [
        ("юкре", "euchre.deal"),
        ("марш, маршем", "euchre.march"),
        ("бандит, бандита", "euchre.cutthroat"),
        ("юкре для поезда", "euchre.railroad"),
        ("вызов лучшей", "euchre.calling-for-best"),
        ("накладка, накладки", "euchre.laps"),
        ("шлем, шлема", "euchre.slams"),
        ("вызови туза, туз", "euchre.call-ace"),
        ("хазенпфеффер", "hasenpfeffer.deal"),
        ("пять сотен", "five-hundred.deal"),
        ("бауэр, бауэры", ".trumps"),
        ("вдова, вдову, вдовой", ".deal"),
        ("нулло", "five-hundred.nullo"),
        ("ренонс, РЕНОНСЕ", ".revoke"),
        ("пересдача, пересдачу", "deal"),
        ("вскрытая карта, вскрытую карту", ".exposed-card"),
        ("взятка, взяток", ".play"),
        ("козырь, козырей", ".trumps"),
        ("джокер, джокером", ".trumps"),
        ("джин", "gin.gin"),
        ("оклахомский, оклахомском", "gin.oklahoma"),
        ("голливудский, голливудского", "gin.hollywood"),
        ("шуэтт", "gin.chouette"),
        ("коробка, коробок", "gin.box"),
        ("канаста, канасты", "canasta.canastas"),
        ("красная тройка, красных троек", "canasta.red-threes"),
        ("черная тройка, Чёрные тройки", "canasta.black-threes"),
        ("первое объявление, первого объявления", "canasta.minimum"),
        ("снос, сноса", "canasta.pile"),
        ("тайный выход, тайным выходом", "canasta.concealed"),
        ("основной счет, основного счёта", "canasta.base"),
    ],
)
def test_the_books_russian_terms_find_the_rule_in_any_form(forms, best):
    for query in forms.split(", "):
        assert found(query)[0].endswith(best), query


def test_the_tables_own_rules_come_first_and_others_follow():
    rules = rulebook.search("revoke", blank("five-hundred").game)
    own = ["five-hundred" in rule.games for rule in rules]
    assert own == sorted(own, reverse=True)
    assert "euchre.revoke" in [rule.id for rule in rules]


def test_a_partial_match_ranks_rather_than_vanishes():
    assert found("grandma zzyzx reneged", "euchre")[0] == "euchre.revoke"


def test_results_stop_at_the_limit():
    assert len(rulebook.search("card", limit=3)) == 3


@pytest.mark.parametrize("query", ["", " ", '"', "'", "\0", "*", "(", "-", "\ud800", "♠", "AND OR"])
def test_a_query_with_no_words_finds_nothing(query):
    assert found(query) == []


@pytest.mark.parametrize("query", ['"blitz', "blitz\0", "NOT blitz", "terms:blitz*", "^blitz\udfff"])
def test_operators_and_stray_characters_are_only_text(query):
    assert "gin.shutout" in found(query)


@pytest.mark.parametrize("piece", ["card trick ", "я", "\ufdfa", "9"])
def test_a_megabyte_of_query_is_answered_quickly(piece):
    found("warm up")
    started = time.process_time()
    found(piece * 1_000_000)
    assert time.process_time() - started < 0.5


@settings(deadline=None)
@given(st.text(st.characters()))
def test_no_query_causes_an_error(query):
    rulebook.search(query)


def test_threads_can_search_at_once():
    with ThreadPoolExecutor(8) as pool:
        assert {ids[0] for ids in pool.map(found, ["blitz"] * 100)} == {"gin.shutout"}
