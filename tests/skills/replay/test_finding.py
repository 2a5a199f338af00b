"""The one control that a step means, on pages that make it hard to tell."""

import pytest

from tests.skills.replay.pages import NAME, POST, SAVE, Site, click, fill, form, opened, save, step

BRIEF = ("--timeout", 2)


def staff(*names):
    rows = "".join(f"<tr><td>{name}<td><button onclick=\"post('{name}')\">Remove</button>" for name in names)
    return f"<table>{rows}</table>{POST}"


def towns(*groups):
    return form(
        *(f"<fieldset><legend>{g}</legend><label>Town <input name={g}></label></fieldset>" for g in groups), SAVE
    )


INNER = form("<label>Name <input name=inner></label>", SAVE)
REMOVE = save("Remove", row="{{name}}", selectors=["tr:nth-of-type(1) button"])
LONG_LIST = """<div id=box style="height:90px;overflow:auto"><div style="height:3000px"><ul id=rows></ul></div></div>
<script>(box.onscroll = () => { const top = Math.floor(box.scrollTop / 30);
  rows.style.cssText = `margin:0;padding-top:${top * 30}px`;
  rows.innerHTML = [0, 1, 2, 3].map(n => `<li style="height:30px"><b>P${top + n}</b>
    <button onclick="post('P${top + n}')">Remove</button>`).join("") })()</script>"""
CARDS = "".join(
    f"<div><h3>{n}</h3><div><button onclick=\"post('{n}')\">Remove</button></div></div>" for n in ("Al", "Bo")
)

FOUND = {
    "in its group": (towns("Billing", "Delivery"), [fill("Town", group="Delivery"), save()], "Billing=&Delivery=Bo"),
    "by its id": (form("<input name=a><input id=who name=b>", SAVE), [fill("", identifier="who"), save()], "a=&b=Bo"),
    "by the text beside it": (
        form("<table><tr><th>Town<td><input name=a><tr><th>Who<td><input name=b></table>", SAVE),
        [fill("", nearby="Who"), save()],
        "a=&b=Bo",
    ),
    "by its label, when ids have moved": (
        form("<label>Town <input id=f1 name=a></label><label>Name <input id=f2 name=b></label>", SAVE),
        [fill(identifier="f1", selectors=["#f1"]), save()],
        "a=&b=Bo",
    ),
    "reworded, with the same id": (
        form("<label>Full name <input id=name name=n></label><button id=go>Save changes</button>"),
        [fill(identifier="name"), save(identifier="go")],
        "n=Bo",
    ),
    "in a shadow root": (
        """<div id=host></div><script>host.attachShadow({mode: "open"}).innerHTML = `"""
        + form(NAME, SAVE)
        + "`</script>",
        [fill(), save()],
        "name=Bo",
    ),
    "in the open dialog": (
        f"{form(NAME, SAVE)}<dialog id=d>{INNER}</dialog><script>d.showModal()</script>",
        [fill(), save()],
        "inner=Bo",
    ),
    "in the form that was filled": (form(SAVE) + form(SAVE, NAME, SAVE), [fill(), save()], "name=Bo"),
    "in a closed section": (
        form(f"<details><summary>More</summary>{NAME}</details>", SAVE),
        [fill(), save()],
        "name=Bo",
    ),
    "beside a form with a field called id": (
        form("<input type=hidden name=id value=7>", NAME, "<button><b hidden>Save</b>✓</button>"),
        [fill(), save(selectors=["#gone"])],
        "id=7&name=Bo",
    ),
    "in the record's row": (staff("Bo Jr", "Al", "Bo"), [REMOVE], "Bo"),
    "in the record's card": (CARDS + POST, [REMOVE], "Bo"),
    "in a row that shows it under the pointer": (
        "<style>tr:not(:hover) button {visibility: hidden}</style>" + staff("Al", "Bo"),
        [REMOVE],
        "Bo",
    ),
    "under two hover menus": (
        """<style>li > ul {display: none} li:hover > ul {display: block}</style>
        <ul><li>Records<ul><li>New<ul><li><a href="#" onclick="post('Bo')">Bo</a></ul></ul></ul>"""
        + POST,
        [save("{{name}}", role="link")],
        "Bo",
    ),
    "in a menu that a hover makes": (
        """<div id=m onmouseenter="m.innerHTML += `<button onclick=post('Bo')>Bo</button>`">Menu</div>""" + POST,
        [save("{{name}}")],
        "Bo",
    ),
    "in a context menu": (
        """<p oncontextmenu="m.hidden = false; return false">Bo</p>
        <div id=m role=menuitem hidden onclick="post('Bo')">Archive</div>"""
        + POST,
        [click("{{name}}", role="text", value="right"), save("Archive", role="menuitem")],
        "Bo",
    ),
    "in a pop-up that closes itself": (
        form(NAME, """<button type=button onclick="open('/pick', 'w', 'width=300')">Pick</button>""", SAVE),
        [click("Pick"), click("{{name}}", tab=1), save()],
        "name=Bo",
    ),
}


@pytest.mark.parametrize("case", FOUND)
def test_a_control_is_found(replay, site, case):
    page, steps, sent = FOUND[case]
    site.pages["/pick"] = """<button onclick="opener.document.forms[0].name.value = 'Bo'; window.close()">Bo</button>"""
    done = replay(page, steps, name="Bo")
    assert (done.code, site.posts) == (0, [sent]), done.out


NOT_FOUND = {
    "two of one name": (form(NAME, NAME, SAVE), [fill(), save()], "the field “Name” is ambiguous: 2 controls match"),
    "a wider button": (
        form(NAME, "<button id=go>Save and delete</button>"),
        [fill(), save(identifier="go", selectors=["#go"])],
        "the button “Save” is missing",
    ),
    "its opposite": (
        form(NAME, "<button id=go>Unfollow</button>"),
        [fill(), save("Follow", identifier="go")],
        "is missing",
    ),
    "someone else's row": (staff("Bo Jr"), [REMOVE], "in no row with that text"),
    "two rows of the record": (staff("Bo", "Bo"), [REMOVE], "is ambiguous"),
    "another record under the recorded id": (
        "<a id=first href=/save>Al</a>",
        [save("{{name}}", role="link", identifier="first", selectors=["#first"])],
        "is missing",
    ),
    "another group": (towns("Billing"), [fill("Town", group="Delivery"), save()], "not in that place"),
    "disabled": (form(NAME, "<button disabled>Save</button>"), [fill(), save()], "is disabled"),
    "covered": (
        form(NAME, SAVE) + '<div style="position: fixed; inset: 0">We use cookies</div>',
        [fill(), save()],
        "it is covered by “We use cookies”",
    ),
    "behind a sign-in": (form("<input type=password>"), [fill(), save()], "recreplay sign-in"),
}


@pytest.mark.parametrize("case", NOT_FOUND)
def test_it_stops_rather_than_take_another_control(replay, site, case):
    page, steps, message = NOT_FOUND[case]
    done = replay(page, steps, *BRIEF, name="Bo")
    assert (done.code, site.posts) == (1, [])
    assert message in done.out and "No step that changes anything was sent." in done.out


def test_a_row_that_a_long_list_has_not_drawn_is_scrolled_to(replay, site):
    assert (replay(LONG_LIST + POST, [REMOVE], name="P17").code, site.posts) == (0, ["P17"])


def test_a_row_known_only_by_its_position_is_named_in_the_question(replay, site):
    done = replay(staff("Al", "Bo"), [save("Remove", selectors=["tr:nth-of-type(2) button"])], stdin="y\n")
    assert (site.posts, "by its position, in the row “Bo”" in done.err) == (["Bo"], True)


SECOND = save("Remove", selectors=["tr:nth-of-type(2) button"])
TICKS = form(
    "<table>", *(f"<tr><td><input type=checkbox name=row value={n}><td>{n}" for n in ("Al", "Bo")), "</table>", SAVE
)
STOCK = form(
    "<table><tr><th>Item<th>Stock", *(f"<tr><td>{n}<td><input name=s>" for n in ("Al", "Bo")), "</table>", SAVE
)
BY_POSITION = {
    "a button": (staff("Al", "Bo"), [SECOND], "Al"),
    "the one row that is left": (staff("Bo"), [save("Remove", selectors=["table button"])], None),
    "a card": (CARDS + POST, [save("Remove", selectors=["div:nth-of-type(2) button"])], "Al"),
    "a box": (TICKS, [click("", role="", selectors=["tr:nth-of-type(2) input"]), save()], "row=Al"),
    "a field": (STOCK, [fill("", "7", selectors=["tr:nth-of-type(3) input"]), save()], "s=7&s="),
}


@pytest.mark.parametrize("case", BY_POSITION)
def test_with_nobody_to_ask_such_a_row_is_changed_only_if_it_is_named(replay, site, case):
    page, steps, sent = BY_POSITION[case]
    done = replay(page, steps)
    assert (site.posts, "in the row “Bo”" in done.out, "--input row_of_step_2=" in done.out) == ([], True, True)
    replay(page, steps, *([] if sent else BRIEF), row_of_step_2="Al")
    assert site.posts == ([sent] if sent else [])


def test_a_search_names_the_row_that_alone_holds_its_value(replay, site):
    page = NAME + staff("Alma Roy", "Bo Diddley")
    assert (replay(page, [fill(), SECOND], name="Alma").code, site.posts) == (1, [])
    assert (replay(page, [fill(), SECOND], name="Diddley").code, site.posts) == (0, ["Bo Diddley"])


def test_a_frame_of_another_site_is_used_only_if_the_recording_shows_it(replay, site):
    with Site() as other:
        other.pages["/"] = form(NAME, SAVE)
        page = f'<iframe src="{other.url}"></iframe>'
        refused = replay(page, [fill(), save()], *BRIEF, name="Bo")
        assert (refused.code, other.posts, other.url in refused.out) == (1, [], True)
        done = replay(page, [fill(frame=[0]), save(frame=[0])], name="Bo")
        assert (done.code, other.posts) == (0, ["name=Bo"])


def test_a_new_tab_is_not_mistaken_for_the_old_one(replay, site):
    site.pages["/tab"] = form(NAME.replace('name="name"', 'name="tab"'), SAVE)
    page = '<a href="/tab" target="_blank">More</a>' + form(NAME, SAVE)
    done = replay(page, [opened(), click("More", role="link"), fill(), save()], name="Bo")
    assert (done.code, site.posts) == (0, ["tab=Bo"])


def test_a_button_is_pressed_as_often_as_recorded(replay, site):
    page = form('<input name=n id=n value=0><button type=button onclick="n.value++">+</button>', SAVE)
    assert (replay(page, [save("+", times=3), save()]).code, site.posts) == (0, ["n=3"])


def test_a_recorded_playwright_locator_may_hold_part_of_a_name(replay, site):
    locator = 'playwright/[{"method":"get_by_role","argument":"button","options":{"name":"Save the"}}]'
    done = replay(
        form(NAME, "<button>Save the contact</button>"), [fill(), save("Save the", selectors=[locator])], name="Bo"
    )
    assert (done.code, site.posts) == (0, ["name=Bo"])


def test_a_value_is_copied_from_the_record_s_row(replay, site):
    table = "<table><tr><th>Who<th>Desk<tr><td>Al<td>A1<tr><td>Bo<td>B4</table>"
    steps = [step("copy", row="{{who}}", column="Desk", output="desk"), step("paste", "Name", "{{desk}}"), save()]
    assert (replay(table + form(NAME, SAVE), steps, who="Bo").code, site.posts) == (0, ["name=B4"])
