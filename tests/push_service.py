"""A push service on loopback, and the browsers that subscribe through it."""

import json
import secrets
import threading
from base64 import urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

HANG = "hang"


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


class Device:
    """One browser's subscription."""

    def __init__(self, service):
        self.service, self.path = service, f"/push/{secrets.token_urlsafe()}"
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    @property
    def subscription(self):
        """As a browser gives it."""
        keys = {"p256dh": encoded(self.point), "auth": encoded(self.secret)}
        return {"endpoint": self.service.origin + self.path, "expirationTime": None, "keys": keys}

    @property
    def requests(self):
        return [each for each in self.service.requests if each.path == self.path]

    @property
    def messages(self):
        return [json.loads(self.decrypt(each.body)) for each in self.requests]

    @property
    def titles(self):
        return [message["title"] for message in self.messages]

    def decrypt(self, body):
        """RFC 8291, with none of the sender's code."""
        salt, sender, record = body[:16], body[21:86], body[86:]
        shared = self.key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), sender))
        material = HKDF(SHA256(), 32, self.secret, b"WebPush: info\0" + self.point + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        return AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0").removesuffix(b"\2")


class PushService(ThreadingHTTPServer):
    """It answers with `status` and `headers`. With `HANG`, it answers nothing until it is closed."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.status, self.headers, self.requests, self.connections = 201, {}, [], 0
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        status = service.status
        service.requests.append(SimpleNamespace(path=self.path, headers=self.headers, body=body))
        if status == HANG:
            service.closing.wait()
            return
        self.send_response(status)
        for name, value in (service.headers | {"Content-Length": "0"}).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass
