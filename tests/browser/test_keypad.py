"""The keypad: where its keys go, and that they stay under the thumb."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.phone import FOUR
from tests.browser.test_headline_games import count
from tests.records import NAMES, random_record


@pytest.fixture
def canasta(phone, server):
    """With a house rule listed under the form, so that the page can scroll past it."""
    return phone.open(f"/t/{server.table({'game': 'canasta', 'players': FOUR, 'rules': {'target': 3000}})}")


def melded(phone, side):
    return expect(phone.group(side).get_by_label("Points melded"))


@pytest.mark.parametrize(
    ("keys", "points"),
    [
        (["K–8", "K–8", "Joker", "5"], "75"),
        (["K–8", "2", "5", "Joker"], "85"),
        (["K–8", "2", "5", "⌫", "⌫", "7–4"], "15"),
        (["1", "2", "0", "Joker", "⌫", "⌫"], ""),
        (["0"], "0"),
    ],
)
def test_digits_and_cards_add_up_and_erase_takes_them_back(canasta, keys, points):
    count(canasta, "Ann & Cy", melded=keys)
    melded(canasta, "Ann & Cy").to_have_value(points)


@pytest.mark.parametrize(("key", "points"), [("7", "7"), ("Joker", "170"), ("⌫", "12")])
def test_coming_back_to_a_number_a_digit_replaces_it_and_other_keys_carry_on(canasta, key, points):
    count(canasta, "Ann & Cy", melded="120", held="5")
    count(canasta, "Ann & Cy", melded=[key])
    melded(canasta, "Ann & Cy").to_have_value(points)


def test_the_keypad_follows_the_taps_to_the_next_side(canasta):
    count(canasta, "Ann & Cy", melded="150", held="25")
    count(canasta, "Bo & Di", [("Mixed", "1")])
    canasta.sees("Points melded: Bo & Di")
    canasta.tap("Joker", "K–8")
    melded(canasta, "Bo & Di").to_have_value("60")
    expect(canasta.group("Ann & Cy").get_by_label("Points in hand")).to_have_value("25")


def test_no_key_moves_while_a_hand_is_counted(canasta):
    count(canasta, "Ann & Cy", melded="5")
    first = canasta.find("Next").bounding_box()
    for key in ["Next", "Joker", "K–8", "Next", "Joker", "Next", "Next"]:
        canasta.tap(key)
        assert canasta.find("Next").bounding_box() == pytest.approx(first, abs=1), key
        field = canasta.page.locator(".active").bounding_box()
        assert 0 <= field["y"] <= canasta.page.locator(".dock").bounding_box()["y"] - field["height"], key


def test_a_cleared_hand_can_be_brought_back(canasta):
    count(canasta, "Ann & Cy", melded="150")
    canasta.tap("Clear this hand")
    melded(canasta, "Ann & Cy").to_have_value("")
    canasta.tap("Cleared.")
    melded(canasta, "Ann & Cy").to_have_value("150")


def test_going_back_for_an_uncounted_side_shows_that_side(canasta):
    count(canasta, "Ann & Cy", melded="150")
    canasta.tap("Save", "Go back and count")
    melded(canasta, "Bo & Di").to_have_accessible_description("Count this side too.")
    melded(canasta, "Bo & Di").to_be_in_viewport()


def test_an_early_save_shows_the_table_that_is_still_to_do(phone, server):
    phone.open(f"/t/{server.table({'game': 'partnership-gin', 'players': NAMES[:6]})}").tap("Ann", "2")
    phone.key_in(15)
    phone.tap("Save")
    error = phone.page.get_by_text("Tap who knocked.").bounding_box()
    assert 0 < error["y"] <= phone.page.locator(".dock").bounding_box()["y"] - error["height"]


@pytest.mark.parametrize(
    ("game", "players", "rules", "key"),
    [
        ("hollywood-gin", 2, {"target": 60}, "Save"),
        ("five-hundred", 4, {"must_bid_to_win": True, "target": 100, "lose_at": None}, "7"),
        ("railroad-euchre", 4, {}, "Euchred"),
        ("chouette-gin", 3, {"target": 500}, "Save"),
    ],
)
def test_no_key_moves_from_hand_to_hand_whatever_the_notices(phone, server, game, players, rules, key):
    record, places = random_record(game, random.Random(3), players, 14, rules), set()
    for length in range(15):
        phone.open(f"/t/{server.table(record | {'entries': record['entries'][:length]})}")
        if phone.find(key).count():
            places.add(round(phone.find(key).bounding_box()["y"]))
    assert len(places) == 1
