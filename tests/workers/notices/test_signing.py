from domain.canonical import SECOND
from workers.notices.signing import signed_headers


def test_a_signature_is_the_one_that_openssl_computes():
    """The expected value is the HMAC of ID.TIMESTAMP.BODY from this command.

    `openssl dgst -sha256 -mac HMAC -macopt key:0123456789abcdef0123456789abcdef`
    """
    secret, end_of_a_second = "whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY=", 1_800_000_001 * SECOND - 1
    assert signed_headers(secret, "msg_1", end_of_a_second, '{"name":"Zoë"}'.encode()) == {
        "webhook-id": "msg_1",
        "webhook-timestamp": "1800000000",
        "webhook-signature": "v1,QQOyJ/0df0/HHphm/iKX83iODyRQcVIDeHb4Kr+g/cw=",
    }
