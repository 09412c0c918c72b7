from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


def self_signed(folder, host):
    """Writes a certificate for a name or for 127.0.0.1, in one file with its key, and returns the file."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string(f"CN={host}")
    subject = x509.IPAddress(ip_address(host)) if host == "127.0.0.1" else x509.DNSName(host)
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    unsigned = unsigned.add_extension(x509.SubjectAlternativeName([subject]), critical=False)
    pem, file = serialization.Encoding.PEM, folder / f"{host}.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(private + unsigned.sign(key, hashes.SHA256()).public_bytes(pem))
    return file
