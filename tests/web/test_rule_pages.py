import random
import re

import pytest

from scoring.games import GAMES
from tests.records import random_record
from tests.web.pages import AtTable, text_of


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_that_a_line_cites_has_a_page(client, game):
    cited = set()
    for seed in range(12):
        sheet = client.post("/api/score", json=random_record(game, random.Random(seed), entries=30)).json
        lines = [*(row["lines"] for row in sheet["rows"]), *(tally["bonuses"] for tally in sheet["games"])]
        cited |= {line["rule"] for some in lines for line in some}
    assert len(cited) > 2
    assert {client.get(f"/rules/{rule}").status_code for rule in cited} == {200}


@pytest.mark.parametrize("game", GAMES)
def test_no_link_in_a_games_rulebook_is_dead(client, game):
    links = set(re.findall(r'href="(/g/[^"]+)"', client.get(f"/g/{game}/rules").text))
    assert len(links) > 15
    assert {client.get(link).status_code for link in links} == {200}


def test_a_rule_opened_from_a_table_has_that_tables_numbers(client):
    table = AtTable(client, "canasta", rules={"natural_bonus": 777})
    assert "777" in text_of(table.get("/rules/canasta.canastas"))
    assert "777" not in client.get("/rules/canasta.canastas").text


def test_search_results_link_to_rules_with_the_tables_own_game_first(client):
    def best(page):
        return re.search(r'href="[^"]*/rules/([^"]+)"', page.text)[1]

    assert best(client.get("/rules?q=red+3")) == "canasta.red-threes"
    assert best(AtTable(client, "five-hundred").get("/rules?q=renege")) == "five-hundred.revoke"
    assert "No rule has those words" in client.get("/rules?q=%22%00").text
