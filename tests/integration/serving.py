"""Runs `mapwright serve` on loopback, over a copy of the examples."""

import json
import re
import shutil
import signal
import socket
import subprocess
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection

from judges import BUILD, ROOT, FolderTestCase

# It would search for hours.
ENDLESS = {"recipe": "cavern.yaml", "set": {"require": ["flips < 0"], "attempts": 1000000}}


@dataclass
class Reply:
    status: int
    headers: dict
    data: bytes

    @property
    def json(self):
        return json.loads(self.data)

    @property
    def refusal(self):
        return self.status, self.json["error"]["code"]


def reply_on(connection):
    with closing(connection):
        response = connection.getresponse()
        return Reply(response.status, dict(response.headers), response.read())


@dataclass
class Server:
    port: int
    process: subprocess.Popen

    def begin(self, method, target, body=None, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request(method, target, json.dumps(body) if isinstance(body, dict) else body, headers or {})
        return connection

    def ask(self, *request, **options):
        return reply_on(self.begin(*request, **options))

    def get(self, route, headers=None):
        return self.ask("GET", f"/v1/{route}", headers=headers)

    def post(self, route, **body):
        return self.ask("POST", f"/v1/{route}", body)

    def send(self, data):
        """All that comes back before the server closes the connection."""
        with socket.create_connection(("127.0.0.1", self.port), timeout=120) as connection:
            connection.sendall(data)
            return connection.makefile("rb").read()

    def stop(self):
        self.process.terminate()
        assert self.process.wait(60) == -signal.SIGTERM


@contextmanager
def serving(folder, *flags, program=BUILD / "mapwright"):
    with subprocess.Popen([program, "serve", folder, "--port", "0", *flags], stdout=subprocess.PIPE) as process:
        try:
            server = Server(int(re.search(rb"http://127.0.0.1:(\d+)/", process.stdout.readline())[1]), process)
            yield server
            server.stop()
        finally:
            process.kill()


class ServiceTestCase(FolderTestCase):
    """Its tests share `server`, which serves `served`. That lies within `folder`."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.served = shutil.copytree(ROOT / "examples", cls.folder / "served")
        cls.server = cls.enterClassContext(serving(cls.served))
