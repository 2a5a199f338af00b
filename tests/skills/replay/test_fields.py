"""Fields that resist a value. The app gets the value that was given, or nothing."""

import threading
from urllib.parse import parse_qsl

import pytest

from tests.skills.replay.pages import NAME, POST, SAVE, Reply, click, fill, form, save, step

FILL = fill("V", "{{v}}")
CHOOSE = step("choose", "V", "{{v}}", role="combobox")
CALENDAR = """<label>V <input id=v name=v readonly onclick="draw(0)"></label><div id=box></div><script>
let month = 0;
function draw(by) { month += by; const first = new Date(2027, month, 1);
  const days = Array.from({length: 42}, (_, n) => new Date(2027, month, n - 3));
  box.innerHTML = `<a class=prev onclick=draw(-1)>‹</a> ${first.toLocaleString("en", {month: "long", year: "numeric"})}
    <a class=next onclick=draw(1)>›</a><div>` + days.map(day =>
    `<b onclick="v.value = '${day.toLocaleDateString("en-GB")}'; box.innerHTML = ''">${day.getDate()}</b> `).join("") }
</script>"""
SUGGESTIONS = """<label>V <input id=q role=combobox
  onkeyup="clearTimeout(window.t); t = setTimeout(offer, 200)"></label>
<input type=hidden id=v name=v><ul id=list></ul>
<script>const offer = () => list.innerHTML = ["Leeds West", "Leeds"].map(
  town => `<li onclick="v.value = q.value = '${town}'; list.innerHTML = ''">${town}</li>`).join("")</script>"""


def field(attributes="", script=""):
    return f"<label>V <input id=v name=v {attributes}></label><script>{script}</script>"


def choices(*options, attributes=""):
    return f"<label>V <select name=v {attributes}>{''.join(f'<option {each}' for each in options)}</select></label>"


CENTS = """oninput="value = (value.replace(/\\D/g, '') / 100).toFixed(2)" """
PHONE = """oninput="value = value.replace(/\\D/g, '').replace(/(...)(.+)/, '($1) $2')" """
MIRROR = "<label>V <input onkeyup='v.value = value'></label><input type=hidden id=v name=v>"
LATE_MIRROR = "<label>V <input oninput='setTimeout(() => v.value = value, 400)'></label><input type=hidden id=v name=v>"
EDITOR = "<div contenteditable aria-label=V oninput='v.value = innerText'>old</div><input type=hidden id=v name=v>"
TEXT = "<label>V <textarea name=v>One. Two.</textarea></label>"

TAKEN = {
    "a mask that counts cents": (field(CENTS), FILL, "75", "number", "75.00"),
    "a mask that adds marks": (field(PHONE), FILL, "555-0142", "text", "(555) 0142"),
    "a field that hears only keys": (MIRROR, FILL, "Zoë", "text", "Zoë"),
    "a field that tells its form late": (LATE_MIRROR, FILL, "Bo", "text", "Bo"),
    "a field with an old value": (field("value=old"), FILL, "new", "text", "new"),
    "a number as Europe writes it": (field("type=number step=any"), FILL, "1\u202f240,50", "number", "1240.50"),
    "the browser's date field": (field("type=date"), FILL, "5 March 2027", "date", "2027-03-05"),
    "a date in the field's order": (field("placeholder=DD.MM.YYYY"), FILL, "2027-03-05", "date", "05.03.2027"),
    "a calendar": (CALENDAR, FILL, "2027-03-30", "date", "30/03/2027"),
    "a slider": (field("type=range"), FILL, "70", "number", "70"),
    "an editor": (EDITOR, FILL, "new", "text", "new"),
    "lines, where Return sends": (
        TEXT.replace("name=v", "name=v onkeydown='event.keyCode - 13 || form.submit()'"),
        FILL,
        "a\nb",
        "text",
        "a\r\nb",
    ),
    "the end of a text": (TEXT, fill("V", "{{v}}", edit="append"), " Three.", "text", "One. Two. Three."),
    "a part of a text": (TEXT, fill("V", "{{v}}", edit="swap", old="One"), "First", "text", "First. Two."),
    "a list, by its text": (choices("value=1>Red wine", "value=2>Red"), CHOOSE, "red", "choice", "2"),
    "a list, by its form value": (choices("value=10>East", "value=20>North"), FILL, "20", "text", "20"),
    "a list that a widget hides": (
        choices(">Red", ">Blue", attributes="hidden") + "<a>Red</a>",
        step("choose", "", "{{v}}", nearby="V"),
        "Blue",
        "choice",
        "Blue",
    ),
    "suggestions, recorded as typing": (SUGGESTIONS, FILL, "Leeds", "text", "Leeds"),
    "suggestions": (SUGGESTIONS, CHOOSE, "Leeds", "choice", "Leeds"),
    "a form that resets itself": (field("", "setTimeout(() => v.form.reset(), 1500)"), FILL, "Bo", "text", "Bo"),
    "a form that resets when first used": (field("onchange='onchange = null; form.reset()'"), FILL, "Bo", "text", "Bo"),
    "a field that is drawn anew": (
        field("onchange='setAttribute(`value`, value); outerHTML += ``'"),
        FILL,
        "Bo",
        "text",
        "Bo",
    ),
    "a box that is already ticked": (
        field("type=checkbox checked"),
        step("check", "V", "{{v}}"),
        "yes",
        "boolean",
        "on",
    ),
    "a styled box": (field("type=checkbox hidden"), step("check", "V", "{{v}}"), "yes", "boolean", "on"),
}


@pytest.mark.parametrize("case", TAKEN)
def test_the_app_gets_the_value(replay, site, case):
    page, entry, value, kind, sent = TAKEN[case]
    done = replay(form(page, SAVE), [entry, save()], types={"v": kind}, v=value)
    assert (done.code, [dict(parse_qsl(body)) for body in site.posts]) == (0, [{"v": sent}]), done.out


STOPPED = {
    "cut short": (field("maxlength=2"), FILL, "Bettina", "text", "did not keep the whole value"),
    "rounded on leaving": (field("onblur='value = Math.round(value)'"), FILL, "7.5", "number", "holds “8”, not “7.5”"),
    "its sign dropped": (field("""oninput="value = value.replace('-', '')" """), FILL, "-5", "number", "holds “5”"),
    "its zeros dropped": (field("onblur='value = +value'"), FILL, "007", "text", "holds “7”"),
    "a mark dropped": (
        field("""oninput="value = value.replace(/\\W/, '')" """),
        FILL,
        "O'Neil",
        "text",
        "holds “ONeil”",
    ),
    "always emptied": (field("onblur='value = ``'"), FILL, "Bo", "text", "is empty again"),
    "emptied as it is sent": (
        field("", "v.form.onsubmit = () => { v.value = '' }"),
        FILL,
        "Bo",
        "text",
        "about to send",
    ),
    "beyond a slider's end": (field("type=range"), FILL, "170", "number", "holds “100”"),
    "a date that reads two ways": (field("type=date"), FILL, "03/04/2027", "date", "YYYY-MM-DD"),
    "a number that reads two ways": (field("type=number"), FILL, "1,240", "number", "may be 1240 or 1.240"),
    "lines in a field for one": (field(), FILL, "a\nb", "text", "several lines"),
    "no such option": (choices(">Red", ">Blue"), CHOOSE, "Green", "choice", "the list offers: Red, Blue"),
    "a text and a value that clash": (
        choices("value=1>2", "value=2>3"),
        fill("V", "{{v}}", selectors=["select"]),
        "2",
        "text",
        "ambiguous",
    ),
    "a choice that is put back": (
        choices(">Red", ">Blue", attributes="onchange='selectedIndex = 0'"),
        CHOOSE,
        "Blue",
        "choice",
        "holds “Red”",
    ),
    "a part that is not there": (TEXT, fill("V", "{{v}}", edit="swap", old="Six"), "x", "text", "“Six” 0 times"),
    "another field is required": (
        field() + "<label>Team <input required></label>",
        FILL,
        "Bo",
        "text",
        "refused a value (Team",
    ),
}


@pytest.mark.parametrize("case", STOPPED)
def test_another_value_is_never_sent(replay, site, case):
    page, entry, value, kind, message = STOPPED[case]
    done = replay(form(page, SAVE), [entry, save()], "--timeout", 4, types={"v": kind}, v=value)
    assert (done.code, site.posts) == (1, [])
    assert message in done.out and "No step that changes anything was sent." in done.out


def test_a_wrong_value_also_stops_a_step_that_was_not_known_to_write(replay, site):
    done = replay(form(field("maxlength=1"), SAVE), [FILL, click("Save")], v="Bo")
    assert (done.code, site.posts) == (1, [])


def test_a_record_that_loads_slowly_is_waited_for(replay, site):
    site.pages["/record"] = lambda request: threading.Event().wait(1.5) or Reply('{"name": "Al", "v": "kept"}')
    load = "fetch('/record').then(r => r.json()).then(r => { v.value = r.v; v.form.name.value = r.name })"
    done = replay(form(NAME, field("", load), SAVE), [fill(), save()], name="Bo")
    assert (done.code, site.posts) == (0, ["name=Bo&v=kept"])


def test_a_value_that_moves_into_a_list_is_not_missed(replay, site):
    add = "<button type=button onclick='tags.append(v.value); v.value = ``'>Add</button><p id=tags></p>"
    page = field() + add + "<button onclick='post(tags.innerText)'>Save</button>" + POST
    assert (replay(page, [FILL, click("Add"), save()], v="red").code, site.posts) == (0, ["red"])


def test_keys_go_to_the_focus(replay, site):
    radios = (
        "<input type=radio name=p value=low checked><input type=radio name=p value=high><input type=checkbox name=n>"
    )
    keys = [step("press", "", key, "read" if key == "tab" else "write") for key in ("tab", "down", "tab", "space")]
    done = replay(form(NAME, radios, SAVE), [fill(), *keys, save()], name="Bo")
    assert (done.code, site.posts) == (0, ["name=Bo&p=high&n=on"])


def test_a_click_with_no_recorded_state_ticks_a_box_and_never_unticks_one(replay, site):
    steps = [step("click", selectors=["label"]), step("click", "V", selectors=["#v"]), save()]
    assert (replay(form(field("type=checkbox"), SAVE), steps).code, site.posts) == (0, ["v=on"])
    done = replay(form(field("type=checkbox checked"), SAVE), steps[1:])
    assert (done.code, site.posts, "already ticked" in done.out) == (1, ["v=on"], True)


@pytest.mark.parametrize(
    ("control", "label"),
    [("<label>Scan <input type=file name=f></label>", "Scan"),
     ("<input type=file name=f id=f hidden><button type=button onclick=f.click()>Browse</button>", "Browse")],
)  # fmt: skip
def test_a_file_is_attached(replay, site, tmp_path, control, label):
    (tmp_path / "scan.txt").write_text("its text", encoding="utf-8")
    page = form(control, SAVE).replace("<form", "<form enctype=multipart/form-data")
    steps = [step("attach", label, "{{scan}}"), save()]
    assert replay(page, steps, scan=tmp_path / "none.txt").code == 2
    assert replay(page, steps, scan=tmp_path / "scan.txt").code == 0
    assert 'filename="scan.txt"' in site.posts[0] and "its text" in site.posts[0]


def test_a_field_that_saves_itself_is_waited_for(replay, site):
    page = field("onchange='setTimeout(() => post(value), 1200)'") + POST
    assert (replay(page, [FILL], v="Bo").code, site.posts) == (0, ["Bo"])


def test_a_value_that_is_cut_as_it_is_sent_is_held_back(replay, site):
    page = form(
        "<label>V <input name=v></label>", "<button onclick='form.v.value = form.v.value.slice(0, 3)'>Save</button>"
    )
    done = replay(page, [FILL, save()], v="Bonnie")
    assert (site.posts, "cut short" in done.out) == ([], True)


def test_a_field_that_drops_the_points_of_an_address_does_not_hold_it(replay, site):
    page = form("""<label>V <input name=v oninput="value = value.replace(/\\D/g, '')"></label>""", SAVE)
    assert (replay(page, [FILL, save()], v="10.1.2.3").code, site.posts) == (1, [])


def test_a_backslash_before_ud_and_half_an_emoji_are_read_as_text(replay, site):
    page = form(NAME, SAVE) + r"<p>CORP\udo</p><script>document.title = 'Form \ud83d'</script>"
    done = replay(page, [fill(), save()], name=r"C:\udata")
    assert (done.code, site.posts) == (0, ["name=C%3A%5Cudata"])
