"""Metrics, probes and JSON logs, judged by Prometheus's own linter and parser."""

import json
import re
import subprocess

import requests
from prometheus_client.parser import text_string_to_metric_families

from conftest import ADMIN, APP, BINARY, PASSWORDS

HOSTILE = 'say "hi" \\n } 1'


def scrape(origin, auth=None, **query):
    auth = auth and tuple(part.encode() for part in auth)
    response = requests.get(f"{origin}/metrics", auth=auth, params=query, timeout=30)
    assert response.status_code == 200, response.text
    subprocess.run(["promtool", "check", "metrics"], input=response.content, check=True)
    samples = [sample for family in text_string_to_metric_families(response.text) for sample in family.samples]
    assert len({(sample.name, *sorted(sample.labels.items())) for sample in samples}) == len(samples)
    return samples


def values(samples, name, /, **labels):
    return [sample.value for sample in samples if sample.name == name and labels.items() <= sample.labels.items()]


def test_queues_and_the_queue_manager_report_their_traffic(server):
    server.mqsc(f"ALTER QLOCAL(DEV.QUEUE.1) MAXDEPTH(3) DESCR('{HOSTILE}')")
    persistent = {"ibm-mq-md-persistence": "persistent"}
    assert [server.put("12345", persistent).status_code for _ in range(4)][:3] == [201] * 3
    server.get()
    samples = scrape(server.origin, ("admin", ""))
    labels = {"qmgr": "QM1", "platform": "UNIX", "queue": "DEV.QUEUE.1", "usage": "NORMAL", "description": HOSTILE}
    expected = {"depth": 2, "attribute_max_depth": 3, "mqput_mqput1_count": 3, "mqget_count": 1, "input_handles": 0}
    assert {name: values(samples, f"ibmmq_queue_{name}", **labels)[0] for name in expected} == expected
    assert values(samples, "ibmmq_queue_time_since_put", **labels)[0] < 60
    assert values(samples, "ibmmq_queue_time_since_put", queue="DEV.QUEUE.2") == []
    assert values(samples, "ibmmq_qmgr_status") == [2]
    assert values(samples, "ibmmq_qmgr_persistent_message_destructive_get_count") == [1]
    assert values(samples, "ibmmq_qmgr_put_persistent_messages_bytes")[0] >= 15
    assert values(samples, "quaymaster_refusals_total", reason="2053", name="Q_FULL") == [1]
    assert values(samples, "quaymaster_log_flush_seconds_count")[0] >= 4
    assert values(samples, "quaymaster_core_busy_seconds_total")[0] > 0
    limited = scrape(server.origin, ("admin", ""), queues="DEV.QUEUE.*")
    assert len(values(limited, "ibmmq_queue_depth")) == 3


def test_each_channel_instance_and_durable_subscription_has_its_series(server):
    server.mqsc("DEFINE SUB(PRICES) TOPICSTR('dev/prices') DEST(DEV.QUEUE.2)")
    server.put("1", path="/messaging/qmgr/QM1/topic/dev/prices")
    server.mqsc("STOP CHANNEL(DEV.ADMIN.SVRCONN)")
    command = [BINARY, "get", "DEV.QUEUE.1", "--wait", "60", "--connect", server.address]
    getters = [subprocess.Popen(command) for _ in range(2)]
    try:
        server.wait_for_readers(2)
        samples = scrape(server.origin, ("admin", ""))
    finally:
        for getter in getters:
            getter.kill()
            getter.wait()
    assert values(samples, "ibmmq_channel_status_squash", channel="DEV.APP.SVRCONN", type="SVRCONN") == [2, 2]
    assert values(samples, "ibmmq_channel_cur_inst", channel="DEV.APP.SVRCONN") == [2, 2]
    assert values(samples, "ibmmq_channel_status", channel="DEV.ADMIN.SVRCONN") == [6]
    assert values(samples, "ibmmq_channel_status", channel="SYSTEM.DEF.SENDER", type="SENDER") == [0]
    assert values(samples, "ibmmq_subscription_messsages_received", subscription="PRICES", topic="dev/prices") == [1]


def test_the_rest_listener_shows_only_what_the_user_may_display(start):
    server = start(PASSWORDS)
    statuses = [requests.get(f"{server.origin}/{path}").status_code for path in ["metrics", "healthy", "ready"]]
    assert statuses == [401, 200, 200]
    server.mqsc("SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('app') AUTHADD(DSP)", auth=ADMIN)
    server.mqsc("SET AUTHREC PROFILE(DEV.QUEUE.1) OBJTYPE(QUEUE) PRINCIPAL('app') AUTHADD(DSP)", auth=ADMIN)
    assert {sample.labels.get("queue") for sample in scrape(server.origin, APP)} == {None, "DEV.QUEUE.1"}


def test_the_metrics_port_needs_no_login_and_serves_nothing_else(start):
    server = start(PASSWORDS, ["--metrics", "127.0.0.1:0", "--log-format", "json"])
    lines = [json.loads(line)["message"] for line in server.log.read_text().splitlines()]
    origin = re.search(r"Serving metrics on (\S+)/metrics", "\n".join(lines))[1]
    assert values(scrape(origin), "ibmmq_queue_depth", queue="DEV.QUEUE.1") == [0]
    assert requests.get(f"{origin}/ibmmq/rest/v3/admin/qmgr", auth=(ADMIN[0], ADMIN[1].encode())).status_code == 404
    assert requests.get(f"{origin}/ibmmq/console/").status_code == 404
    assert requests.get(f"{origin}/metrics?queues=A*B").status_code == 400
    assert requests.post(f"{origin}/ready").status_code == 405
