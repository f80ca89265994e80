"""IBM's ibmmq package, unchanged, on our C library."""

import ctypes
import json
import os
import pwd
import queue
import subprocess
import threading
import time
from pathlib import Path

import pytest

from native import CHANNEL, LIBRARY, C, QueueManager, mq

ROOT = Path(__file__).parents[2]
QUEUE = "DEV.QUEUE.1"
PATIENCE = 60
BOTH_WAYS = C.MQOO_OUTPUT | C.MQOO_INPUT_SHARED | C.MQOO_INQUIRE | C.MQOO_SET


@pytest.fixture
def start_manager(tmp_path, monkeypatch):
    for name in ["MQSERVER", "MQCCDTURL", "MQCHLLIB", "MQCHLTAB", "MQ_CONNECT_TYPE", "MQSSLKEYR"]:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("QUAYMASTER_HOME", str(tmp_path))
    started = []

    def start_one(passwords=None):
        started.append(QueueManager(tmp_path, passwords))
        return started[-1]

    yield start_one
    for manager in started:
        manager.kill()


@pytest.fixture
def manager(start_manager):
    return start_manager()


@pytest.fixture
def connection(manager):
    made = manager.connect()
    yield made
    made.disconnect()


def reason_of(call, *arguments, **options):
    with pytest.raises(mq.MQMIError) as caught:
        call(*arguments, **options)
    return caught.value.reason


def waiting(options=0, **fields):
    return mq.GMO(Options=C.MQGMO_WAIT | options, WaitInterval=PATIENCE * 1000, **fields)


def put_with(connection, target, data, properties, descriptor=None):
    handle = mq.MessageHandle(connection)
    for name, (kind, value) in properties.items():
        length = len(value) if kind == C.MQTYPE_BYTE_STRING else C.MQVL_NULL_TERMINATED
        handle.properties.set(name, value, property_type=kind, value_length=length)
    target.put(data, descriptor or mq.MD(), mq.PMO(Version=3, NewMsgHandle=handle.get_handle()))


def into(handle, options=0):
    return mq.GMO(Version=4, Options=options, MsgHandle=handle.get_handle())


class Listener:
    """Collects what callbacks are given."""

    def __init__(self, connection):
        self.connection, self.calls = connection, queue.Queue()

    def descriptor(self, **fields):
        return mq.CBD(CallbackFunction=lambda **call: self.calls.put(call), **fields)

    def consume(self, name, gmo=None, **fields):
        source = mq.Queue(self.connection, name, C.MQOO_INPUT_SHARED)
        source.cb(cbd=self.descriptor(**fields), gmo=gmo or mq.GMO(Options=C.MQGMO_WAIT, WaitInterval=-1))
        return source

    def control(self, operation):
        self.connection.ctl(operation, mq.CTLO())

    def next(self):
        return self.calls.get(timeout=PATIENCE)


def test_the_package_has_loaded_our_library_and_no_other():
    mapped = {line.split()[-1] for line in Path("/proc/self/maps").read_text().splitlines() if "/libmq" in line}
    assert {path for path in mapped if Path(path).name.startswith("libmq")} == {str(LIBRARY.resolve())}


def test_a_message_keeps_its_descriptor_and_its_bytes(connection):
    target, data = mq.Queue(connection, QUEUE, BOTH_WAYS), bytes(range(256)) * 4000
    sent, got = mq.MD(Priority=6, Persistence=1, CorrelId=b"c" * 24, ReplyToQ=b"BACK"), mq.MD()
    target.put(b"passed over")
    target.put(data, sent)
    got.CorrelId = sent.CorrelId
    assert target.get(None, got) == data
    assert (got.MsgId, got.Priority, got.Persistence, got.ReplyToQ.strip()) == (sent.MsgId, 6, 1, b"BACK")
    assert reason_of(target.get, 3) == C.MQRC_TRUNCATED_MSG_FAILED
    assert target.get() == b"passed over"
    assert reason_of(target.get) == C.MQRC_NO_MSG_AVAILABLE


def test_a_get_converts(connection):
    target = mq.Queue(connection, QUEUE, BOTH_WAYS)
    target.put("Grüße".encode("cp500"), mq.MD(Format=C.MQFMT_STRING, CodedCharSetId=500))
    assert target.get(None, mq.MD(), mq.GMO(Options=C.MQGMO_CONVERT)).decode() == "Grüße"


def test_units_of_work_and_attributes(connection):
    target, got = mq.Queue(connection, QUEUE, BOTH_WAYS), mq.MD()
    target.put(b"undone", mq.MD(), mq.PMO(Options=C.MQPMO_SYNCPOINT))
    connection.backout()
    connection.put1(QUEUE, b"done", mq.MD(), mq.PMO(Options=C.MQPMO_SYNCPOINT))
    connection.commit()
    assert target.get(None, mq.MD(), mq.GMO(Options=C.MQGMO_SYNCPOINT)) == b"done"
    connection.backout()
    assert (target.inquire(C.MQIA_CURRENT_Q_DEPTH), target.get(None, got), got.BackoutCount) == (1, b"done", 1)
    target.set({C.MQIA_INHIBIT_PUT: C.MQQA_PUT_INHIBITED})
    assert reason_of(target.put, b"") == C.MQRC_PUT_INHIBITED
    assert connection.inquire(C.MQCA_Q_MGR_NAME).strip() == b"QM1"


def test_asynchronous_puts_are_counted(manager, connection):
    manager.mqsc("DEFINE QLOCAL(SMALL) MAXDEPTH(2)")
    target, sent, got = mq.Queue(connection, "SMALL", BOTH_WAYS), [mq.MD() for _ in range(3)], mq.MD()
    for descriptor in sent:
        target.put(b"x", descriptor, mq.PMO(Options=C.MQPMO_ASYNC_RESPONSE))
    status = connection.stat(C.MQSTAT_TYPE_ASYNC_ERROR)
    assert (status.PutSuccessCount, status.PutFailureCount, status.Reason) == (2, 1, C.MQRC_Q_FULL)
    assert (target.get(None, got), got.MsgId) == (b"x", sent[0].MsgId)


def test_each_type_of_property_arrives_and_takes_no_room_in_the_buffer(connection):
    properties = {
        "text": (C.MQTYPE_STRING, " <é> & "),
        "raw": (C.MQTYPE_BYTE_STRING, b"\0\xff"),
        "flag": (C.MQTYPE_BOOLEAN, True),
        "tiny": (C.MQTYPE_INT8, -128),
        "short": (C.MQTYPE_INT16, -300),
        "whole": (C.MQTYPE_INT32, 70000),
        "long": (C.MQTYPE_INT64, -(2**63)),
        "single": (C.MQTYPE_FLOAT32, 1.5),
        "double": (C.MQTYPE_FLOAT64, 1e-300),
        "nothing": (C.MQTYPE_NULL, None),
        "JMSType": (C.MQTYPE_STRING, "order"),
        "shop.order.id": (C.MQTYPE_INT32, 7),
    }
    target, handle, got = mq.Queue(connection, QUEUE, BOTH_WAYS), mq.MessageHandle(connection), mq.MD()
    put_with(connection, target, "body", properties)
    with pytest.raises(mq.MQMIError) as caught:
        target.get(3, mq.MD(), into(handle))
    assert (caught.value.reason, caught.value.original_length) == (C.MQRC_TRUNCATED_MSG_FAILED, 4)
    assert (target.get(4, got, into(handle)), got.Format) == (b"body", C.MQFMT_STRING)
    found = dict(reversed(handle.properties.get("%", impo_options=C.MQIMPO_INQ_NEXT)) for _ in properties)
    assert found == {name: value for name, (_, value) in properties.items()}
    assert reason_of(handle.properties.get, "%", impo_options=C.MQIMPO_INQ_NEXT) == C.MQRC_PROPERTY_NOT_AVAILABLE
    assert handle.properties.get("t%", impo_options=C.MQIMPO_INQ_NEXT) == (" <é> & ", "text")
    assert handle.properties.get("whole", impo_options=C.MQIMPO_CONVERT_TYPE, property_type=C.MQTYPE_STRING) == "70000"
    handle.properties.dlt("whole")
    assert reason_of(handle.properties.get, "whole") == C.MQRC_PROPERTY_NOT_AVAILABLE
    assert reason_of(handle.properties.set, "a<b", "") == C.MQRC_PROPERTY_NAME_ERROR


def test_a_version_1_getter_has_properties_in_its_handle_and_its_group_in_an_extension(connection):
    target, handle, got = mq.Queue(connection, QUEUE, BOTH_WAYS), mq.MessageHandle(connection), mq.MD(Version=1)
    grouped = mq.MD(Version=2, MsgFlags=C.MQMF_LAST_MSG_IN_GROUP)
    put_with(connection, target, "body", {"colour": (C.MQTYPE_STRING, "red")}, grouped)
    data = target.get(76, got, into(handle))
    assert (data[:4], data[20:28], data[72:], got.Format) == (b"MDE ", C.MQFMT_STRING, b"body", C.MQFMT_MD_EXTENSION)
    assert handle.properties.get("colour") == "red"


def test_a_selector_sees_the_properties(connection):
    target, selecting = mq.Queue(connection, QUEUE, C.MQOO_OUTPUT), mq.OD(ObjectName=QUEUE.encode(), Version=4)
    for size in [1, 20]:
        put_with(connection, target, str(size), {"size": (C.MQTYPE_INT32, size)})
    selecting.set_vs("SelectionString", "size > 10")
    source = mq.Queue(connection, selecting, C.MQOO_INPUT_SHARED)
    assert source.get(None, mq.MD(), mq.GMO(Options=C.MQGMO_NO_PROPERTIES)) == b"20"


def subscribe(connection, options, name="", topic="dev/prices/#"):
    descriptor = mq.SD(Options=options | C.MQSO_MANAGED)
    descriptor.set_vs("ObjectString", topic)
    descriptor.set_vs("SubName", name)
    return mq.Subscription(connection, descriptor)


def publish(connection, data, options=0):
    topic = mq.Topic(connection, topic_string="dev/prices/tea", open_opts=C.MQOO_OUTPUT)
    topic.pub(data, mq.MD(), mq.PMO(Options=options))
    topic.close()


def test_a_durable_subscription_collects_publications_while_it_is_closed(connection):
    subscribe(connection, C.MQSO_CREATE | C.MQSO_DURABLE, "prices").close(C.MQCO_KEEP_SUB, close_sub_queue=True)
    publish(connection, b"3.20")
    resumed, handle = subscribe(connection, C.MQSO_RESUME | C.MQSO_DURABLE, "prices"), mq.MessageHandle(connection)
    assert resumed.get(None, mq.MD(), into(handle)) == b"3.20"
    assert handle.properties.get("MQTopicString") == "dev/prices/tea"


def test_an_open_returns_a_long_topic_string_whole(connection):
    text, returned = "dev/" + "é" * 200, ctypes.create_string_buffer(500)
    descriptor = mq.OD(Version=4, ObjectType=C.MQOT_TOPIC, ResObjectStringVSBufSize=len(returned))
    given = text.encode()
    descriptor.set_vs("ObjectString", given)
    descriptor.ResObjectStringVSPtr = ctypes.addressof(returned)
    mq.Topic(connection, topic_desc=descriptor, open_opts=C.MQOO_OUTPUT).close()
    assert returned.value.decode() == text


def test_a_retained_publication_comes_on_request(connection):
    publish(connection, b"3.20", C.MQPMO_RETAIN)
    subscription, request = subscribe(connection, C.MQSO_CREATE | C.MQSO_PUBLICATIONS_ON_REQUEST), mq.SRO()
    assert reason_of(subscription.get) == C.MQRC_NO_MSG_AVAILABLE
    subscription.subrq(sro=request)
    assert subscription.get(None, mq.MD(), mq.GMO(Options=C.MQGMO_NO_PROPERTIES)) == b"3.20"


def test_pcf_creates_and_lists_queues(connection):
    pcf = mq.PCFExecute(connection, response_wait_interval=PATIENCE * 1000)
    for name in [b"MADE.1", b"MADE.2"]:
        pcf.MQCMD_CREATE_Q({C.MQCA_Q_NAME: name, C.MQIA_Q_TYPE: C.MQQT_LOCAL, C.MQIA_MAX_Q_DEPTH: 12})
    found = [
        (row[C.MQCA_Q_NAME].strip(), row[C.MQIA_MAX_Q_DEPTH]) for row in pcf.MQCMD_INQUIRE_Q({C.MQCA_Q_NAME: b"MADE.*"})
    ]
    assert found == [(b"MADE.1", 12), (b"MADE.2", 12)]


@pytest.mark.parametrize("is_local", [False, True])
def test_callbacks_serve_several_queues_until_they_are_stopped(manager, connection, is_local):
    listener = Listener(mq.connect("QM1") if is_local else manager.connect())
    first, second = (
        listener.consume(QUEUE),
        listener.consume("DEV.QUEUE.2", into(mq.MessageHandle(listener.connection))),
    )
    listener.control(C.MQOP_START)
    assert reason_of(listener.connection.commit) == C.MQRC_HCONN_ASYNC_ACTIVE
    connection.put1(QUEUE, b"one")
    assert listener.next()["msg"] == b"one"
    put_with(connection, mq.Queue(connection, "DEV.QUEUE.2"), b"two", {"colour": (C.MQTYPE_STRING, "red")})
    call = listener.next()
    assert (call["msg"], call["queue"], call["cbc"].CallType) == (b"two", second, C.MQCBCT_MSG_REMOVED)
    assert mq.MessageHandle(listener.connection, dup_handle=call["gmo"].MsgHandle).properties.get("colour") == "red"
    assert listener.next()["cbc"].Reason == C.MQRC_NO_MSG_AVAILABLE

    listener.control(C.MQOP_SUSPEND)
    listener.connection.put1(QUEUE, b"three")
    listener.control(C.MQOP_RESUME)
    assert listener.next()["msg"] == b"three"
    listener.control(C.MQOP_STOP)
    connection.put1(QUEUE, b"four")
    assert (first.get(), listener.calls.qsize()) == (b"four", 0)
    listener.connection.disconnect()


def test_a_callback_that_suspends_its_connection_hands_it_to_another_thread(connection):
    listener, used = Listener(connection), threading.Event()

    def hand_over(**call):
        listener.control(C.MQOP_SUSPEND)
        listener.calls.put(call)
        used.wait(PATIENCE)

    source = mq.Queue(connection, QUEUE, BOTH_WAYS)
    source.put(b"one")
    source.cb(cbd=mq.CBD(CallbackFunction=hand_over))
    listener.control(C.MQOP_START)
    assert (listener.next()["msg"], source.inquire(C.MQIA_CURRENT_Q_DEPTH)) == (b"one", 0)
    used.set()
    listener.control(C.MQOP_STOP)


def test_a_consumer_hears_of_inhibition_a_long_message_and_a_break(manager):
    listener = Listener(manager.connect())
    source = listener.consume(QUEUE, MaxMsgLength=4)
    other = listener.consume("DEV.QUEUE.2")
    listener.control(C.MQOP_START)
    manager.mqsc(f"ALTER QLOCAL({QUEUE}) GET(DISABLED)")
    context = listener.next()["cbc"]
    assert (context.Reason, context.State) == (C.MQRC_GET_INHIBITED, C.MQCS_SUSPENDED_TEMPORARY)
    manager.connect().put1(QUEUE, b"too long")
    manager.mqsc(f"ALTER QLOCAL({QUEUE}) GET(ENABLED)")
    call = listener.next()
    context = call["cbc"]
    assert (call["queue"], call["msg"], context.DataLength) == (source, b"too ", 8)
    assert (context.CallType, context.State) == (C.MQCBCT_MSG_NOT_REMOVED, C.MQCS_SUSPENDED_USER_ACTION)
    manager.kill()
    call = listener.next()
    assert (call["queue"], call["cbc"].Reason, call["cbc"].State) == (other, C.MQRC_CONNECTION_BROKEN, C.MQCS_STOPPED)
    assert reason_of(listener.connection.disconnect) == C.MQRC_CONNECTION_BROKEN


def test_reconnection_opens_everything_again_and_loses_only_the_unit_of_work(manager, request):
    connection = manager.connect(C.MQCNO_RECONNECT)
    # Otherwise a failure would leave its queues trying to reconnect in order to close.
    request.addfinalizer(connection.disconnect)
    target, model = mq.Queue(connection, QUEUE, BOTH_WAYS), mq.OD(ObjectName=b"SYSTEM.DEFAULT.MODEL.QUEUE")
    temporary = mq.Queue(connection, model, C.MQOO_INPUT_EXCLUSIVE)
    subscription = subscribe(connection, C.MQSO_CREATE)
    target.put(b"kept", mq.MD(Persistence=1))
    target.put(b"lost", mq.MD(Persistence=1), mq.PMO(Options=C.MQPMO_SYNCPOINT))
    manager.restart()
    assert reason_of(target.put, b"refused", mq.MD(), mq.PMO(Options=C.MQPMO_SYNCPOINT)) == C.MQRC_BACKED_OUT
    assert reason_of(connection.commit) == C.MQRC_BACKED_OUT
    assert (target.get(), reason_of(target.get)) == (b"kept", C.MQRC_NO_MSG_AVAILABLE)
    connection.put1(model.ObjectName, b"reply")
    publish(connection, b"3.20")
    assert (temporary.get(), subscription.get(None, mq.MD(), waiting(C.MQGMO_NO_PROPERTIES))) == (b"reply", b"3.20")

    target.put(b"in doubt", mq.MD(Persistence=1), mq.PMO(Options=C.MQPMO_SYNCPOINT))
    manager.restart()
    assert reason_of(connection.commit) == C.MQRC_CALL_INTERRUPTED
    idle_since = time.monotonic()
    manager.restart()
    time.sleep(max(0, idle_since + 0.25 - time.monotonic()))
    target.put(b"after a quiet spell", mq.MD(Persistence=1))
    assert target.inquire(C.MQIA_CURRENT_Q_DEPTH) == 1


def test_consumers_go_on_after_a_reconnection_that_the_channel_table_asks_for(manager, tmp_path, monkeypatch):
    route = {"connection": [{"host": "127.0.0.1", "port": manager.port}], "queueManager": "QM1"}
    channel = {"name": CHANNEL, "clientConnection": route, "connectionManagement": {"defaultReconnect": "yes"}}
    (tmp_path / "table.json").write_text(json.dumps({"channel": [channel]}))
    monkeypatch.setenv("MQCCDTURL", f"file://{tmp_path}/table.json")
    listener = Listener(mq.connect("QM1"))
    source = listener.consume(QUEUE)
    listener.connection.cb(cbd=listener.descriptor(CallbackType=C.MQCBT_EVENT_HANDLER))
    listener.control(C.MQOP_START)
    manager.kill()
    assert listener.next()["cbc"].Reason == C.MQRC_RECONNECTING
    assert listener.connection.stat(C.MQSTAT_TYPE_RECONNECTION).Reason == C.MQRC_RECONNECTING
    manager.start()
    while (reason := listener.next()["cbc"].Reason) == C.MQRC_RECONNECTING:
        pass
    assert reason == C.MQRC_RECONNECTED
    manager.connect().put1(QUEUE, b"again")
    call = listener.next()
    assert (call["queue"], call["msg"]) == (source, b"again")
    manager.kill()
    assert listener.next()["cbc"].Reason == C.MQRC_RECONNECTING
    listener.connection.disconnect()


def test_a_name_alone_connects_locally_unless_mqserver_is_set(manager, monkeypatch):
    local = mq.connect("QM1")
    assert reason_of(local.begin) == C.MQRC_NO_EXTERNAL_PARTICIPANTS
    local.disconnect()
    assert reason_of(mq.connect, "QM2") == C.MQRC_Q_MGR_NAME_ERROR
    monkeypatch.setenv("MQSERVER", f"{CHANNEL}/TCP/{manager.address}")
    client = mq.connect("QM1")
    assert reason_of(client.begin) == C.MQRC_ENVIRONMENT_ERROR
    client.disconnect()


def test_a_client_without_a_user_variable_gives_its_accounts_name(manager, monkeypatch):
    monkeypatch.delenv("USER", raising=False)
    refuse = f"SET CHLAUTH({CHANNEL}) TYPE(USERMAP) CLNTUSER('{pwd.getpwuid(os.geteuid()).pw_name}') USERSRC(NOACCESS)"
    manager.connect().disconnect()
    manager.mqsc("ALTER QMGR CHLAUTH(ENABLED)", refuse)
    assert reason_of(manager.connect) == C.MQRC_NOT_AUTHORIZED
    monkeypatch.setenv("USER", "another")
    manager.connect().disconnect()


def test_a_password_is_checked_and_stays_out_of_the_log(start_manager, tmp_path, monkeypatch):
    manager = start_manager({"MQ_ADMIN_PASSWORD": "sécret"})
    monkeypatch.setenv("QUAYMASTER_MQI_LOG", str(tmp_path / "mqi.log"))
    manager.connect(user="admin", password="sécret".encode()).disconnect()
    assert reason_of(manager.connect, user="admin", password="wrong-word") == C.MQRC_NOT_AUTHORIZED
    log = (tmp_path / "mqi.log").read_text()
    assert "MQCONNX: 2035" in log
    assert "wrong-word" not in log


def test_tls_uses_the_key_repository_and_the_peer_name(manager, tmp_path):
    subprocess.run([ROOT / "tests/make-certificates", tmp_path], check=True, capture_output=True)
    manager.mqsc(
        f"ALTER QMGR SSLKEYR('{tmp_path}/repository') CERTLABL('qm')",
        f"ALTER CHANNEL({CHANNEL}) CHLTYPE(SVRCONN) SSLCIPH(ANY_TLS12_OR_HIGHER) SSLCAUTH(REQUIRED)",
        "REFRESH SECURITY TYPE(SSL)",
    )
    for name, authority in [("key", "ca"), ("doubter", "other-ca")]:
        export = ["-inkey", "app1.key", "-in", "app1.crt", "-certfile", f"{authority}.crt", "-out", f"{name}.p12"]
        subprocess.run(["openssl", "pkcs12", "-export", *export, "-passout", "pass:word"], cwd=tmp_path, check=True)

    def connect(name="key", peer_name="", **fields):
        sco = mq.SCO(KeyRepository=str(tmp_path / name).encode(), KeyRepoPassword="word", **fields)
        return manager.connect(cd=mq.CD(SSLCipherSpec=b"ANY_TLS13", SSLPeerNamePtr=peer_name or 0), sco=sco)

    connection = connect(peer_name="CN=qm")
    assert connection.inquire(C.MQCA_CERT_LABEL).strip() == b"qm"
    assert "CN=app1" in manager.mqsc(f"DISPLAY CHSTATUS({CHANNEL}) SSLPEER")
    connection.disconnect()
    assert reason_of(connect, peer_name="CN=other") == C.MQRC_SSL_PEER_NAME_MISMATCH
    assert reason_of(connect, "doubter") == C.MQRC_SSL_INITIALIZATION_ERROR
    assert reason_of(connect, "missing") == C.MQRC_KEY_REPOSITORY_ERROR
    assert reason_of(connect, CertificateValPolicy=C.MQ_CERT_VAL_POLICY_NONE) == C.MQRC_CERT_VAL_POLICY_ERROR


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mqm")
    subprocess.run([ROOT / "crates/libmqm/install", folder, LIBRARY], check=True, capture_output=True)
    paths = [f"-I{folder}/inc", f"-L{folder}/lib64", f"-Wl,-rpath,{folder}/lib64"]
    source = ROOT / "tests/mqi/calls.c"
    subprocess.run(["cc", "-Wall", "-Wextra", "-Werror", *paths, "-o", folder / "calls", source, "-lmqic"], check=True)
    return folder / "calls"


def as_client(manager):
    return manager.environment | {"MQSERVER": f"{CHANNEL}/TCP/{manager.address}"}


@pytest.mark.parametrize(
    "case", ["versions", "connecting", "mistakes", "attributes", "lists", "buffers", "replying", "waiting"]
)
def test_from_c(program, manager, case):
    done = subprocess.run([program, case], env=as_client(manager), capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("is_local", [False, True])
def test_a_break_raises_no_signal_in_c(program, manager, is_local):
    environment = manager.environment if is_local else as_client(manager)
    with subprocess.Popen([program, "breaking"], env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:
        assert run.stdout.readline() == b"connected\n"
        manager.kill()
        run.communicate(b"\n", timeout=PATIENCE)
    assert run.returncode == 0
