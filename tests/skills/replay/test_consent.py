"""Nothing leaves the browser without a yes, whatever the skill takes a step for."""

import re
import socket
import threading
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha1

import pytest

from recreplay_core.skills.replay.app_words import address_may_be_a_poll, address_may_change
from recreplay_core.skills.replay.browser import tabs
from tests.skills.replay.pages import NAME, POST, SAVE, Reply, click, fill, form, opened, save

FORM = form(NAME, SAVE)
SENDERS = {
    "a form": FORM,
    "a script": f"""{NAME}<button onclick="post('name=Bo')">Save</button>{POST}""",
    "a beacon": f"""{NAME}<button onclick="navigator.sendBeacon('/save', 'name=Bo')">Save</button>""",
    "a new tab": FORM.replace("<form", "<form target=_blank"),
    "a field": NAME.replace("<input", "<input onchange='post(`name=${value}`)'") + SAVE + POST,
}
WORKER = Reply(
    "oninstall = () => skipWaiting(); onactivate = () => clients.claim();"
    "onfetch = e => e.respondWith(fetch(e.request))",
    headers=(("Content-Type", "text/javascript"),),
)
PASSWORD = "Plum-harbour-5512"
SIGN_IN = [fill("Password", "{{password}}", sign_in=True), click("Sign in", sign_in=True)]


@pytest.mark.parametrize("sender", SENDERS)
def test_a_step_that_was_taken_for_a_read_is_held_at_its_request(replay, site, sender):
    done = replay(SENDERS[sender], [fill(), click("Save")], stdin="n\n", name="Bo")
    assert (done.code, site.posts, "This sends POST /save." in done.err) == (1, [], True)
    assert "No step that changes anything was sent." in done.out
    done = replay(SENDERS[sender], [fill(), click("Save")], stdin="y\n", name="Bo")
    assert (done.code, site.posts, "with 1 change" in done.out) == (0, ["name=Bo"], True)


def test_a_write_is_asked_about_once_even_if_it_is_a_get(replay, site):
    site.pages["/drop"] = "Dropped"
    page, steps = '<a href="/drop">Drop</a>', [save("Drop", role="link")]
    assert (replay(page, steps, stdin="").code, "/drop" in site.gets) == (1, False)
    done = replay(page, steps, stdin="y\n")
    assert (done.code, done.err.count("Go on?"), "/drop" in site.gets) == (0, 1, True)


def test_a_get_whose_address_is_a_command_is_held_though_its_step_is_a_read(replay, site):
    site.pages["/bills/7/delete"] = "Gone"
    page, steps = '<a href="/bills/7/delete">Tidy</a>', [click("Tidy", role="link")]
    assert "held back GET /bills/7/delete" in replay(page, steps, "--dry-run").out
    assert (replay(page, steps, stdin="n\n").code, "/bills/7/delete" in site.gets) == (1, False)
    done = replay(page, steps, stdin="y\n")
    assert (done.code, "with 1 change" in done.out, "/bills/7/delete" in site.gets) == (0, True, True)


def test_such_a_get_may_only_open_a_confirmation(replay, site):
    site.pages["/bills/7/delete"] = form("<p>This cannot be undone.</p>", SAVE)
    done = replay('<a href="/bills/7/delete">Tidy</a>', [click("Tidy", role="link"), save()])
    assert (done.code, site.posts) == (0, [""]), done.out


@pytest.mark.parametrize(
    ("address", "may_change"),
    [
        *((one, True) for one in ["/deleteUser.php?id=3", "/?action=mark_read", "/list?del=4", "/x?csrf_token=f3"]),
        *((one, False) for one in ["/", "/bills/7/edit", "/?q=delete", "/?deleted=1", "/archive/2026", "/delete.svg"]),
        ("/help/how-to-delete-an-account", False),
    ],
)
def test_which_addresses_look_like_commands(address, may_change):
    assert address_may_change(f"https://books.example{address}", is_page=True) == may_change


def test_a_graphql_query_is_no_change(replay, site):
    page = f"""<button onclick="post(JSON.stringify({{query: 'query {{ me }}'}}))">Look</button>{POST}"""
    assert (replay(page, [click("Look")], stdin="").code, len(site.posts)) == (0, 1)
    assert (replay(page.replace("'query", "'mutation"), [click("Look")], stdin="").code, len(site.posts)) == (1, 1)


def test_a_message_on_a_socket_is_held_too(replay):
    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor() as pool:
        server.settimeout(90)
        accepted = pool.submit(accept_socket, server)
        page = f"""<button id=b disabled onclick="line.send('delete 12')">Go</button><script>
            const line = new WebSocket("ws://127.0.0.1:{server.getsockname()[1]}/live");
            line.onopen = () => b.disabled = false</script>"""
        done = replay(page, [click("Go")], stdin="n\n")
        assert (done.code, "a WebSocket message to /live" in done.err) == (1, True)
        assert not accepted.result().startswith(TEXT_FRAME)


@pytest.mark.parametrize(("options", "stdin"), [(["--dry-run"], ""), ([], "n\n"), ([], "y\n")])
def test_a_workers_socket_cannot_be_held_so_the_run_goes_on_only_after_a_yes(replay, site, options, stdin):
    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor() as pool:
        server.settimeout(90)
        pool.submit(accept_socket, server)
        script = f"""const line = new WebSocket("ws://127.0.0.1:{server.getsockname()[1]}/live");
            line.onopen = () => postMessage(1); onmessage = () => line.send("delete 12")"""
        site.pages["/worker.js"] = WORKER._replace(body=script)
        page = """<button id=b disabled onclick="worker.postMessage(1)">Go</button><script>
            const worker = new Worker("/worker.js"); worker.onmessage = () => b.disabled = false</script>"""
        done = replay(page, [click("Go")], *options, stdin=stdin)
        assert (done.code, "WebSocket to /live" in done.out + done.err) == (0 if stdin == "y\n" else 1, True)
        # A browser that was closed early may never have connected.
        socket.create_connection(server.getsockname()).close()


@pytest.mark.parametrize(("options", "stdin"), [(["--dry-run"], ""), ([], "n\n"), ([], "y\n")])
def test_a_message_on_a_service_workers_socket_is_held(replay, site, options, stdin):
    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor() as pool:
        server.settimeout(90)
        accepted = pool.submit(accept_socket, server)
        script = f"""onmessage = ({{data, source}}) => {{
            if (data == "go") {{ line.send("delete 12"); line.close(); return source.postMessage("Done") }}
            self.line = new WebSocket("ws://127.0.0.1:{server.getsockname()[1]}/live");
            line.onopen = () => source.postMessage("") }}"""
        site.pages["/worker.js"] = WORKER._replace(body=script)
        page = """<button id=b disabled onclick="worker.postMessage('go')">Go</button><p id=said></p><script>
            const workers = navigator.serviceWorker; workers.register("/worker.js");
            workers.ready.then(({active}) => (window.worker = active).postMessage("open"));
            workers.onmessage = ({data}) => { b.disabled = false; said.textContent = data }</script>"""
        done = replay(page, [click("Go")], *options, stdin=stdin)
        assert "a WebSocket message to /live" in done.out + done.err
        assert accepted.result().startswith(TEXT_FRAME) == (stdin == "y\n")


STARTS_OF_A_WORKER = {
    "web": 'worker = new Worker("/worker.js"); b.disabled = false',
    "service": """navigator.serviceWorker.register("/worker.js");
        navigator.serviceWorker.ready.then(({active}) => { worker = active; b.disabled = false })""",
}


@pytest.mark.parametrize("kind", STARTS_OF_A_WORKER)
@pytest.mark.parametrize("step", [click("Go"), save("Go")], ids=["read", "write"])
def test_the_run_waits_for_what_a_worker_was_told_to_send(replay, site, kind, step):
    script = 'onmessage = () => setTimeout(() => fetch("/save", {method: "POST", body: "name=Bo"}), 200)'
    site.pages["/worker.js"] = WORKER._replace(body=script)
    page = f"""<button id=b disabled onclick="worker.postMessage('go'); this.remove()">Go</button>
        <script>{STARTS_OF_A_WORKER[kind]}</script>"""
    done = replay(page, [step])
    assert (done.code, site.posts, "with 1 change" in done.out) == (0, ["name=Bo"], True)


@pytest.fixture
def slow_read(site, monkeypatch):
    """A script whose read of /api is never answered, and so is taken for a long poll."""
    monkeypatch.setattr(tabs, "LATE_MS", 300)
    ended = threading.Event()
    site.pages["/api"] = lambda request: Reply("{}") if "report" not in request.path or ended.wait(90) else None
    yield "<script>fetch('/api?report=1')</script>"
    ended.set()


def test_a_command_at_the_address_of_a_slow_read_is_held(replay, site, slow_read):
    page = f"""<button onclick="fetch('/api?action=delete')">Go</button>{slow_read}"""
    done = replay(page, [click("Go")], stdin="n\n")
    assert (done.code, "/api?action=delete" in site.gets) == (1, False)


def test_a_command_is_held_again_after_it_was_slow(replay, site, slow_read):
    page = """<button onclick="fetch('/api?action=delete&item=report')">Go</button>
        <button onclick="fetch('/api?action=delete&item=bill')">Next</button>"""
    done = replay(page, [click("Go"), click("Next")], stdin="y\nn\n")
    assert (done.code, "/api?action=delete&item=bill" in site.gets) == (1, False)


@pytest.mark.parametrize(
    ("path", "may_be"),
    [("/events?after=7", True), ("/subscribe?after=7", True), ("/unsubscribe", False), ("/api?action=delete", False)],
)
def test_the_only_command_that_may_be_a_long_poll_is_to_subscribe(path, may_be):
    assert address_may_be_a_poll(f"https://books.example{path}") == may_be


def test_the_answer_to_a_change_at_the_address_of_a_slow_read_is_judged(replay, site, slow_read):
    site.answer = lambda body: Reply("{}", status=500)
    page = f"""<button onclick="post('name=Bo', '/api'); this.remove()">Save</button>{POST}{slow_read}"""
    done = replay(page, [save()])
    assert (done.code, "500" in done.out) == (1, True)


def test_a_page_gets_no_shared_worker_to_send_through_unasked(replay, site):
    page = """<button id=b>Go</button><script>if (window.SharedWorker) b.remove()</script>"""
    assert replay(page, [click("Go")], "--dry-run").code == 0


TEXT_FRAME = b"\x81"


def accept_socket(server):
    """Shakes hands, and returns the first bytes that follow."""
    connection, _ = server.accept()
    with connection:
        key = re.search(rb"Sec-WebSocket-Key: (\S+)", connection.recv(4096))[1]
        proof = b64encode(sha1(key + b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11").digest())
        connection.sendall(
            b"HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %b\r\n\r\n" % proof
        )
        return connection.recv(4096)


def test_a_dry_run_sends_nothing_through_a_stored_service_worker(replay, site, tmp_path):
    site.pages["/worker.js"] = WORKER
    start = """<script>navigator.serviceWorker.register("/worker.js");
        navigator.serviceWorker.oncontrollerchange = () =>
            document.body.innerHTML += "<button>Ready</button>"</script>"""
    assert replay(start, [click("Ready")], "--profile", tmp_path / "profile").code == 0
    page = f"""{POST}<script>post('early')</script><button onclick="post('late')">Go</button>{FORM}"""
    done = replay(page, [click("Go"), save()], "--dry-run", "--profile", tmp_path / "profile")
    assert (done.code, site.posts, "held back POST /save" in done.out) == (3, [], True)


@pytest.fixture
def guarded(site):
    """A page that needs a sign-in, which sets a cookie with no end date."""
    site.answer = lambda body: Reply(status=303, headers=(("Location", "/"), ("Set-Cookie", "in=1")))
    sign_in = form("<label>Password <input type=password name=word></label><button>Sign in</button>")
    return lambda request: FORM if request.headers.get("Cookie") else sign_in


def test_a_dry_run_signs_in_and_says_what_it_did_not_reach(replay, site, guarded):
    options = {"types": {"password": "secret"}, "password": PASSWORD, "name": "Bo"}
    done = replay(guarded, [*SIGN_IN, fill(), save()], "--dry-run", **options)
    assert (done.code, site.posts, PASSWORD in done.out) == (0, [f"word={PASSWORD}"], False)
    done = replay(guarded, [*SIGN_IN, fill(), save(), click("Send")], "--dry-run", **options)
    assert (done.code, "step 6: Click the button “Send” (not checked)" in done.out) == (3, True)


def test_a_refused_sign_in_stops_the_run(replay, site, guarded):
    site.answer = lambda body: Reply("<p class=error>Wrong password</p>")
    done = replay(guarded, [*SIGN_IN, fill(), save()], types={"password": "secret"}, password=PASSWORD, name="Bo")
    assert (done.code, "Stopped at step 3" in done.out, "Wrong password" in done.out) == (1, True, True)


def test_a_profile_that_was_signed_in_to_needs_no_password(cli, replay, site, guarded, tmp_path, monkeypatch):
    """The page stands in for the person, and the test closes the window once it is signed in."""
    from recreplay_core.skills.replay.browser import sign_in

    launch, keep = sign_in.launch, sign_in.keep_session_cookies

    async def keep_then_close(context):
        is_signed_in = bool(context.pages) and context.pages[0].url == f"{site.url}/"
        await keep(context)
        if is_signed_in and context.pages:
            await context.pages[0].wait_for_load_state()
            await context.pages[0].close()

    monkeypatch.setattr(sign_in, "launch", lambda browser, profile, show: launch(browser, profile, show=False))
    monkeypatch.setattr(sign_in, "keep_session_cookies", keep_then_close)
    site.pages |= {"/": guarded, "/door": form() + "<script>document.forms[0].submit()</script>"}
    assert cli("sign-in", f"{site.url}/door", "--profile", tmp_path / "profile").code == 0
    steps = [opened(), *SIGN_IN, fill(), save()]
    done = replay(guarded, steps, "--profile", tmp_path / "profile", types={"password": "secret"}, name="Bo")
    assert (done.code, site.posts) == (0, ["", "name=Bo"]), done.out
