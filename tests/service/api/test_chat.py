from tests.service.api.kit import say
from tests.support.site import ok, problem


def lines_read(table, person, **query):
    return [(line["n"], line["name"], line["text"]) for line in ok(person.get(f"{table.path}/chat", **query))["items"]]


def test_chat_reaches_the_seated_as_it_was_typed_and_stays_out_of_the_log(site):
    table = site.start()
    ann, bo = table.people[:2]
    stored = site.events_stored()
    ok(say(table, ann, " <b>よろしく</b>\r\n%s' "))
    waiting = site.waiting(lambda: lines_read(table, ann, after=1, wait=60))
    ok(say(table, bo, "hi"))
    assert waiting.result(30) == [(2, "bo", "hi")]
    assert lines_read(table, bo) == [(1, "ann", "<b>よろしく</b>\n%s'"), (2, "bo", "hi")]
    assert lines_read(table, bo, cursor=ok(bo.get(f"{table.path}/chat", limit=1))["next"]) == [(2, "bo", "hi")]
    assert site.events_stored() == stored


def test_a_line_is_1_to_500_characters_with_no_controls(site):
    table = site.start()
    for text in ["", " \n", "x" * 501, "\x00", "\x1b[2J", None]:
        assert problem(say(table, table.people[0], text)) == (400, "malformed")
    assert lines_read(table, table.people[0]) == []


def test_the_number_of_an_erased_line_is_not_used_again(site):
    table = site.start()
    ann, bo = table.people[:2]
    ok(say(table, bo, "goodbye"))
    bo.delete("/v1/me")
    ok(say(table, ann, "oh"))
    assert lines_read(table, ann) == [(2, "ann", "oh")]
