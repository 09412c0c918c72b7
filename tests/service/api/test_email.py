"""Proving a mail address, and resetting a password with it."""

from functools import partial

import pytest

from service.application.limits import GUESSES_AT_A_CODE
from tests.support.mail_server import SITE, MailServer
from tests.support.site import Caller, Site, ok, problem, together
from tests.workers.notices.kit import HOUR, after, rows, soon, start_for_two

EMAIL, RESETS, ANN = "/v1/me/email", "/v1/password-resets", "ann@players.example"


@pytest.fixture
def mail():
    with MailServer() as server:
        yield server


@pytest.fixture
def site(settings, mail):
    with Site(settings, **mail.settings) as opened:
        yield opened


@pytest.fixture
def ann(site):
    return site.player("ann", password="correct horse")


def mailed_code(player, mail, address=ANN):
    ok(player.put(EMAIL, {"address": address})), player.site.work()
    return mail.received[-1].code


def confirm(player, code):
    return player.post(f"{EMAIL}/confirm", {"code": code})


def reset_code(site, mail):
    assert site.anyone.post(RESETS, {"address": ANN}, {"Host": "other.example"}).status_code == 204
    site.work()
    return mail.received[-1].code


def reset(site, code):
    return site.anyone.post(f"{RESETS}/confirm", {"code": code, "password": "battery staple"})


def test_nothing_but_the_code_is_sent_until_it_is_confirmed(site, mail, ann):
    code = mailed_code(ann, mail)
    start_for_two(site), site.anyone.post(RESETS, {"address": ANN}), soon(site)
    assert problem(ann.post(f"{EMAIL}/test")) == (404, "not_found")
    assert [(sent.recipients, "ann" in sent.text) for sent in mail.received] == [([ANN], False)]
    assert (ok(ann.get(EMAIL))["address"], ok(ann.get(EMAIL))["pending"]["address"]) == (None, ANN)
    assert problem(confirm(site.player("bo"), code)) == (400, "malformed")
    as_typed = f" {code[:4]} {''.join(chr(0x660 + int(digit)) for digit in code[4:])}\r\n"
    proved = {"address": ANN, "enabled": True, "failing_since": None, "last_failure": None, "pending": None}
    assert ok(confirm(ann, as_typed)) == proved
    assert problem(confirm(ann, code)) == (400, "malformed")


def test_an_address_is_read_as_people_type_it(site, mail, ann):
    for typed, stored in {
        "\ufeff Ann@Players.Example\r\n": ANN,
        "o'b+1＠Bücher.example": "o'b+1@xn--bcher-kva.example",
    }.items():
        assert ok(confirm(ann, mailed_code(ann, mail, typed)))["address"] == stored
        assert mail.received[-1].recipients == [stored]


def test_a_bad_address_is_refused_and_can_add_no_header_or_recipient(site, mail, ann):
    other = "bo@players.example"
    bad = [
        "",
        "ann",
        "ann@",
        "@x.example",
        "a..b@x.example",
        "ann@x..example",
        "ann@[127.0.0.1]",
        "a" * 65 + "@x.example",
    ]
    bad += [
        f"{ANN}\r\nBcc: {other}",
        f"{ANN}, {other}",
        f"Ann <{ANN}>",
        "=?utf-8?q?a?=@x.example",
        "é@x.example",
        "a@x\0",
    ]
    for address in bad:
        for answer in (ann.put(EMAIL, {"address": address}), site.anyone.post(RESETS, {"address": address})):
            assert list(answer.json["errors"]) == ["address"], address
    assert rows(site, "account_mails") == 0


def test_a_code_takes_only_a_few_guesses_even_at_once(site, mail, ann):
    code = mailed_code(ann, mail)
    answers = together(*[partial(confirm, ann, "1")] * (GUESSES_AT_A_CODE + 3))
    assert sum("not the code" in answer.text for answer in answers) == GUESSES_AT_A_CODE
    assert problem(confirm(ann, code)) == (400, "malformed")
    assert ok(confirm(ann, mailed_code(ann, mail)))["address"] == ANN


def test_a_code_ends_with_the_next_or_after_an_hour_and_its_address_is_erased(site, mail, ann):
    first, second = mailed_code(ann, mail), mailed_code(ann, mail, "other@players.example")
    assert problem(confirm(ann, first)) == (400, "malformed")
    after(site, HOUR)
    assert (problem(confirm(ann, second)), rows(site, "account_mails")) == ((400, "malformed"), 0)


def test_a_code_that_could_not_be_sent_says_why_and_is_sent_later(site, mail, ann):
    mail.refusal = "451 Later"
    ok(ann.put(EMAIL, {"address": ANN})), site.work()
    assert "451" in ok(ann.get(EMAIL))["pending"]["last_failure"]
    mail.refusal = None
    soon(site), after(site, HOUR / 2)
    assert len(mail.received) == 1


def test_codes_are_limited_by_account_and_by_recipient(site, ann):
    assert [ann.put(EMAIL, {"address": f"a{n}@x.example"}).status_code for n in range(6)] == [200] * 5 + [429]
    asked = [site.player(f"p{n}").put(EMAIL, {"address": f"B.o+{n}@x.example"}).status_code for n in range(11)]
    assert asked == [200] * 10 + [429]


def test_a_reset_sets_the_password_signs_every_device_out_and_works_once(site, mail, ann):
    mail.subscribe(ann)
    ok(ann.send("PATCH", EMAIL, {"enabled": False}))
    code = reset_code(site, mail)
    assert f"For ann:\n{SITE}/#/account?reset={code}" in mail.received[-1].text
    assert b"other.example" not in mail.received[-1].raw
    answers = sorted(together(*[partial(reset, site, code)] * 3), key=lambda answer: answer.status_code)
    assert [answer.status_code for answer in answers] == [201, 400, 400]
    assert ok(Caller(site, **answers[0].json).get("/v1/me"))["id"] == ann.id
    assert problem(ann.get("/v1/me")) == (401, "unauthenticated")
    assert ok(site.anyone.post("/v1/tokens", {"name": "ann", "password": "battery staple"}))["id"] == ann.id


@pytest.mark.parametrize("since", ["an hour", "a new password", "a new address", "a changed code"])
def test_a_reset_link_stops_working(site, mail, ann, since):
    mail.subscribe(ann)
    codes = [reset_code(site, mail)]
    if since == "an hour":
        after(site, HOUR)
    elif since == "a new password":
        ok(ann.send("PATCH", "/v1/me", {"password": "another one", "current_password": "correct horse"}))
    elif since == "a new address":
        mail.subscribe(ann, "new@players.example")
    else:
        channel, expiry, proof = codes[0].split(".")
        codes = [f"{channel}.{int(expiry) + 1}.{proof}", f"{channel}.{expiry}.{'0' * 32}", "", "é\0"]
    assert {problem(reset(site, code)) for code in codes} == {(400, "malformed")}
    ok(ann.get("/v1/me"))


def test_asking_for_a_reset_tells_nobody_which_addresses_exist(site, mail, ann):
    mail.subscribe(ann)

    def ask(address, caller):
        answers = [
            site.anyone.post(RESETS, {"address": address}, environ_base={"REMOTE_ADDR": caller}) for _ in range(6)
        ]
        return [(answer.status_code, answer.text.partition("Try again")[0]) for answer in answers]

    known, unknown = ask(ANN, "192.0.2.1"), ask("nobody@players.example", "192.0.2.2")
    assert (known, [status for status, _ in known]) == (unknown, [204] * 5 + [429])
    assert rows(site, "account_mails") == 10
    site.work()
    assert ([sent.recipients for sent in mail.received], rows(site, "account_mails")) == ([[ANN]] * 5, 0)


@pytest.mark.parametrize("path", [EMAIL, "/v1/me"])
def test_addresses_are_erased_by_themselves_or_with_the_account(site, mail, ann, path):
    mail.subscribe(ann), start_for_two(site), site.work()
    ok(ann.put(EMAIL, {"address": "new@players.example"}))
    assert ann.delete(path).status_code == 204
    soon(site)
    assert ([rows(site, table) for table in ("channels", "deliveries", "account_mails")], mail.received) == (
        [0] * 3,
        [],
    )


def test_a_server_with_no_mail_says_so(settings):
    with Site(settings) as site:
        assert not ok(site.anyone.get("/v1/notices"))["email"]
        assert problem(site.player("ann").put(EMAIL, {"address": ANN})) == (409, "mail_unavailable")
        assert problem(site.anyone.post(RESETS, {"address": ANN})) == (409, "mail_unavailable")
