import ssl

import pytest

from service.settings import CannotStart, read_settings
from tests.support.certificates import self_signed
from tests.support.mail_server import MailServer
from workers.notices.mail_addresses import sender_address
from workers.notices.smtp_sender import SmtpSender, may_send_in_clear

MAIL = {"KIFU_SMTP_URL": "smtps://me:secret@mail.example", "KIFU_MAIL_FROM": "Club <kifu@club.example>"}


def failure_of_sending_to(server):
    sender = SmtpSender(server.url.replace("//", "//me%40club:p%2Fw@"), sender_address("kifu@club.example"))
    return sender.send(sender.compose("ann@players.example", "Hello", "Text\n", "id", 0)).failure


def serving(certificate):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    return context


@pytest.mark.parametrize("implicit", [False, True], ids=["STARTTLS", "smtps"])
@pytest.mark.parametrize("certificate", ["valid", "unknown", "for another host"])
def test_the_password_and_the_mail_go_only_to_a_verified_server(tmp_path, monkeypatch, implicit, certificate):
    file = self_signed(tmp_path, "other.example" if certificate == "for another host" else "127.0.0.1")
    if certificate != "unknown":
        monkeypatch.setenv("SSL_CERT_FILE", str(file))
    with MailServer(serving(file), implicit=implicit) as server:
        failure = failure_of_sending_to(server)
    expected = (True, [("me@club", "p/w")], [True]) if certificate == "valid" else (False, [], [])
    assert (failure is None, server.logins, [mail.encrypted for mail in server.received]) == expected


def test_a_password_is_never_sent_in_clear(mail):
    assert (failure_of_sending_to(mail), mail.logins, mail.received) == (
        "This server cannot send mail just now.",
        [],
        [],
    )


def test_mail_goes_in_clear_only_to_this_machine():
    peers = ["127.0.0.1", "127.8.9.10", "::1", "10.0.0.1", "192.168.1.1", "192.0.2.1", "2001:db8::1", "fe80::1%eth0"]
    assert [peer for peer in peers if may_send_in_clear(peer, has_password=False)] == peers[:3]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("KIFU_SMTP_URL", ""),
        ("KIFU_SMTP_URL", "https://mail.example"),
        ("KIFU_SMTP_URL", "smtp://me:secret/x@mail.example"),
        ("KIFU_SMTP_URL", "smtp://"),
        ("KIFU_MAIL_FROM", ""),
        ("KIFU_MAIL_FROM", "kifu"),
        ("KIFU_MAIL_FROM", "a@club.example\r\nBcc: b@club.example"),
        ("KIFU_PUBLIC_URL", "club.example"),
        ("KIFU_PUBLIC_URL", "https://club.example/kifu"),
    ],
)
def test_a_bad_setting_is_named_at_start_and_no_password_is_shown(name, value):
    with pytest.raises(CannotStart, match=name) as refused:
        read_settings(MAIL | {name: value})
    assert "secret" not in refused.value.message


def test_links_go_to_the_public_url_or_else_to_where_the_server_listens():
    assert read_settings(MAIL | {"KIFU_PUBLIC_URL": "HTTPS://Club.example/"}).site_url == "https://club.example"
    assert read_settings({"KIFU_HOST": "::1", "KIFU_PORT": "81"}).site_url == "http://[::1]:81"
    assert "secret" not in repr(read_settings(MAIL))
