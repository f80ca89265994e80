"""A group of replicas, as Prometheus's tools and IBM's ibmmq package on our C library see it."""

import requests

from native import CHANNEL, C, mq
from test_monitoring import scrape, values

QUEUE = "DEV.QUEUE.1"


def test_every_node_reports_the_roles_and_only_the_leader_is_ready(group):
    leader = group.leader()
    for node in group.nodes:
        samples = scrape(node.metrics)
        assert values(samples, "quaymaster_replica_leads", qmgr="QM1", nha=node.name) == [node is leader]
        assert values(samples, "quaymaster_replica_role") == [1 if it is leader else 2 for it in group.nodes]
        assert values(samples, "quaymaster_replica_in_sync") == [1, 1, 1]
        assert values(samples, "ibmmq_nha_backlog_bytes", nha=leader.name) == [0]
        assert bool(values(samples, "ibmmq_queue_depth")) == (node is leader)
        codes = [requests.get(f"{node.metrics}/{path}", timeout=30).status_code for path in ("healthy", "ready", "x")]
        assert codes == [200, 200 if node is leader else 503, 404]


def test_a_reconnectable_application_goes_on_at_the_next_leader(group, request):
    names = ",".join(f"{node.host}(21414)" for node in group.nodes)
    connection = mq.connect("QM1", CHANNEL, names, cno=mq.CNO(Options=C.MQCNO_RECONNECT_Q_MGR))
    request.addfinalizer(connection.disconnect)
    queue = mq.Queue(connection, QUEUE, C.MQOO_OUTPUT | C.MQOO_INPUT_SHARED | C.MQOO_INQUIRE)
    queue.put(b"before", mq.MD(Persistence=1))
    group.leader().kill()
    assert queue.inquire(C.MQIA_CURRENT_Q_DEPTH) == 1
    queue.put(b"after", mq.MD(Persistence=1))
    assert [queue.get(), queue.get()] == [b"before", b"after"]
