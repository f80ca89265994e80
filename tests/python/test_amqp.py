"""Qpid Proton, which shares no code with Qpid JMS, at the AMQP door."""

import re
import uuid

import pytest
from proton import Delivery, Link, Message, symbol, timestamp, ubyte, ulong
from proton.reactor import AtMostOnce, Copy, DurableSubscription, LinkOption, Selector
from proton.utils import BlockingConnection, ConnectionClosed, LinkDetached, SendException, SyncRequestResponse

QUEUE = "DEV.QUEUE.1"


class SettleSecond(LinkOption):
    def apply(self, link):
        link.rcv_settle_mode = Link.RCV_SECOND


@pytest.fixture
def server(start):
    return start(flags=["--amqp", "127.0.0.1:0"])


def connect(server):
    address = re.search(r"AMQP channel AMQP is listening on (\S+)", server.log.read_text())[1]
    return BlockingConnection(address, timeout=30, reconnect=False)


def take(receiver):
    message = receiver.receive()
    receiver.accept()
    return message


def test_what_jms_has_no_place_for_reaches_another_amqp_client(server):
    connection = connect(server)
    sender, receiver = connection.create_sender(QUEUE), connection.create_receiver(QUEUE)
    bodies = [None, "é", b"\0\xff", 7, [1, "a", None], {"k": 1.5}, {1: [{"deep": uuid.uuid4()}]}, "x" * 400_000]
    ids = ["short", "long " * 20, str(uuid.uuid4()), uuid.uuid4(), ulong(5), b"\1\0", b"\2" * 24, b"\3" * 40]
    fields = {
        "subject": "<subject>",
        "reply_to": "DEV.QUEUE.2",
        "content_type": "application/own",
        "content_encoding": "none",
        "group_id": "group",
        "group_sequence": 3,
        "reply_to_group_id": "replies",
        "creation_time": 1_700_000_000.25,
        "priority": 8,
        "durable": True,
        "properties": {"a b": 1, "a.b": "c", "small": ubyte(1), "when": timestamp(5), "bytes": b"1", "JMSOwn": True},
    }
    for inferred in [False, True]:
        for body, identifier in zip(bodies, ids, strict=True):
            sent = Message(body, id=identifier, correlation_id=identifier, inferred=inferred, **fields)
            sent.annotations = {symbol("x-opt-own"): [1]}
            sender.send(sent)
            got = take(receiver)
            assert (got.body, got.id, got.correlation_id) == (body, identifier, identifier)
            assert {name: getattr(got, name) for name in fields} == fields
            assert type(got.properties["small"]) is ubyte
            assert got.annotations["x-opt-own"] == [1]
            assert got.inferred == (inferred and isinstance(body, bytes | list))


def test_rest_and_amqp_understand_each_other(server):
    connection = connect(server)
    sender = connection.create_sender(None)
    sender.send(Message("ask", address=QUEUE, id="request-1", reply_to="DEV.QUEUE.2", properties={"size": 2}))
    sender.send(Message("é".encode(), address=QUEUE, content_type="application/json", inferred=True))
    request = server.get()
    assert (request.text, request.headers["ibm-mq-md-replyto"]) == ("ask", "DEV.QUEUE.2@QM1")
    assert "size" in request.headers["ibm-mq-usr"]
    assert server.get().text == "é"

    server.put("answer", {"ibm-mq-md-correlationId": request.headers["ibm-mq-md-messageid"]})
    reply = take(connection.create_receiver(QUEUE))
    assert (reply.body, reply.correlation_id) == ("answer", "request-1")


def test_a_dynamic_source_takes_replies_and_goes_with_its_link(server):
    connection = connect(server)
    requester = SyncRequestResponse(connection, QUEUE)
    address = requester.reply_to
    connection.create_sender(address).send(Message("early", durable=True))
    connection.wait(lambda: requester.response)
    assert (requester.response.body, requester.response.durable) == ("early", False)
    requester.receiver.close()
    with pytest.raises(LinkDetached, match="amqp:not-found"):
        connection.create_sender(address, name="again")


def test_settlement_modes(server):
    connection = connect(server)
    hasty = connection.create_sender(QUEUE, options=AtMostOnce())
    for body in "abc":
        hasty.send(Message(body, durable=True))

    browser = connection.create_receiver(QUEUE, name="browser", options=Copy())
    assert [browser.receive().body for _ in range(3)] == list("abc")

    careful = connection.create_receiver(QUEUE, name="careful", options=SettleSecond())
    assert careful.receive().body == "a"
    delivery = careful.fetcher.unsettled.popleft()
    delivery.update(Delivery.ACCEPTED)
    connection.wait(lambda: delivery.settled)
    careful.close()

    careless = connection.create_receiver(QUEUE, name="careless", credit=2, options=AtMostOnce())
    assert [careless.receive().body for _ in range(2)] == list("bc")
    connection.close()
    assert server.queue_attribute("curdepth") == 0


def test_a_refusal_reaches_a_sender_whether_or_not_it_waits(server):
    server.run("mqsc", text=f"ALTER QLOCAL({QUEUE}) PUT(DISABLED)")
    connection = connect(server)
    with pytest.raises(SendException):
        connection.create_sender(QUEUE).send(Message("waits"))
    connection.create_sender(QUEUE, name="hasty", options=AtMostOnce()).send(Message("does not"))
    with pytest.raises(LinkDetached, match="2051"):
        connection.wait(lambda: False)


def test_a_durable_subscription_by_prefix(server):
    options = [DurableSubscription(), Selector("size > 1")]
    connection = connect(server)
    receiver = connection.create_receiver("topic://price/+", name="mine", options=options)
    sender = connection.create_sender("topic://price/tea")
    for size in [1, 2]:
        sender.send(Message(size, id=f"id-{size}", properties={"size": size}))
    got = take(receiver)
    assert (got.body, got.id, got.address, got.correlation_id) == (2, "id-2", "price/tea", None)
    assert "DURABLE(YES)" in server.run("mqsc", text="DISPLAY SUB('AMQP:*') DURABLE")


def test_a_silent_client_loses_its_unsettled_deliveries(server):
    server.run("mqsc", text="ALTER CHANNEL(AMQP) CHLTYPE(AMQP) AMQPKA(2000)")
    connection = connect(server)
    transport = connection.conn.transport
    assert transport.remote_idle_timeout == 1
    server.put("held")
    assert connection.create_receiver(QUEUE).receive().body == "held"
    # Proton sends nothing while the test does not run it.
    assert server.get(wait=30_000).text == "held"
    with pytest.raises(ConnectionClosed, match="AMQPKA"):
        connection.wait(lambda: False)
