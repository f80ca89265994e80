"""Objects and messages for the tests of the console and of its resources."""

import os
import struct
import subprocess

from conftest import BINARY

MARKUP = "<img src=x onerror=alert(1)><b>&amp;'\"</b>"
DEAD = "DEV.DEAD.LETTER.QUEUE"


def define(server, script):
    server.run("mqsc", text=script)


def load(server, queue, *bodies, **fields):
    """Puts any bytes, with the descriptor's fields under the names that dmpmqmsg gives them."""
    home = server.data.parent / "home"
    if not home.exists():
        home.mkdir()
        (home / "QM1").symlink_to(server.data)
    head = "".join(f"A {name} {value}\n" for name, value in ({"VER": 2, "CCS": 1208, "FMT": "MQSTR"} | fields).items())
    (home / "file").write_text("".join(f"{head}X {body.hex()}\n" for body in bodies))
    command = [BINARY, "dmpmqmsg", "-m", "QM1", "-o", queue, "-f", home / "file", "-C", "d"]
    subprocess.run(command, env=os.environ | {"QUAYMASTER_HOME": str(home)}, check=True, capture_output=True)


def dead_letter(server, destination, *bodies):
    """Messages that found `destination` full, with the MQDLH as IBM's reference lays it out."""
    header = struct.pack(
        "<4sii48s48sii8si28s8s8s",
        *(b"DLH ", 1, 2053, destination.encode().ljust(48), b"QM1".ljust(48), 546, 1208, b"MQSTR   "),
        *(7, b"receiver".ljust(28), b"20260105", b"09124400"),
    )
    load(server, DEAD, *(header + body for body in bodies), FMT="MQDEAD", ENC=546, PER=1)


def own(server, path, method="GET", **options):
    return server.call(method, f"/quaymaster{path}", **options)


def listed(server, queue="DEV.QUEUE.1", **query):
    return own(server, f"/queues/{queue}/messages", params=query).json()["messages"]


def texts(server, queue="DEV.QUEUE.1", **query):
    return [message["preview"] for message in listed(server, queue, **query)]
