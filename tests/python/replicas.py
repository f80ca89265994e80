"""Runs one queue manager on three processes, each with a loopback address of its own."""

import os
import subprocess
import time
from pathlib import Path

NAMES = ["a", "b", "c"]
# The process id keeps two runs apart.
NETWORK = f"127.{(os.getpid() >> 8) % 254 + 1}.{os.getpid() % 256}"
HOSTS = {name: f"{NETWORK}.{number}" for number, name in enumerate(NAMES, 1)}


class Node:
    def __init__(self, binary: Path, folder: Path, name: str) -> None:
        self.binary, self.name, self.host, self.data = binary, name, HOSTS[name], folder / name
        self.origin, self.metrics = f"http://{self.host}:29080", f"http://{self.host}:29157"
        peers = ",".join(f"{peer}={host}:29414" for peer, host in HOSTS.items())
        command = [binary, "run", "--dev", "--data", self.data, "--replica", name, "--peers", peers]
        for flag, port in {"--listen": 21414, "--http": 29080, "--metrics": 29157}.items():
            command += [flag, f"{self.host}:{port}"]
        self.process = subprocess.Popen(command, env={})

    def succeeds(self, *words: str) -> bool:
        command = [self.binary, *words, "--data", self.data]
        return subprocess.run(command, input=b"", capture_output=True).returncode == 0

    def is_settled(self) -> bool:
        command = [self.binary, "replica", "status", "--data", self.data]
        return subprocess.run(command, capture_output=True).stdout.count(b" yes ") == len(NAMES)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class Group:
    def __init__(self, binary: Path, folder: Path) -> None:
        self.nodes = [Node(binary, folder, name) for name in NAMES]

    def leader(self) -> Node:
        """Waits until all are in sync and one serves."""
        deadline = time.monotonic() + 60
        while True:
            serving = [node for node in self.nodes if node.succeeds("why")]
            if serving and all(node.is_settled() for node in self.nodes):
                return serving[0]
            assert time.monotonic() < deadline
            time.sleep(0.05)
