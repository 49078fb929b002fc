"""Caddy with the project's Caddyfile, kept to loopback and given a certificate so that it asks nobody for one."""

import json
import subprocess

import yaml

from tests.outside import ROOT, program
from tests.system.certificates import self_signed
from tests.system.services import Service, is_listening

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())


class Caddy(Service):
    """Set the `Server`s of `pages` and `sockets` before it starts. Compose's own settings say what each is sent."""

    pages = sockets = None

    @property
    def url(self):
        return f"https://127.0.0.1:{self.port}"

    def _command(self):
        caddy = program("caddy", install="caddy")
        ports = {"pages:8000": self.pages.port, "sockets:8000": self.sockets.port}
        self._options["env"] = {
            name: " ".join(f"127.0.0.1:{ports[word]}" if word in ports else word for word in value.split())
            for name, value in COMPOSE["services"]["caddy"]["environment"].items()
        } | {
            "HOME": str(self.folder),
            "SPIDERHUB_DOMAIN": f"127.0.0.1:{self.port}",
            "SPIDERHUB_FILES": str(self.pages.data),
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
        config["apps"]["tls"] = {"certificates": {"load_pem": [self_signed()]}}
        (self.folder / "caddy.json").write_text(json.dumps(config))
        return [caddy, "run", "--config", "caddy.json"]

    def _answers(self):
        return is_listening(self.port)
