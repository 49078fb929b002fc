"""Caddy with the project's Caddyfile, kept to loopback and given a certificate so that it asks nobody for one."""

import json
import subprocess

from tests.outside import ROOT, program
from tests.system.certificates import self_signed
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
        config["apps"]["tls"] = {"certificates": {"load_pem": [self_signed()]}}
        (self.folder / "caddy.json").write_text(json.dumps(config))
        return [caddy, "run", "--config", "caddy.json"]

    def _answers(self):
        return is_listening(self.port)
