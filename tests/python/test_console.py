"""The console, in the system's Chromium. Any script error, breach of its policy or outside request fails a test."""

import re
import shutil
import socket
import struct
import subprocess
import tomllib
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
import requests
from playwright.sync_api import Error, expect, sync_playwright

from conftest import ADMIN, APP, BINARY, CSRF, PASSWORDS, QUEUE
from samples import DEAD, MARKUP, dead_letter, define, listed, load, own, texts

FILES = Path(__file__).parents[2] / "crates" / "server" / "console"
EXAMPLE = Path(__file__).parents[2] / "examples" / "replier"
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        executable = shutil.which("chromium")
        assert executable, "install chromium"
        yield playwright.chromium.launch(executable_path=executable, args=["--no-proxy-server"])


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(viewport={"width": 1360, "height": 900}), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda it: re.match(r"(blob:)?http://127\.[\d.]+:", it.url) or faults.append(it.url))
    yield page
    page.context.close()
    assert faults == []


def visit(page, server, place=""):
    page.goto(f"{server.origin}/ibmmq/console/#/{place}")


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def dialog(page):
    return page.get_by_role("dialog").last


def confirm(page, verb, mqsc=None):
    form = dialog(page).element_handle()
    if mqsc:
        expect(page.get_by_label("MQSC to run")).to_have_text(mqsc)
    press(dialog(page), verb)
    form.wait_for_element_state("hidden")


def row(page, text):
    return page.get_by_role("row").filter(has_text=text)


def test_every_file_is_served_under_a_strict_policy(server):
    assert requests.get(server.origin, timeout=30).url == f"{server.origin}/ibmmq/console/"
    for file in FILES.iterdir():
        response = requests.get(f"{server.origin}/ibmmq/console/{file.name}", timeout=30)
        if file.suffix in (".html", ".css", ".svg", ".js") and file.name != "eslint.config.js":
            assert response.content == file.read_bytes()
            assert response.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
        else:
            assert response.status_code == 404


def test_markup_in_a_description_a_message_and_a_refusal_stays_text(page, server):
    server.json_command("alter", "qlocal", name="DEV.QUEUE.1", parameters={"descr": MARKUP})
    server.put(MARKUP, {"ibm-mq-usr": 'note;"<img src=x>";string', "Content-Type": "text/html"})
    define(server, "DEFINE TOPIC(T) TOPICSTR('<img src=x>') PUB(DISABLED)")
    server.put("refused", path="/messaging/qmgr/QM1/topic/<img src=x>")
    visit(page, server)
    expect(row(page, "DEV.QUEUE.1")).to_contain_text(MARKUP)
    page.get_by_role("link", name="DEV.QUEUE.1").click()
    expect(page.locator("header")).to_contain_text(MARKUP)
    press(page, MARKUP)
    for view, shown in [("XML", "<img src=x onerror=alert(1)>"), ("Hex", "3C 69 6D 67"), ("Text", MARKUP)]:
        page.get_by_role("tab", name=view, exact=True).click()
        expect(page.get_by_role("tabpanel")).to_contain_text(shown)
    expect(row(dialog(page), "usr.note")).to_contain_text("<img src=x>")
    expect(page.locator("main img, main b, dialog img, dialog b")).to_have_count(0)
    visit(page, server, "refusals")
    expect(page.locator("main")).to_contain_text("<img src=x>")
    expect(page.locator("main img")).to_have_count(0)
    with pytest.raises(Error, match="TrustedHTML"):
        page.evaluate("document.body.innerHTML = '<b>'")


def test_a_queue_is_created_edited_purged_and_deleted_with_its_mqsc_shown(page, server):
    visit(page, server)
    press(page, "New queue")
    page.get_by_label("Name", exact=True).fill("pay/in%")
    page.get_by_label("DESCR", exact=True).fill("Ann's') MAXDEPTH(1); +")
    page.get_by_label("MAXDEPTH", exact=True).fill("many")
    press(dialog(page), "Create")
    expect(page.get_by_role("alert")).to_contain_text("MAXDEPTH takes a number")
    page.get_by_label("MAXDEPTH", exact=True).fill("2")
    confirm(page, "Create", "DEFINE QLOCAL('pay/in%') DESCR('Ann''s'') MAXDEPTH(1); +') MAXDEPTH(2)")
    page.get_by_role("link", name="pay/in%").click()
    press(page, "Edit")
    expect(page.get_by_label("DESCR", exact=True)).to_have_value("Ann's') MAXDEPTH(1); +")
    page.get_by_role("combobox", name="SHARE", exact=True).select_option("NOSHARE")
    confirm(page, "Save", "ALTER QLOCAL('pay/in%') NOSHARE")
    press(page, "Put a message")
    page.get_by_label("Text", exact=True).fill("héllo")
    page.get_by_label("Correlation id").fill("größe")
    confirm(page, "Put")
    expect(row(page, "héllo")).to_be_visible()
    assert bytes.fromhex(listed(server, "pay%2Fin%25")[0]["correlationId"]).rstrip(b"\0") == "größe".encode()
    press(page, "Purge")
    confirm(page, "Purge", "CLEAR QLOCAL('pay/in%')")
    expect(page.get_by_text("There are no messages")).to_be_visible()
    press(page, "Delete queue")
    confirm(page, "Delete", "DELETE QLOCAL('pay/in%')")
    expect(page.get_by_text("5 queues")).to_be_visible()


def test_other_objects_and_records_have_forms_too(page, server):
    kinds = {
        "CHANNEL": {"Type": "SDR", "CONNAME": "127.0.0.1(1)", "XMITQ": "FAR"},
        "SUB": {"TOPICSTR": "a/#", "DEST": "DEV.QUEUE.1"},
        "NAMELIST": {"NAMES": "A, b"},
        "CHLAUTH": {"Type": "ADDRESSMAP", "ADDRESS": "192.0.2.*", "USERSRC": "NOACCESS"},
        "AUTHREC": {"ENTITY": "ann", "ENTTYPE": "PRINCIPAL", "OBJTYPE": "QUEUE", "AUTHLIST": "put, get"},
        "BUS": {},
    }
    for kind, values in kinds.items():
        visit(page, server, f"objects/{kind}")
        page.get_by_role("button", name="New ").click()
        page.get_by_label("Name", exact=True).fill("Made")
        for label, value in values.items():
            control = dialog(page).locator("label", has=page.get_by_text(label, exact=True)).locator("input, select")
            (control.select_option if control.evaluate("it => it.tagName") == "SELECT" else control.fill)(value)
            if label == "Type":
                expect(page.get_by_label("MQSC to run")).to_contain_text(value)
        confirm(page, "Create")
        press(row(page, "Made"), "Edit")
        changes = {"AUTHREC": ("AUTHLIST", "BROWSE, GET"), "SUB": ("DEST", "DEV.QUEUE.2")}
        label, value = changes.get(kind, ("DESCR", "Changed"))
        page.get_by_label(label, exact=True).fill(value)
        confirm(page, "Save")
        expect(row(page, "Made").get_by_text(value, exact=True)).to_be_visible()
        press(row(page, "Made"), "Delete")
        confirm(page, "Delete")
        expect(row(page, "Made")).to_have_count(0)


def test_a_form_gets_every_attribute_of_every_type(page, server):
    visit(page, server)
    expect(row(page, "DEV.QUEUE.1")).to_be_visible()
    missing = page.evaluate("""async () => {
        const [api, mqsc, missing] = [await import("./api.js"), await import("./mqsc.js"), {}];
        for (const type of (await api.objectTypes()).filter((it) => it.defaultObject || it.type === "QMGR")) {
            const row = await mqsc.load(type, type.defaultObject).catch((error) => error.message);
            const shown = mqsc.settable(type).filter((it) => it.isShown).map((it) => it.keyword.toLowerCase());
            missing[type.type] = typeof row === "string" ? row : shown.filter((keyword) => !(keyword in row));
        }
        return missing;
    }""")
    assert len(missing) >= 25
    assert {kind: keywords for kind, keywords in missing.items() if keywords} == {}


def test_the_list_is_paged_and_follows_depth_rate_and_readers(page, server):
    define(server, "".join(f"DEFINE QLOCAL(Q{n:03})\n" for n in range(120)))
    visit(page, server)
    press(page, "Next")
    expect(page.get_by_text("51–100 of 125")).to_be_visible()
    page.get_by_role("searchbox").fill("queue.1")
    expect(page.locator("tbody tr")).to_have_count(1)
    with closing(HTTPConnection(server.origin.removeprefix("http://"))) as reader:
        reader.request("DELETE", f"/ibmmq/rest/v3{QUEUE}/message?correlationId=absent&wait=600000", headers=CSRF)
        load(server, "DEV.QUEUE.1", *[b"x"] * 40)
        cells = ["^DEV.QUEUE.1$", "^40$", "peak: 40", r"\d+ s", r"\d", "^0$", "^0$", "^1$"]
        expect(page.locator("tbody td")).to_have_text([re.compile(cell) for cell in cells])
        page.get_by_role("link", name="DEV.QUEUE.1").click()
        expect(page.get_by_role("group", name="Puts a second").locator("title")).to_have_text(re.compile("peak: [1-9]"))
        expect(row(page, "REST messaging")).to_contain_text("Get")
        press(page, "Purge")
        confirm(page, "Purge")
        expect(page.get_by_text("40 messages discarded")).to_be_visible()


def test_a_body_is_shown_whole_and_in_each_view(page, server):
    load(server, "DEV.QUEUE.1", b'{"id":12345678901234567890,"to":["a, b"]}', b"<a><b>1</b><c/></a>")
    load(server, "DEV.QUEUE.1", b"long" + b"." * 100_000 + b"the end")
    load(server, "DEV.QUEUE.1", "MAINFRAME".encode("cp037"), FMT="", CCS=819)
    visit(page, server, "queues/DEV.QUEUE.1")
    body = page.get_by_role("tabpanel").locator("pre")
    for index, shown in enumerate(
        ['{\n  "id": 12345678901234567890,\n  "to": [\n    "a, b"\n  ]\n}', "<a>\n  <b>1</b>\n  <c/>\n</a>"]
    ):
        page.locator(".preview").nth(index).click()
        assert body.text_content() == shown
        press(page, "Close")
    page.locator(".preview").nth(2).click()
    page.get_by_role("button", name="Show more").click()
    expect(body).to_contain_text("the end")
    press(page, "Close")
    page.locator(".preview").nth(3).click()
    page.get_by_role("tab", name="EBCDIC").click()
    expect(body).to_have_text("MAINFRAME")


def test_a_dead_letter_is_found_replayed_moved_and_deleted(page, server):
    define(server, "ALTER QLOCAL(DEV.QUEUE.2) PUT(DISABLED)")
    dead_letter(server, "DEV.QUEUE.2", b"invoice 41", b"invoice 42", b"invoice 43")
    visit(page, server, "find?text=INVOICE+42")
    expect(row(page, DEAD)).to_contain_text("2053 MQRC_Q_FULL")
    press(page, "invoice 42")
    expect(dialog(page)).to_contain_text("2026-01-05 09:12:44 UTC by receiver")
    press(page, "Replay…")
    press(dialog(page), "Replay")
    expect(page.get_by_role("alert")).to_contain_text("1 stayed: 2051 MQRC_PUT_INHIBITED")
    define(server, "ALTER QLOCAL(DEV.QUEUE.2) PUT(ENABLED)")
    confirm(page, "Replay")
    page.get_by_role("link", name="DEV.QUEUE.2").wait_for()
    visit(page, server, f"queues/{DEAD}")
    row(page, "invoice 43").get_by_label("Choose").check()
    press(page, "Move…")
    page.get_by_label("To", exact=True).fill("DEV.QUEUE.3")
    confirm(page, "Move")
    expect(row(page, "invoice")).to_have_count(1)
    page.get_by_label("Choose all").check()
    press(page, "Delete…")
    confirm(page, "Delete")
    assert [texts(server, queue) for queue in (DEAD, "DEV.QUEUE.2", "DEV.QUEUE.3")] == [
        [],
        ["invoice 42"],
        ["invoice 43"],
    ]


def test_the_map_shows_the_hop_that_is_stuck(page, server):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        define(
            server,
            f"""DEFINE QLOCAL(PARIS) USAGE(XMITQ)
            DEFINE CHANNEL(TO.PARIS) CHLTYPE(SDR) XMITQ(PARIS) CONNAME('127.0.0.1({closed.getsockname()[1]})')
            DEFINE QREMOTE(FRANCE) RQMNAME(PARIS)
            DEFINE QREMOTE(ORDERS) RNAME(IN) RQMNAME(FRANCE)
            DEFINE QREMOTE(LOST) RNAME(IN) RQMNAME(ROME)
            DEFINE CHANNEL(FROM.PARIS) CHLTYPE(RCVR)
            DEFINE BUS(HOME) TYPE(LOCAL)
            DEFINE BUS(EAST) TYPE(DIRECT) XMITQ(PARIS) RCVRCHL(FROM.PARIS) VQMNAME(HOME)
            DEFINE BUS(FAR) TYPE(INDIRECT) NEXTHOP(EAST)""",
        )
        visit(page, server, "network")
        paris = page.get_by_role("article", name="PARIS", exact=True)
        sources = ["Bus EAST", "Bus FAR", "FRANCE", "ORDERS"]
        expect(paris.locator(".name")).to_have_text([*sources, "PARIS", "TO.PARIS", "Partner"])
        expect(paris.locator(".badge")).to_have_text("Idle")
        expect(page.get_by_role("article", name="ROME")).to_contain_text("there is no transmission queue ROME")
        server.put("waits", path="/messaging/qmgr/QM1/queue/ORDERS")
        press(paris, "Start channel")
        confirm(page, "Start", "START CHANNEL('TO.PARIS')")
        expect(paris).to_contain_text("Stuck1 message waiting. TO.PARIS is retrying.")
        expect(paris.locator(".hop.bad .name")).to_have_text("TO.PARIS")
        expect(paris).to_contain_text("refused")


def test_a_publication_is_followed_to_its_subscription(page, server):
    define(server, "DEFINE SUB(PRICES) TOPICSTR('dev/price/tea') DEST(DEV.QUEUE.3)")
    visit(page, server, "topics")
    press(page, "Publish a message")
    page.get_by_label("Topic string", exact=True).fill("dev/price/tea")
    page.get_by_label("Text", exact=True).fill("2.50")
    confirm(page, "Publish")
    expect(row(page, "dev/price/tea").first.locator("td").last).to_have_text("1")
    row(page, "PRICES").get_by_role("link", name="DEV.QUEUE.3").click()
    expect(row(page, "2.50")).to_be_visible()


def download(page, name, folder):
    with page.expect_download() as started:
        press(page, f"Download {name}")
    started.value.save_as(folder / name)
    return folder / name


def test_the_sheet_previews_a_request_and_gives_a_file_that_the_replier_takes(page, server, tmp_path):
    load(server, "DEV.QUEUE.1", struct.pack(">i", 7) + b"Tea", FMT="", ENC=273)
    visit(page, server, "replier")
    page.get_by_label("Request queue").fill("DEV.QUEUE.1")
    page.get_by_label("Or echo").check()
    request, document = page.get_by_role("region", name="Request", exact=True), page.get_by_label("Request document")
    for name, kind in [("Name", "String"), ("Spare", "Double"), ("Id", "Integer")]:
        press(request, "Add field")
        request.get_by_label("Name", exact=True).last.fill(name)
        request.get_by_label("Type", exact=True).last.select_option(kind)
    request.get_by_label("Delete field").nth(1).click()
    request.get_by_label("Move down").first.click()
    request.get_by_label("Available headers").select_option("MQEncoding")
    press(request, "Include")
    expect(document).to_contain_text(re.compile(r"MQEncoding>273<.*:Id>7<.*:Name>Tea<", re.DOTALL))
    request.get_by_label("Move up").last.click()
    expect(page.get_by_role("alert")).to_be_visible()
    request.get_by_label("Move up").last.click()
    page.get_by_label("An answer from your service").fill("OK")
    expect(page.get_by_label("Reply message")).to_contain_text("4F 4B")
    page.get_by_role("tab", name="Schemas").click()
    schema = download(page, "request.xsd", tmp_path).read_text()
    page.get_by_role("tab", name="TOML").click()
    config = download(page, "replier.toml", tmp_path)
    subprocess.run([BINARY, "replier", "check", config], check=True)
    assert subprocess.check_output([BINARY, "replier", "schema", config], text=True) == schema
    assert [field["name"] for field in tomllib.loads(config.read_text())["request"]["fields"]] == ["Id", "Name"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_sheet_gives_back_a_file_that_it_opened(page, server, tmp_path, encoding):
    text = (EXAMPLE / "replier.toml").read_text() + "[connection.tls]\n"
    (tmp_path / "saved.toml").write_text(text, encoding=encoding, newline="\r\n")
    visit(page, server, "replier")
    page.locator("header input").set_input_files(tmp_path / "saved.toml")
    expect(page.get_by_role("alert")).to_contain_text("order.cpy")
    for side, name in [("Request", "order.cpy"), ("Reply", "quote.cpy")]:
        page.get_by_role("region", name=side, exact=True).locator("[type=file]").set_input_files(EXAMPLE / name)
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_role("tab", name="TOML").click()
    assert tomllib.loads(download(page, "replier.toml", tmp_path).read_text()) == tomllib.loads(text)


def log_in(page, user, password):
    page.get_by_label("User", exact=True).fill(user)
    page.get_by_label("Password").fill(password)
    page.keyboard.press("Enter")


def test_users_have_their_own_authority_and_a_refusal_gives_its_fix(page, start):
    server = start(PASSWORDS)
    define(server, "DEFINE QLOCAL(SECRET)")
    server.put("for app", auth=APP)
    assert "WWW-Authenticate" not in own(server, "/session", headers={"X-Requested-With": "a"}).headers
    visit(page, server, "queues/DEV.QUEUE.1")
    log_in(page, APP[0], "wrong")
    expect(page.get_by_role("alert")).to_have_text("The user or the password is wrong.")
    log_in(page, *APP)
    expect(row(page, "for app")).to_be_visible()
    visit(page, server, "queues/SECRET")
    expect(page.get_by_role("alert")).to_contain_text("2035")
    press(page, "Log out")
    log_in(page, *ADMIN)
    page.get_by_role("link", name="Refusals").click()
    expect(page.locator(".fix", has_text="SECRET")).to_contain_text("PRINCIPAL('app') AUTHADD(BROWSE)")
    page.context.clear_cookies()
    expect(page.get_by_role("alert")).to_have_text("Your session has ended.")


def test_a_message_is_reached_and_deleted_by_keyboard_alone(page, server):
    def tab_to(target):
        expect(target).to_be_visible()
        for _ in range(30):
            if target.evaluate("it => it === document.activeElement"):
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab does not reach {target}")

    server.put("by keys")
    visit(page, server, "mqsc")
    expect(page.get_by_role("heading", name="MQSC")).to_be_focused()
    page.keyboard.type("/dis qmgr qmname\n")
    expect(page.get_by_role("log")).to_contain_text("QMNAME(QM1)")
    page.keyboard.press("Tab")
    page.keyboard.type("gq")
    expect(page.get_by_role("heading", name="Queues")).to_be_focused()
    page.keyboard.type("/queue.1")
    expect(page.locator("tbody tr")).to_have_count(1)
    tab_to(page.get_by_role("link", name="DEV.QUEUE.1"))
    server.put("refreshes the row")
    expect(page.get_by_text("holding 2 messages")).to_be_visible()
    page.keyboard.press("Enter")
    opener = page.get_by_role("button", name="by keys")
    tab_to(opener)
    page.keyboard.press("Enter")
    tab_to(page.get_by_role("tab", name="Text"))
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("tabpanel")).to_contain_text("62 79 20")
    page.keyboard.press("Escape")
    expect(opener).to_be_focused()
    page.keyboard.press("Enter")
    for name in ("Delete…", "Delete"):
        tab_to(dialog(page).get_by_role("button", name=name, exact=True))
        page.keyboard.press("Enter")
    expect(opener).to_have_count(0)
    assert texts(server) == ["refreshes the row"]


def luminance(colour):
    """As WCAG 2 defines it."""
    parts = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def test_both_themes_are_legible_and_a_choice_outlasts_the_system(page, server):
    def is_dark():
        ground = luminance(page.locator(".card").evaluate("it => getComputedStyle(it).backgroundColor"))
        for selector in ("td strong", "td a", "th", ".badge.warn"):
            ink = luminance(page.locator(selector).first.evaluate("it => getComputedStyle(it).color"))
            assert (max(ink, ground) + 0.05) / (min(ink, ground) + 0.05) >= 4.5, selector
        return ground < 0.1

    server.put("unread")
    visit(page, server)
    assert not is_dark()
    page.emulate_media(color_scheme="dark")
    assert is_dark()
    page.get_by_label("Theme").select_option("Light")
    page.reload()
    assert not is_dark()


def test_the_replicas_page_shows_the_roles_and_notices_a_loss(page, server, group):
    visit(page, server, "replicas")
    expect(page.get_by_text("It runs on a single node.")).to_be_visible()
    leader = group.leader()
    follower = next(node for node in group.nodes if node is not leader)
    visit(page, leader, "replicas")
    expect(row(page, f"{leader.host}:")).to_contain_text("Active")
    expect(page.get_by_text("3 of 3 are in sync. It survives the loss of 1 node.")).to_be_visible()
    follower.kill()
    expect(row(page, f"{follower.host}:")).to_contain_text("Not answering")
    expect(page.get_by_text("2 of 3 are in sync. Another loss may stop it.")).to_be_visible()
