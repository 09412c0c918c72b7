"""Ed25519 for the example players, from `cryptography` or PyNaCl, whichever is installed. Keys are in hex."""

import secrets
from contextlib import suppress
from importlib.util import find_spec

HAS_CRYPTOGRAPHY, HAS_NACL = bool(find_spec("cryptography")), bool(find_spec("nacl"))
CAN_SIGN = HAS_CRYPTOGRAPHY or HAS_NACL

if HAS_CRYPTOGRAPHY:
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
elif HAS_NACL:
    from nacl.exceptions import BadSignatureError
    from nacl.signing import SigningKey, VerifyKey


class Key:
    """A new key pair. Its secret need not outlive the program: `kifu verify --mine` takes the public half."""

    def __init__(self) -> None:
        secret = bytes.fromhex(secrets.token_hex(32))
        if HAS_CRYPTOGRAPHY:
            private = Ed25519PrivateKey.from_private_bytes(secret)
            self.public, self._sign = private.public_key().public_bytes_raw().hex(), private.sign
        else:
            pair = SigningKey(secret)
            self.public, self._sign = bytes(pair.verify_key).hex(), lambda data: pair.sign(bytes(data)).signature

    def sign(self, message: bytes) -> str:
        return self._sign(message).hex()


def is_signature(signature: str, key: str, message: bytes) -> bool:
    if HAS_CRYPTOGRAPHY:
        with suppress(ValueError, InvalidSignature):
            Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).verify(bytes.fromhex(signature), message)
            return True
    else:
        with suppress(ValueError, BadSignatureError):
            VerifyKey(bytes.fromhex(key)).verify(message, bytes.fromhex(signature))
            return True
    return False
