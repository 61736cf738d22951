import gc
import weakref

from tests.web.pages import MARCH, AtTable


def test_a_revision_that_has_been_passed_is_let_go_with_its_drawn_sheet(app, client):
    table = AtTable(client, entries=[MARCH])
    table.get()
    passed = weakref.ref(app.extensions["store"].find(table.key).record)
    table.post("/hands", maker=0, outcome="made")
    table.get()
    gc.collect()
    assert passed() is None
