"""Loads our C library under IBM's ibmmq package, and runs a queue manager for it."""

import ctypes
import importlib
import os
import subprocess

from conftest import BINARY

LIBRARY = BINARY.with_name("libmqm_r.so")
CHANNEL = "DEV.ADMIN.SVRCONN"

# The package asks the loader for libmqm_r.so, and a library of that name that is already loaded comes first.
ctypes.CDLL(str(LIBRARY))
mq = importlib.import_module("ibmmq")
C = mq.CMQC


class QueueManager:
    """It keeps its port across restarts, and applications find it by name in `home`."""

    def __init__(self, home, passwords=None):
        self.home, self.port = home, 0
        kept = {name: value for name, value in os.environ.items() if not name.startswith("MQ")}
        self.environment = kept | {"QUAYMASTER_HOME": str(home)} | (passwords or {})
        self.start()

    def start(self):
        command = [BINARY, "run", "--dev", "--name", "QM1", "--listen", f"127.0.0.1:{self.port}"]
        with (self.home / "log").open("a") as log:
            self.process = subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE, stderr=log)
        line = self.process.stdout.readline()
        assert b" is listening on " in line, (self.home / "log").read_text()
        self.port = int(line.rsplit(b":", 1)[1])

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def restart(self):
        self.kill()
        self.start()

    @property
    def address(self):
        return f"127.0.0.1({self.port})"

    def mqsc(self, *commands):
        command = [BINARY, "mqsc", "--name", "QM1"]
        done = subprocess.run(command, input="\n".join(commands), env=self.environment, text=True, capture_output=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def connect(self, options=0, **more):
        return mq.connect("QM1", CHANNEL, self.address, cno=mq.CNO(Options=options), **more)
