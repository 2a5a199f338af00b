"""What follows a write: a save that the app did not take is never called done."""

import pytest

from recreplay_core.recording.model import Expectation
from recreplay_core.skills.replay.browser.answers import error_in
from tests.skills.replay.pages import NAME, POST, SAVE, Reply, click, fill, form, save, step

FORM = form(NAME, SAVE)
FILLED = form(NAME.replace("<input", "<input value=Bo"), SAVE)


def by_script(then=""):
    return f"""{NAME}<button onclick="post('name=Bo').then(() => {{ {then} }})">Save</button><p id=said></p>{POST}"""


NOT_TAKEN = {
    "an alert": (FORM, Reply("<p role=alert>Not saved: that code is taken.</p>"), "the app refused it: “Not saved"),
    "an error beside the form": (FORM, Reply(f"<p class=errornote>Name déjà pris</p>{FILLED}"), "the app refused it"),
    "an alert in other words": (FORM, Reply("<p role=alert>Namnet är upptaget</p>"), "the recording did not show"),
    "unmarked words": (FORM, Reply("<p>Sorry, we could not store that.</p>"), "the page said “Sorry"),
    "the same form again": (FORM, Reply(FILLED), "the same form again"),
    "a marked field": (FORM, Reply(FORM.replace("<input", "<input aria-invalid=true")), "refused a value (Name)"),
    "the sign-in page": (FORM, Reply(form("<input type=password>")), "asks for a password"),
    "HTTP 409": (by_script(), Reply(status=409), "HTTP 409"),
    "HTTP 500": (FORM, Reply("Oh", 500), "HTTP 500"),
    "no answer": (by_script(), None, "no answer"),
    "a failure in JSON": (by_script(), Reply('{"ok": false, "error": "Over the limit"}'), "“Over the limit”"),
    "a failure in plain text": (
        by_script(),
        Reply("ERROR: duplicate key", headers=(("Content-Type", "text/plain"),)),
        "“ERROR: duplicate key”",
    ),
    "words framed by a table": (FORM, Reply("<table><td>Error: could not write it</table>"), "the page said “Error"),
    "a title": (by_script("document.title = 'Error'"), Reply(), "the page said “Error”"),
    "a sign-in page that first asks who": (FORM, Reply("<title>Sign in</title><input>"), "may have run out"),
    "one more question": (FORM, Reply("<title>Similar names</title>" + form(SAVE)), "another form, “Similar names”"),
    "an alert()": (by_script("alert('Save failed')"), Reply(), "Save failed"),
    "a notice that comes late and goes": (
        by_script(
            "setTimeout(() => { said.role = 'status'; said.append('Save failed');"
            "setTimeout(() => said.remove(), 300) }, 500)"
        ),
        Reply(),
        "Save failed",
    ),
}


@pytest.mark.parametrize("case", NOT_TAKEN)
def test_a_save_that_was_not_taken_is_sent_once_and_reported(replay, site, case):
    page, reply, message = NOT_TAKEN[case]
    site.answer = lambda body: reply
    done = replay(page, [fill(), save()], name="Bo")
    assert (done.code, site.posts) == (1, ["name=Bo"])
    assert message in done.out and "Already sent: step 3 (POST /save)" in done.out


TAKEN = {
    "a success that is marked as an alert": (FORM, Reply("<p role=alert>Changes saved</p>")),
    "the form again, with thanks": (FORM, Reply(f"<p>Thank you</p>{FILLED}")),
    "a list that holds failures": (
        FORM,
        Reply("<table><td class=text-danger>Failed</table><a class=btn-danger>Delete</a>"),
    ),
    "an alert() of success": (by_script("alert('Saved!')"), Reply()),
    "no errors in JSON": (by_script(), Reply('{"errors": [], "id": 7}')),
    "an empty answer": (by_script(), Reply(status=204)),
    "a save that is put off": (
        by_script().replace("post('name=Bo')", "new Promise(go => setTimeout(go, 2000)).then(() => post('name=Bo'))"),
        Reply(),
    ),
}


@pytest.mark.parametrize("case", TAKEN)
def test_a_save_that_was_taken_is_done(replay, site, case):
    page, reply = TAKEN[case]
    site.answer = lambda body: reply
    done = replay(page, [fill(), save()], name="Bo")
    assert (done.code, site.posts) == (0, ["name=Bo"]), done.out


@pytest.mark.parametrize(
    ("body", "has_failed"),
    [
        ('{"status": "failed", "reason": "quota"}', True),
        ('{"code": 422, "msg": "No"}', True),
        ('{"data": {"add": {"userErrors": [{"message": "Taken"}]}}}', True),
        ('{"data": {"add": {"userErrors": []}}}', False),
        ('{"id": 7, "status": "failed", "code": 404}', False),
        ('{"code": [1], "status": {}}', False),
        ("Errors were corrected", False),
        ('{"success": 0}', True),
        ('{"success": "false"}', True),
        ('{"code": "422"}', True),
        ('{"code": "422", "message": "Invalid name", "trace": "a1"}', True),
        ('{"code": "410", "name": "Sales"}', False),
        ('{"result": 450}', False),
        ('{"success": 1}', False),
        ('{"success": 1, "errors": ["Line 2 has no account"]}', True),
        ('{"error": "0", "saved": 1}', False),
        ('{"status": false, "message": "That name is taken"}', True),
        ('{"status": false, "message": "Turned off"}', False),
        ('[{"data": {"add": {"id": 7}}}, {"errors": [{"message": "No"}]}]', True),
        ('[{"jsonrpc": "2.0", "id": 1, "error": {"code": -32602}}]', True),
        ('[{"id": 7, "error": "disk full"}, {"job": "a", "error": "late"}, 3]', False),
    ],
)
def test_an_answer_may_say_that_it_failed(body, has_failed):
    assert bool(error_in(body)) == has_failed


def test_a_dead_button_is_no_save(replay):
    done = replay(NAME + SAVE, [fill(), save()], name="Bo")
    assert (done.code, "neither sent anything nor changed" in done.out) == (1, True)


@pytest.mark.parametrize(
    ("last", "code"),
    [
        ([save(shows={"message": "Added {{name}} as no. …"})], 0),
        ([save(shows={"message": "Added Al"})], 1),
        ([save(shows={"title": "People", "path": "/people"})], 1),
        ([save(), step("expect", "Added", expectation=Expectation.VISIBLE, selectors=["#ok"])], 0),
        ([save(), step("expect", "Stored.", expectation=Expectation.VISIBLE, selectors=["#ok"])], 1),
        ([save(), step("expect", expectation=Expectation.ABSENT, selectors=["#ok"])], 1),
        ([save(), step("expect", value="Added {{name}}", expectation=Expectation.TEXT, selectors=["#ok"])], 0),
    ],
)
def test_what_the_recording_showed_is_required(replay, site, last, code):
    site.answer = lambda body: Reply("<title>Result</title><p id=ok>Added Bo as no. 7</p>")
    assert replay(FORM, [fill(), *last], "--timeout", 3, name="Bo").code == code


def test_not_saved_is_not_the_recorded_saved(replay, site):
    site.answer = lambda body: Reply("<p>Not saved.</p>")
    assert replay(FORM, [fill(), save(shows={"message": "Saved."})], name="Bo").code == 1


LONG = "This draft will be deleted. " * 10


def asking(question):
    return f"""<button onclick="confirm('{question}') && post('12')">Delete draft</button>{POST}"""


@pytest.mark.parametrize(
    ("question", "steps", "posts"),
    [
        ("Sure?", [save("Delete draft")], []),
        ("Delete 12?", [click("Delete draft"), step("answer", "Delete 7?", "accept", "write")], ["12"]),
        ("Delete 12? Its bills go too.", [click("Delete draft"), step("answer", "Delete 7?", "accept", "write")], []),
        ("Delete all?", [click("Delete draft"), step("answer", "Delete 7?", "accept", "write")], []),
        ("Delete it? This cannot be undone.", [save("Delete draft", selectors=["button"])], ["12"]),
        ("Others use it. Delete it anyway?", [save("Delete draft", selectors=["button"])], []),
        ("Are you sure you want to delete this item?", [save("Delete draft", selectors=["button"])], ["12"]),
        ("Are you sure? 40 invoices go with it.", [save("Delete draft", selectors=["button"])], []),
        ("Really delete all drafts?", [save("Delete draft", selectors=["button"])], []),
        ("Are you sure?", [click("Delete draft", selectors=["button"])], []),
        ("Are you sure?", [save("Delete draft"), save("OK")], ["12"]),
        ("Are you sure? 40 invoices go with it.", [save("Delete draft"), save("OK")], []),
        ("Are you sure? 40 invoices go with it.", [save("Delete draft"), step("answer", "", "accept", "write")], []),
        ("Its 9 lines go too. Sure?", [save("Delete draft"), save("OK", dialog="Its 4 lines go too. Sure?")], ["12"]),
        ("Its bills go too. Sure?", [save("Delete draft"), save("OK", dialog="Sure?")], []),
        (f"{LONG} All go.", [click("Delete draft"), step("answer", LONG, "accept", "write")], []),
        ("Are you sure?", [save("Delete draft"), step("answer", "", "dismiss")], []),
    ],
)
def test_a_confirmation_is_accepted_only_if_it_was_foreseen(replay, site, question, steps, posts):
    done = replay(asking(question), steps)
    assert (done.code, site.posts) == (0 if posts else 1, posts)
    assert posts or "No step that changes anything was sent." in done.out


@pytest.mark.parametrize("answer", [save("OK"), step("answer", "", "dismiss")])
def test_a_question_that_was_not_recorded_is_put_to_the_person_even_after_a_yes_to_all(replay, site, answer):
    done = replay(asking("40 invoices go with it."), [save("Delete draft"), answer], stdin="a\ny\n")
    assert (done.code, site.posts, "The page asks “40 invoices go with it.”" in done.err) == (0, ["12"], True)


def test_a_prompt_gets_its_reply(replay, site):
    page = f"""<button onclick="post(prompt('New name?'))">Rename</button>{POST}"""
    steps = [click("Rename"), step("answer", "", "accept", "write", reply="{{name}}")]
    assert (replay(page, steps, name="Bo").code, site.posts) == (0, ["Bo"])
