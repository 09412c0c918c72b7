"""The HTTP sender. A stub resolves names, and only ever to the loopback address."""

import socket
import ssl
from ipaddress import ip_address
from threading import Event

import pytest

from tests.support.certificates import self_signed
from tests.support.receiver import Receiver, drip, silence, status
from workers.notices.attempts import Outcome
from workers.notices.http_sender import HttpSender

LOOPBACK = ip_address("127.0.0.1")


def failure(url, reach="any", look_up=lambda host: [LOOPBACK], **settings):
    return HttpSender(reach, look_up=look_up, **settings).post(url, {}, b"{}").failure


def named(receiver, scheme="http", host="bot.example"):
    return f"{scheme}://{host}:{receiver.server_port}/hook?a=b"


@pytest.fixture
def certificate(tmp_path):
    return self_signed(tmp_path, "bot.example")


@pytest.fixture
def tls_receiver(certificate):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    with Receiver(tls) as listening:
        yield listening


def test_a_name_for_a_private_address_is_refused_before_connecting(receiver):
    assert failure(named(receiver), "public") == "Its host has no public address."
    assert receiver.connections == 0


def test_an_unknown_name_cannot_be_told_from_a_private_one(receiver):
    def unknown(host):
        raise socket.gaierror

    assert failure(named(receiver), "public", unknown) == failure(named(receiver), "public")


def test_a_name_is_looked_up_once_and_sent_as_the_host(receiver):
    asked = []
    assert failure(named(receiver), look_up=lambda host: asked.append(host) or [LOOPBACK]) is None
    (got,) = receiver.received
    assert (asked, got.headers["Host"], got.path) == (
        ["bot.example"],
        f"bot.example:{receiver.server_port}",
        "/hook?a=b",
    )


def test_the_next_address_is_tried_when_one_refuses(receiver):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.2", receiver.server_port))
        assert failure(named(receiver), look_up=lambda host: [ip_address("127.0.0.2"), LOOPBACK]) is None


def test_a_redirect_is_a_failure_and_is_not_followed(receiver):
    with Receiver() as elsewhere:
        receiver.answer = status(307, f"Location: {elsewhere.url}")
        assert (failure(receiver.url), elsewhere.connections) == ("It answered 307.", 0)


def test_a_proxy_in_the_environment_is_not_used(receiver, monkeypatch):
    with Receiver() as proxy:
        for variable in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(variable, proxy.url)
        assert (failure(named(receiver)), proxy.connections) == (None, 0)


def test_a_silent_receiver_is_cut_off(receiver):
    receiver.answer = silence
    assert failure(receiver.url, seconds=0.2) == "It did not answer within 0.2 seconds."


def test_a_receiver_that_drips_its_headers_is_cut_off(receiver):
    receiver.answer = drip(b"HTTP/1.1 200 OK\r\nX-Slow: ")
    assert failure(receiver.url, seconds=1) == "It did not answer within 1 seconds."
    assert receiver.hung_up_on.wait(10)


def test_an_endless_body_is_not_read(receiver):
    receiver.answer = drip(b"HTTP/1.1 200 OK\r\n\r\n")
    assert failure(receiver.url) is None
    assert receiver.hung_up_on.wait(10)


def interim(*codes):
    return b"".join(b"HTTP/1.1 %d Wait\r\nLink: </a.css>\r\nRetry-After: 9\r\n\r\n" % code for code in codes)


@pytest.mark.parametrize("codes", [[100], [101], [102], [103], [199], [103, 100, 102, 103], [103] * 500])
@pytest.mark.parametrize("piece", [7, 1_000_000], ids=["in pieces", "at once"])
def test_interim_responses_before_a_200_are_skipped(receiver, codes, piece):
    sent = interim(*codes) + b"HTTP/1.1 200 OK\r\n\r\n"
    receiver.answer = lambda receiver, write: [write(sent[at : at + piece]) for at in range(0, len(sent), piece)]
    assert failure(receiver.url) is None


@pytest.mark.parametrize(
    ("final", "outcome"),
    [
        (b"HTTP/1.1 410 Gone\r\n\r\n", Outcome("It answered 410.", gone=True)),
        (b"HTTP/1.1 429 Later\r\nRetry-After: 60\r\n\r\n", Outcome("It answered 429.", retry_after=60)),
        (b"", Outcome("The connection failed, or the answer was not HTTP.")),
    ],
)
def test_only_the_final_response_decides_the_outcome(receiver, final, outcome):
    receiver.answer = lambda receiver, write: write(interim(103) + final)
    assert HttpSender("any").post(receiver.url, {}, b"{}") == outcome


def test_interim_responses_do_not_extend_the_time_limit(receiver):
    def always_processing(receiver, write):
        while not receiver.released.wait(0.05):
            write(interim(102))

    receiver.answer = always_processing
    assert failure(receiver.url, seconds=1) == "It did not answer within 1 seconds."
    assert receiver.hung_up_on.wait(10)


@pytest.mark.parametrize(
    "opening",
    [interim(100) * 2000, interim(103) * 2000, b"HTTP/1.1 200 OK\r\nX: " + b"x" * 70_000],
    ids=["100", "103", "one line"],
)
def test_no_more_than_64_kib_of_headers_are_read(receiver, opening):
    receiver.answer = drip(opening)
    assert failure(receiver.url) == "Its answer had over 64 KiB of headers."
    assert receiver.hung_up_on.wait(10)


def test_a_look_up_that_hangs_is_cut_off(receiver):
    answered = Event()

    def hanging(host):
        answered.wait()
        raise socket.gaierror

    assert failure(named(receiver), look_up=hanging, seconds=0.1) == "It did not answer within 0.1 seconds."
    answered.set()


def test_an_answer_that_is_not_http_is_not_quoted(receiver):
    receiver.answer = lambda receiver, write: write(b"SSH-2.0-banner\r\n")
    assert failure(receiver.url) == "The connection failed, or the answer was not HTTP."


def test_a_certificate_must_be_trusted_and_be_for_the_urls_name(tls_receiver, certificate, monkeypatch):
    assert "certificate" in failure(named(tls_receiver, "https"))
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert "certificate" in failure(named(tls_receiver, "https", "other.example"))
    assert tls_receiver.received == []
    assert failure(named(tls_receiver, "https")) is None


def test_a_drip_over_tls_is_cut_off_too(tls_receiver, certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    tls_receiver.answer = drip(b"HTTP/1.1 200 OK\r\nX-Slow: ")
    assert failure(named(tls_receiver, "https"), seconds=2) == "It did not answer within 2 seconds."
    assert tls_receiver.hung_up_on.wait(10)
