"""Caddy with the project's Caddyfile, kept to loopback and given a certificate so that it asks nobody for one."""

import ipaddress
import json
import subprocess
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tests.outside import ROOT, program
from tests.system.services import Service, is_listening


class Caddy(Service):
    """Set `workers` to their `Server`s before it starts."""

    workers = ()

    @property
    def url(self):
        return f"https://127.0.0.1:{self.port}"

    def _command(self):
        caddy = program("caddy", install="caddy")
        self._options["env"] = {
            "HOME": str(self.folder),
            "SPIDERHUB_DOMAIN": f"127.0.0.1:{self.port}",
            "SPIDERHUB_WORKERS": " ".join(f"127.0.0.1:{worker.port}" for worker in self.workers),
            "SPIDERHUB_FILES": str(self.workers[0].data),
        }
        config = json.loads(subprocess.check_output([caddy, "adapt", "--config", ROOT / "Caddyfile"], **self._options))
        assert config["admin"]["disabled"]
        [server] = config["apps"]["http"]["servers"].values()
        server |= {
            "listen": [f"127.0.0.1:{self.port}"],
            "protocols": ["h1", "h2"],
            "automatic_https": {"disable": True},
            "tls_connection_policies": [{}],
        }
        config["apps"]["tls"] = {"certificates": {"load_pem": [_self_signed()]}}
        (self.folder / "caddy.json").write_text(json.dumps(config))
        return [caddy, "run", "--config", "caddy.json"]

    def _answers(self):
        return is_listening(self.port)


def _self_signed():
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=127.0.0.1")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(days=1), now + timedelta(days=90))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]), False)
        .sign(key, hashes.SHA256())
    )
    return {
        "certificate": certificate.public_bytes(Encoding.PEM).decode(),
        "key": key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode(),
    }
