"""Bus addresses in the messaging API, and a bus through the administration API."""

from urllib.parse import quote, unquote

import pytest

from conftest import refusal

ORDERS = "orders/Süd 100% " + "x" * 100
REPLIES = "it's a reply @ home"


def path(address):
    return f"/messaging/qmgr/QM1/queue/{quote(address, safe='')}"


def define(server, qualifier, name, **parameters):
    answer = server.json_command("define", qualifier, name=name, parameters=parameters).json()
    assert answer["overallCompletionCode"] == 0, answer


@pytest.fixture
def bus(server):
    define(server, "bus", "Orders Bus", type="local")
    define(server, "qlocal", "GW", usage="xmitq")
    define(server, "bus", "GW", type="direct", rfh2="yes")
    define(server, "busdest", ORDERS, type="queue", maxrel="relpers")
    define(server, "busdest", REPLIES, type="queue")
    return server


def test_a_request_on_a_long_name_is_answered_at_its_reply_address(bus):
    headers = {"quaymaster-reply-address": quote(REPLIES), "quaymaster-reliability": "reliable-persistent"}
    assert bus.put("question", headers, path(ORDERS)).status_code == 201
    request = bus.call("DELETE", f"{path(ORDERS)}/message")
    address = request.headers["quaymaster-reply-address"]
    assert (request.text, unquote(address)) == ("question", REPLIES)
    assert request.headers["ibm-mq-md-persistence"] == "persistent"
    assert bus.put("answer", path=f"/messaging/qmgr/QM1/queue/{address}").status_code == 201
    assert bus.call("GET", f"{path(REPLIES)}/message").text == "answer"


def test_a_foreign_address_takes_puts_only(bus):
    assert bus.put("away", path=path("bus://GW/Q2@QM2")).status_code == 201
    assert "CURDEPTH(1)" in bus.mqsc("DISPLAY QLOCAL(GW) CURDEPTH").text
    assert refusal(bus.call("GET", f"{path('bus://GW/Q2@QM2')}/message")) == (400, "MQWB0004E", 2045)


def test_bad_addresses_and_levels_are_refused(bus):
    statuses = [bus.put("x", path=path(address)).status_code for address in ("no such", "bus://GW", "bus://GW/Q@")]
    assert statuses == [404, 400, 400]
    for name, value in [("reply-address", "a%0Ab"), ("reply-address", "%FF"), ("reliability", "sure")]:
        assert refusal(bus.put("x", {f"quaymaster-{name}": value}, path(ORDERS))) == (400, "MQWB0302E", 0)
    assert refusal(bus.put("x", {"quaymaster-reliability": "assured"}, path(ORDERS)))[2] == 2048


def test_a_display_shows_every_attribute(bus):
    (row,) = bus.json_command("display", "bus", name="GW", responseParameters=["all"]).json()["commandResponse"]
    assert {"type": "DIRECT", "vqmname": "QM1", "xmitq": "GW", "rfh2": "YES"}.items() <= row["parameters"].items()
