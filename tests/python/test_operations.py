"""Quaymaster's own resources, under /quaymaster."""

import struct
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import requests
from openapi_schema_validator import OAS30Validator

from conftest import ADMIN, APP, PASSWORDS, refusal
from samples import DEAD, dead_letter, define, listed, load, own, texts

EXAMPLE = Path(__file__).parents[2] / "examples" / "replier"
ONE = "/queues/DEV.QUEUE.1"


def act(server, queue, action, messages, **order):
    order["keys"] = [message["key"] for message in messages]
    return own(server, f"/queues/{queue}/{action}", "POST", json=order).json()


def decoded(server, queue, message):
    document = own(server, f"/queues/{queue}/messages/{message['key']}").json()
    return document | {"descriptor": {field["name"]: field["value"] for field in document["descriptor"]}}


def reasons(outcome):
    return outcome["done"], outcome["gone"], [each["reason"]["code"] for each in outcome["stayed"]]


def test_queues_are_searched_sorted_and_paged(server):
    define(server, "".join(f"DEFINE QLOCAL(Q{n:03})\n" for n in range(300)) + "DEFINE QALIAS(A) DESCR('Invoices')")
    load(server, "Q200", b"a", b"b")
    load(server, "Q007", b"c")

    def found(**query):
        page = own(server, "/queues", params=query).json()
        return page["total"], page["messages"], [queue["queue"] for queue in page["queues"]]

    assert found(search="Q*", offset=298) == (300, 3, ["Q298", "Q299"])
    assert found(search="q20", limit=2) == (10, 2, ["Q200", "Q201"])
    assert found(sort="depth", limit=3) == (306, 3, ["Q200", "Q007", "A"])
    assert found(search="INVOICE") == found(type="qalias") == (1, 0, ["A"])
    assert found(search="default.local") == found(search="NONE*") == (0, 0, [])
    assert found(search="default.local", system="true") == (1, 0, ["SYSTEM.DEFAULT.LOCAL.QUEUE"])
    (queue,) = own(server, "/queues?search=Q200").json()["queues"]
    assert queue.items() >= {"type": "QLOCAL", "curdepth": 2, "maxdepth": 5000, "ipprocs": 0}.items()


def test_paging_goes_on_in_priority_order_even_after_its_message_has_gone(server):
    load(server, "DEV.QUEUE.1", b"a", b"b", b"c", b"d")
    load(server, "DEV.QUEUE.1", b"urgent", PRI=9)
    first = own(server, f"{ONE}/messages?limit=2").json()
    assert [message["preview"] for message in first["messages"]] == ["urgent", "a"]
    assert texts(server, after=first["next"], limit=2) == ["b", "c"]
    act(server, "DEV.QUEUE.1", "delete", first["messages"][1:])
    assert texts(server, after=first["next"]) == ["b", "c", "d"]
    assert own(server, f"{ONE}/messages?limit=4").json()["next"] is None


def test_a_search_looks_in_ids_properties_and_bodies_of_any_code_page(server):
    server.put("plain", {"ibm-mq-md-correlationId": "order-17", "ibm-mq-usr": 'colour;"Teal";string'})
    load(server, "DEV.QUEUE.1", "Größe".encode("cp500"), CCS=500)
    load(server, "DEV.QUEUE.1", b"x" * 100_000 + b"needle")
    message_id = listed(server)[1]["messageId"]
    assert texts(server, search="ORDER-17") == texts(server, search="teal") == ["plain"]
    assert texts(server, search="GRÖßE") == texts(server, search=f"ID:{message_id}") == ["Größe"]
    assert [message["length"] for message in listed(server, search="needle")] == [100_006]
    assert texts(server, search="absent") == []


def test_a_message_on_a_transmission_queue_is_found_by_the_ids_that_it_was_put_with(server):
    define(server, "DEFINE QLOCAL(FAR) USAGE(XMITQ)\nDEFINE QREMOTE(OUT) RNAME(IN) RQMNAME(FAR)")
    headers = {"ibm-mq-md-correlationId": "ID:" + "c1" * 24, "ibm-mq-usr": "n;7;integer"}
    put = server.put("away", headers, path="/messaging/qmgr/QM1/queue/OUT")
    (message,) = listed(server, "FAR", search=put.headers["ibm-mq-md-messageId"])
    assert listed(server, "FAR", search="C1" * 24) == [message]
    assert (message["preview"], message["destination"]) == ("away", {"queue": "IN", "qmgr": "FAR"})
    document = decoded(server, "FAR", message)
    assert [header["format"] for header in document["headers"]] == ["MQXMIT", "MQHRF2"]
    assert '<usr><n dt="i4">7</n></usr>' in [folder.replace("'", '"') for folder in document["headers"][1]["folders"]]
    assert {"folder": "usr", "name": "n", "type": "i4", "value": "7"} in document["properties"]


def test_a_body_comes_whole_as_bytes_or_as_text(server):
    dead_letter(server, "DEV.QUEUE.2", "HELLO".encode("cp037"))
    (message,) = listed(server, DEAD)

    def body(form):
        return own(server, f"/queues/{DEAD}/messages/{message['key']}/body", params={"as": form})

    assert body("bytes").content == b"\xc8\xc5\xd3\xd3\xd6" == body("whole").content[172:]
    assert (body(37).text, body("text").text) == ("HELLO", "\ufffd" * 5)
    assert body("bytes").headers["Content-Disposition"] == "attachment"
    assert (body(12345).status_code, body("html").status_code) == (400, 400)


@pytest.mark.parametrize("form", ["MQDEAD", "MQHIMS", "MQHXYZ"])
def test_a_broken_header_is_shown_as_part_of_the_body(server, form):
    load(server, "DEV.QUEUE.1", b"\xff" * 40, FMT=form, CCS=9999)
    document = decoded(server, "DEV.QUEUE.1", listed(server)[0])
    assert (document["headers"], document["body"]["length"]) == ([], 40)


def test_a_move_keeps_the_message_whole_and_takes_only_the_chosen_copy(start):
    server = start()
    load(server, "DEV.QUEUE.1", b"first", b"second", MSI="AB" * 24, PER=1, PRI=6, RTQ="BACK")
    chosen = listed(server)[1]
    before = decoded(server, "DEV.QUEUE.1", chosen)
    assert reasons(act(server, "DEV.QUEUE.1", "move", [chosen] * 2, to={"queue": "DEV.QUEUE.2"})) == (1, 1, [])
    server.kill()
    server = start()
    assert (texts(server), texts(server, "DEV.QUEUE.2")) == (["first"], ["second"])
    assert decoded(server, "DEV.QUEUE.2", listed(server, "DEV.QUEUE.2")[0]) == before


def test_what_cannot_be_put_stays_in_its_place(server):
    define(server, "ALTER QLOCAL(DEV.QUEUE.2) MAXDEPTH(1)")
    load(server, "DEV.QUEUE.1", b"a", b"b", b"c")
    all_three = listed(server)
    assert reasons(act(server, "DEV.QUEUE.1", "move", all_three, to={"queue": "NONE"})) == (0, 0, [2085] * 3)
    assert reasons(act(server, "DEV.QUEUE.1", "move", all_three, to={"queue": "DEV.QUEUE.2"})) == (1, 0, [2053] * 2)
    assert (texts(server), texts(server, "DEV.QUEUE.2")) == (["b", "c"], ["a"])


def test_a_message_is_not_moved_to_a_topic_that_nobody_hears(server):
    define(server, "DEFINE QALIAS(NEWS) TARGTYPE(TOPIC) TARGET(DEV.BASE.TOPIC)")
    server.put("kept")
    assert reasons(act(server, "DEV.QUEUE.1", "move", listed(server), to={"queue": "NEWS"})) == (0, 0, [2550])
    assert texts(server) == ["kept"]


def test_browsing_a_model_queue_leaves_no_queue_behind(server):
    define(server, "DEFINE QMODEL(MODEL) DEFTYPE(PERMDYN)")
    assert own(server, "/queues/MODEL/messages").status_code == 400
    assert own(server, "/queues?search=AMQ.*").json()["total"] == 0


def test_a_replay_takes_off_the_header_and_leaves_what_has_none(server):
    dead_letter(server, "DEV.QUEUE.2", b"again", b"elsewhere")
    load(server, DEAD, b"no header")
    again, elsewhere, bare = listed(server, DEAD)
    assert again["deadLetter"] == {
        "reason": {"code": 2053, "text": "2053 MQRC_Q_FULL"},
        "destination": {"queue": "DEV.QUEUE.2", "qmgr": "QM1"},
        "application": "receiver",
        "time": "2026-01-05T09:12:44.00Z",
    }
    assert reasons(act(server, DEAD, "replay", [again, bare])) == (1, 0, [2141])
    assert reasons(act(server, DEAD, "replay", [elsewhere], to={"queue": "DEV.QUEUE.1"})) == (1, 0, [])
    assert listed(server, DEAD) == [bare]
    assert (server.get().text, listed(server, "DEV.QUEUE.2")[0]["messageId"]) == ("elsewhere", again["messageId"])


def test_a_purge_works_on_an_open_queue_and_within_maxumsgs(server):
    load(server, "DEV.QUEUE.1", *(b"%d" % n for n in range(9)))
    define(server, "ALTER QMGR MAXUMSGS(2)")
    with ThreadPoolExecutor() as pool:
        reader = pool.submit(server.get, correlationId="wanted", wait=30_000)
        server.wait_for_readers(1)
        assert own(server, f"{ONE}/purge", "POST", json={"limit": 7}).json() == {"done": 7}
        server.put("end", {"ibm-mq-md-correlationId": "wanted"})
    assert (reader.result().text, texts(server)) == ("end", ["7", "8"])


def test_bad_requests_change_nothing(server):
    server.put("kept")
    key = listed(server)[0]["key"]
    for path, body in [
        ("delete", {"keys": [key, "0" * 80]}),
        ("delete", {"keys": [key[:32] + "0" * 48]}),
        ("delete", {"keys": [key] * 1001}),
        ("delete", {"keys": [key], "to": {"queue": "DEV.QUEUE.2"}}),
        ("move", {"keys": [key]}),
        ("move", {"keys": [key], "to": {"queue": "a b"}}),
        ("purge", {}),
    ]:
        assert own(server, f"{ONE}/{path}", "POST", json=body).status_code == 400, (path, body)
    for path in ["/queues?limit=1001", "/queues?sort=age", "/queues?type=SDR", "/session?a=1", f"{ONE}/messages/é"]:
        assert own(server, path).status_code == 400, path
    assert own(server, f"{ONE}/purge").status_code == 405
    assert refusal(own(server, "/queues/NONE/messages"))[::2] == (404, 2085)
    assert refusal(own(server, f"{ONE}/messages/{key[:32]}{'1' * 48}"))[::2] == (404, 2033)
    assert texts(server) == ["kept"]


def test_each_resource_needs_the_authority_that_any_door_does(start):
    server = start(PASSWORDS)
    define(
        server, "DEFINE QLOCAL(SECRET)\nSET AUTHREC OBJTYPE(QUEUE) PROFILE(DEV.QUEUE.2) PRINCIPAL('app') AUTHADD(DSP)"
    )
    server.put("mine", auth=APP)
    order = {"keys": [own(server, f"{ONE}/messages", auth=APP).json()["messages"][0]["key"]], "to": {"queue": "SECRET"}}
    assert own(server, "/objecttypes").status_code == 401
    assert refusal(own(server, "/queues/SECRET/messages", auth=APP))[::2] == (403, 2035)
    assert reasons(own(server, f"{ONE}/move", "POST", json=order, auth=APP).json()) == (0, 0, [2035])
    sheet = {"toml": "", "message": {"queue": "SECRET", "key": order["keys"][0]}}
    assert own(server, "/replier/preview", "POST", json=sheet, auth=APP).status_code == 403
    assert [own(server, path, auth=APP).status_code for path in ("/queues", "/refusals", "/replicas")] == [403] * 3
    define(server, "SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('app') AUTHADD(DSP)")
    page = own(server, "/queues", auth=APP).json()
    assert [queue["queue"] for queue in page["queues"]] == ["DEV.APP.MODEL.QUEUE", "DEV.QUEUE.2"]
    assert (page["total"], page["messages"]) == (2, 0)
    fixes = [each["fix"] for each in own(server, "/refusals", auth=ADMIN).json()["refusals"]]
    assert "SET AUTHREC PROFILE('SECRET') OBJTYPE(QUEUE) PRINCIPAL('app') AUTHADD(BROWSE)" in fixes


def test_refusals_that_are_not_about_security_are_listed_but_not_by_why(server):
    define(server, "ALTER QLOCAL(DEV.QUEUE.1) MAXDEPTH(0)")
    server.put("lost")
    latest = own(server, "/refusals").json()["refusals"][0]
    assert (latest["call"], latest["reason"]["code"], latest["isSecurity"]) == ("MQPUT1", 2053, False)
    assert latest["cause"] == "queue 'DEV.QUEUE.1' has reached MAXDEPTH(0)"
    assert "ALTER QLOCAL" in latest["fix"]
    assert server.run("why") == ""


def test_a_preview_gives_what_the_replier_would(server):
    load(server, "DEV.QUEUE.1", struct.pack(">i", 7) + b"Widget", FMT="", ENC=273)
    fields = [{"name": "Id", "type": "Integer"}, {"name": "Name", "type": "String"}]
    config = {"request": {"output": "JSON", "fields": fields}, "reply": {"fields": fields[:1], "encoding": 546}}
    answer = "<MQMessage><MessageBody><Id>9</Id></MessageBody></MQMessage>"
    sheet = {"config": config, "message": {"queue": "DEV.QUEUE.1", "key": listed(server)[0]["key"]}, "answer": answer}
    shown = own(server, "/replier/preview", "POST", json=sheet).json()
    assert tomllib.loads(shown["toml"]) == config
    assert shown["request"]["text"] == '{"MessageBody":{"Id":7,"Name":"Widget"}}'
    assert (shown["reply"]["hex"], shown["schemas"]["request"]) == ("09000000", None)
    assert 'name="Id"' in shown["schemas"]["reply"]


def test_a_preview_reads_no_file(server):
    def problem(**sheet):
        return own(server, "/replier/preview", "POST", json=sheet).json().get("problem")

    assert "its text was not given" in problem(config={"request": {"copybook": str(EXAMPLE / "order.cpy")}})
    assert "colour" in problem(toml="[queues]\ncolour = 1")
    copybooks = {path.name: path.read_text() for path in EXAMPLE.glob("*.cpy")}
    saved_on_windows = "\ufeff" + (EXAMPLE / "replier.toml").read_text().replace("\n", "\r\n")
    assert problem(toml=saved_on_windows, copybooks=copybooks) is None


def test_every_answer_is_as_the_openapi_document_says(server):
    document = requests.get(f"{server.origin}/ibm/api/docs", timeout=30).json()
    dead_letter(server, "NONE", b"text")
    key = listed(server, DEAD)[0]["key"]
    order = {"keys": [key], "to": {"queue": "NONE"}}
    sheet = {"toml": "", "message": {"queue": DEAD, "key": key}, "answer": "a"}
    bodies = {"move": order, "replay": order, "delete": {"keys": []}, "purge": {"limit": 0}, "preview": sheet}
    for path, item in document["paths"].items():
        if path.startswith("/quaymaster"):
            method = "post" if "post" in item else "get"
            response = server.call(method, path.format(queue=DEAD, key=key), json=bodies.get(path.split("/")[-1]))
            media = item[method]["responses"][str(response.status_code)]["content"]
            described = media[response.headers["Content-Type"].split(";")[0]]
            if "application/json" in media:
                OAS30Validator(document | described["schema"]).validate(response.json())
