"""The JSON of the administration API, and the OpenAPI document."""

import re
from datetime import UTC, datetime

import pytest
import requests
from openapi_schema_validator import OAS30Validator
from openapi_spec_validator import validate

from conftest import MQSC, refusal


def test_plain_commands_return_the_text_of_runmqsc(server):
    assert server.mqsc("def ql(a) +\r\n maxdepth(3);").json() == {
        "commandResponse": [{"completionCode": 0, "reasonCode": 0, "text": ["AMQ8006I: IBM MQ queue created."]}],
        "overallCompletionCode": 0,
        "overallReasonCode": 0,
    }
    entries = server.mqsc("DISPLAY QLOCAL(DEV.QUEUE.*) CURDEPTH").json()["commandResponse"]
    pattern = r"AMQ8409I: .* QUEUE\((\S+)\) +TYPE\(QLOCAL\) +CURDEPTH\(0\)"
    assert [re.fullmatch(pattern, entry["text"][0])[1] for entry in entries] == [f"DEV.QUEUE.{n}" for n in (1, 2, 3)]


@pytest.mark.parametrize(
    ("command", "reason", "message"),
    [
        ("DIS QL(NONE)", 2085, "AMQ8147E"),
        ("DEF QL(A) COLOUR(RED)", 3008, "COLOUR"),
        ("DEF QL(A); DEF QL(B)", 3008, "one"),
    ],
)
def test_a_failed_plain_command_is_a_200_with_codes(server, command, reason, message):
    response = server.mqsc(command)
    (entry,) = response.json()["commandResponse"]
    assert (response.status_code, response.json()["overallReasonCode"], entry["reasonCode"]) == (200, 3008, reason)
    assert message in entry["text"][0]


@pytest.mark.parametrize(
    "command", ["DEFINE SERVICE(S) STARTCMD('true')", "ALTER SERVICE(SYSTEM.DEFAULT.SERVICE) STDOUT(F)"]
)
def test_without_a_password_no_service_gets_a_program(server, command):
    assert server.mqsc(command).json()["commandResponse"][0]["reasonCode"] == 2035
    assert server.mqsc("DEFINE SERVICE(S)").json()["overallReasonCode"] == 0


def test_keywords_without_values_take_yes_and_no(server):
    names = ["share", "trigger", "hardenbo"]
    for given, expected in [
        ({"noshare": "yes", "trigger": "yes"}, "NO YES"),
        ({"share": "YES", "trigger": "no"}, "YES NO"),
    ]:
        defined = server.json_command("define", "qlocal", name="Q", parameters={"replace": "yes"} | given)
        assert defined.json()["overallReasonCode"] == 0
        shown = server.json_command("display", "qlocal", name="Q", responseParameters=names).json()
        assert "{share} {trigger}".format(**shown["commandResponse"][0]["parameters"]) == expected
    assert server.json_command("define", "qlocal", name="Q", parameters={"replace": "no"}).json()["overallReasonCode"]


def test_our_own_attributes_are_shown_only_by_name(server):
    shown = server.json_command("display", "qlocal", name="DEV.QUEUE.1", responseParameters=["all"]).json()
    assert {"bothresh", "bodelay"} & shown["commandResponse"][0]["parameters"].keys() == {"bothresh"}
    assert server.queue_attribute("bodelay") == 0


def test_lists_are_arrays(server):
    record = {"profile": "a.**", "objtype": "queue", "principal": "app"}
    assert server.json_command("set", "authrec", parameters=record | {"authadd": ["get", "put"]}).ok
    (entry,) = server.json_command("display", "authrec", parameters=record).json()["commandResponse"]
    assert entry["parameters"]["authlist"] == ["GET", "PUT"]


def test_words_may_be_in_either_case(server):
    parameters = {"chltype": "svrconn", "trptype": "tcp"}
    assert server.json_command("define", "channel", name="c", parameters=parameters).json()["overallReasonCode"] == 0
    shown = server.json_command("display", "queue", name="SYSTEM.DEFAULT.*", parameters={"type": "qalias"}).json()
    assert [entry["parameters"]["queue"] for entry in shown["commandResponse"]] == ["SYSTEM.DEFAULT.ALIAS.QUEUE"]


@pytest.mark.parametrize(
    "parameters",
    [{"colour": "red"}, {"maxdepth": 1.5}, {"descr": {}}, {"descr('x') maxdepth": 1}, {"replace": "maybe"}],
)
def test_a_bad_json_command_changes_nothing(server, parameters):
    assert refusal(server.json_command("define", "qlocal", name="Q", parameters=parameters)) == (400, "MQWB0120E", 0)
    assert server.mqsc("DIS QL(Q)").json()["commandResponse"][0]["reasonCode"] == 2085


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b'\xef\xbb\xbf{"type": "runCommand", "parameters": {"command": "DIS QMGR"}}', 200),
        (b'{"type": "runCommandJSON", "command": "display", "qualifier": "qmgr", "extra": 1}', 400),
        (b'{"type": "other"}', 400),
        (b'{"parameters":' + b"[" * 100_000, 400),
        (b" " * 300_000, 413),
    ],
    ids=["byte-order mark", "unknown field", "unknown type", "deep", "long"],
)
def test_bodies(server, body, status):
    assert server.call("POST", MQSC, data=body, headers={"Content-Type": "application/json"}).status_code == status


def test_queue_manager_status(server):
    assert server.call("GET", "/admin/qmgr").json() == {"qmgr": [{"name": "QM1", "state": "running"}]}
    assert server.call("GET", "/admin/qmgr?state=ended").json() == {"qmgr": []}
    status = server.call("GET", "/admin/qmgr/QM1?status=*").json()["qmgr"][0]["status"]
    assert abs(datetime.now(UTC) - datetime.fromisoformat(status["started"])).total_seconds() < 600
    chosen = server.call("GET", "/admin/qmgr/QM1?status=status.connectionCount").json()["qmgr"][0]["status"]
    assert chosen == {"connectionCount": status["connectionCount"]}
    assert server.call("GET", "/admin/qmgr/QM1?status=status.colour").status_code == 400


def test_what_is_not_here_is_refused(server):
    assert refusal(server.call("GET", "/admin/qmgr/qm1")) == (404, "MQWB0009E", 2058)
    assert refusal(server.call("GET", "/admin/qmgr", version=4)) == (404, "MQWB0116E", 0)
    assert refusal(server.call("GET", "/admin/qmgr/QM1/queue", version=1))[::2] == (501, 2298)
    assert refusal(server.call("GET", "/admin/qmgr/QM2", headers={"ibm-mq-rest-gateway-qmgr": "QM1"}))[0] == 501
    assert server.call("GET", MQSC).headers["Allow"] == "POST"


def test_every_operation_answers_as_the_openapi_document_says(server):
    document = requests.get(f"{server.origin}/ibm/api/docs", timeout=30).json()
    validate(document)
    bodies = {
        "logIn": {"username": "admin", "password": ""},
        "runCommand": {"type": "runCommand", "parameters": {"command": "DIS QMGR"}},
    }
    for path, item in document["paths"].items():
        for method, operation in item.items():
            # test_operations.py has the others.
            if method == "parameters" or path.startswith("/quaymaster"):
                continue
            body = bodies.get(operation["operationId"], "text") if "requestBody" in operation else None
            response = server.call(method, path.format(qmgr="QM1", queue="DEV.QUEUE.1", topic="dev"), json=body)
            described = operation["responses"][str(response.status_code)]
            if content := described.get("content"):
                OAS30Validator(document | content["application/json"]["schema"]).validate(response.json())
