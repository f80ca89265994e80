"""Starts the binary that `cargo test` built, once for each test."""

import os
import re
import subprocess
import time
from pathlib import Path

import pytest
import requests

from replicas import Group

BINARY = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parents[2] / "target")) / "debug" / "quaymaster"
ADMIN = ("admin", "adm:n-sécret")
APP = ("app", "app-secret")
PASSWORDS = {"MQ_ADMIN_PASSWORD": ADMIN[1], "MQ_APP_PASSWORD": APP[1]}
CSRF = {"ibm-mq-rest-csrf-token": ""}
QUEUE = "/messaging/qmgr/QM1/queue/DEV.QUEUE.1"
MQSC = "/admin/action/qmgr/QM1/mqsc"


class Server:
    def __init__(self, folder, passwords, flags):
        self.log = folder / "log"
        self.data = folder / "data"
        environment = {name: value for name, value in os.environ.items() if not name.startswith("MQ_")}
        command = [
            BINARY,
            "run",
            "--dev",
            "--data",
            self.data,
            "--listen",
            "127.0.0.1:0",
            "--http",
            "127.0.0.1:0",
            *flags,
        ]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, env=environment | passwords, stdout=subprocess.PIPE, stderr=log)
        self.address = self.process.stdout.readline().decode().partition(" is listening on ")[2].strip()
        assert self.address, self.log.read_text()
        self.origin = re.search(r"Started web server on (http://[\d.:]+)", self.log.read_text())[1]

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def run(self, *words: str, text: str = "") -> str:
        command = [BINARY, *words, "--data", self.data]
        return subprocess.run(command, input=text, text=True, capture_output=True, check=True).stdout

    def url(self, version=3):
        return f"{self.origin}/ibmmq/rest/v{version}"

    def call(self, method, path, version=3, headers=None, auth=None, **options):
        auth = auth and tuple(part.encode() for part in auth)
        headers = CSRF | (headers or {})
        return requests.request(method, self.url(version) + path, headers=headers, auth=auth, timeout=30, **options)

    def put(self, text, headers=None, path=QUEUE, **options):
        headers = {"Content-Type": "text/plain;charset=utf-8"} | (headers or {})
        body = text.encode() if isinstance(text, str) else text
        return self.call("POST", f"{path}/message", data=body, headers=headers, **options)

    def get(self, version=3, **query):
        return self.call("DELETE", f"{QUEUE}/message", version, params=query)

    def mqsc(self, command, **options):
        return self.call("POST", MQSC, json={"type": "runCommand", "parameters": {"command": command}}, **options)

    def json_command(self, command, qualifier, **fields):
        body = {"type": "runCommandJSON", "command": command, "qualifier": qualifier, **fields}
        return self.call("POST", MQSC, json=body)

    def queue_attribute(self, name):
        response = self.json_command("display", "qlocal", name="DEV.QUEUE.1", responseParameters=[name])
        return response.json()["commandResponse"][0]["parameters"][name]

    def wait_for_readers(self, count):
        deadline = time.monotonic() + 30
        while self.queue_attribute("ipprocs") != count:
            assert time.monotonic() < deadline


def refusal(response):
    (error,) = response.json()["error"]
    return response.status_code, error["msgId"], error["reasonCode"]


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    servers = []

    def start_one(passwords=None, flags=()):
        servers.append(Server(tmp_path, passwords or {}, flags))
        return servers[-1]

    yield start_one
    were_running = [server.process.poll() is None for server in servers]
    for server, was_running in zip(servers, were_running, strict=True):
        if was_running:
            server.kill()
    assert were_running[-1], servers[-1].log.read_text()


@pytest.fixture
def server(start):
    return start()


@pytest.fixture
def group(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    started = Group(BINARY, tmp_path)
    try:
        started.leader()
        yield started
    finally:
        for node in started.nodes:
            node.kill()
