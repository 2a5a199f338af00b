import pytest

from recreplay_core.privacy import kind_of_label
from recreplay_core.privacy.rules import MaskingRules
from recreplay_core.recording import Element, Event, Kind
from recreplay_core.recording.fields import FieldValues
from tests.privacy.planted import token
from tests.privacy.support import masked, values
from tests.support import click, copied, page, pressed, ran, recording_of, typed, window


def last_value(events):
    fields = FieldValues()
    return [value for event in events if (value := fields.after(event)) is not None][-1]


def key_by_key(label, text):
    return [typed(label, text[: count + 1], text=key) for count, key in enumerate(text)]


def keys(text, **more):
    return [Event(0, Kind.TEXT, text=key, **more) for key in text]


def test_a_value_is_masked_in_the_earlier_copy_the_title_and_the_output():
    events = masked(
        copied("marsh-Hen-52"),
        window("Notes", "marsh-Hen-52 – Edited"),
        ran("cat notes", output="old: marsh%2DHen-52\n"),
        typed("Password", "marsh-Hen-52"),
    )
    assert [events[0].text, events[1].window] == ["[PASSWORD_1]", "[PASSWORD_1] – Edited"]
    assert events[2].terminal.output == "old: [PASSWORD_1]\n"
    assert events[3].target.value == "[PASSWORD_1]"


def test_a_key_that_is_wrapped_or_cut_short_is_still_known():
    key = token("ghp_", 36)
    output = masked(copied(key), ran("env", output=f"x {key[2:20]}\n{key[20:]} y"))[1].terminal.output
    assert output == "x [TOKEN_1]\n[TOKEN_1] y"


def test_every_prefix_of_a_password_is_the_one_placeholder():
    events = masked(*key_by_key("Passwort", "heron77"), copied("the heron"))
    assert set(values(events)) == {event.text for event in events[:-1]} == {"[PASSWORD_1]"}
    assert events[-1].text == "the heron"


def test_a_mistyped_password_is_known_elsewhere():
    events = masked(
        typed("Password", "herron77"), typed("Password", "he"), typed("Password", "heron77"), copied("herron77")
    )
    assert "her" not in repr(events)


def test_dots_do_not_give_away_the_length():
    field = Element("AXTextField", "AXSecureTextField", value="•••••••")
    events = masked(Event(0, Kind.TEXT, text="heron77", target=field), copied("heron77"))
    assert (events[0].target.value, events[0].text, events[1].text) == ("[PASSWORD_1]",) * 3


def test_keys_under_secure_input_become_one_placeholder():
    events = masked(*keys("herx", secure=True), pressed("delete"), *keys("on77", secure=True))
    assert last_value(events) == "".join(event.text for event in events) == "[PASSWORD_1]"


def test_what_is_pasted_into_a_password_field_is_a_password():
    paste = pressed("command+v", target=Element("AXTextField", title="Password"))
    assert masked(copied("marigold"), paste)[0].text == "[PASSWORD_1]"


def test_an_address_typed_key_by_key_leaves_no_draft():
    events = masked(*key_by_key("Note", "ask dana@example.com today"))
    assert set(values(events)[4:20]) == {"ask [EMAIL_1]"}
    assert values(events)[-1] == "ask [EMAIL_1] today"
    assert "".join(event.text for event in events).replace("[EMAIL_1]", "") == "ask  today"


def test_an_address_that_is_erased_or_corrected_leaves_no_draft():
    states = ["dana@example.com", "dna@example.com", "dna@exam", "dna@", "dn", "", "hello"]
    events = masked(*(typed("To", state) for state in states))
    assert all(value.startswith("[EMAIL_") for value in values(events)[:5])
    assert values(events)[5:] == ["", "hello"]


def test_keys_with_no_recorded_value_are_read_together():
    events = masked(window("Terminal"), *keys("mail dana@example.con"), pressed("delete"), *keys("m"))
    assert last_value(events) == "".join(event.text for event in events) == "mail [EMAIL_1]"


def test_a_whole_value_is_found_in_a_burst_that_follows_another():
    assert last_value(masked(*keys(["Dana", "4111 1111 1111 1111"]))) == "Dana[CARD_1]"


def test_ordinary_typing_is_untouched():
    events = [page("Shop", "https://shop.example"), *key_by_key("Promo code", "SPRING25"), *keys("hello"), click("Pay")]
    assert masked(*events) == recording_of(*events).events


@pytest.mark.parametrize(("title", "expected"), [("Sign in – Acme", "[PASSWORD_1]"), ("New contact", "marigold")])
def test_an_unlabelled_field_after_the_user_name_is_a_password_on_a_sign_in_page(title, expected):
    events = masked(page(title, "https://acme.example/"), typed("Username", "dana"), typed("", "marigold"))
    assert values(events) == ["dana", expected]


def test_a_bare_code_field_is_secret_only_where_the_page_verifies():
    events = masked(
        page("Two-step check", ""), typed("Code", "4821"), page("Products", ""), click("Add"), typed("Code", "7731")
    )
    assert values(events) == ["[CODE_1]", "7731"]


def test_keys_at_a_terminal_prompt_are_a_password_and_the_screen_stays():
    screen = Element("AXTextArea", value="$ sudo ls\n[sudo] password for dana: ")
    events = masked(Event(0, Kind.TERMINAL_SCREEN, target=screen), *keys("marigold", target=screen))
    assert "".join(event.text for event in events) == "[PASSWORD_1]"
    assert events[-1].target == screen


def test_a_checkbox_about_passwords_keeps_its_value():
    box = Event(0, Kind.CLICK, target=Element("AXCheckBox", title="Show password", value="1"))
    assert masked(box)[0].target.value == "1"


def test_placeholders_already_there_keep_their_numbers():
    events = masked(
        typed("Password", "marigold"), typed("Old password", "[PASSWORD_1]"), copied("[EMAIL_3] a@example.com")
    )
    assert values(events) == ["[PASSWORD_2]", "[PASSWORD_1]"]
    assert events[2].text == "[EMAIL_3] [EMAIL_4]"


def test_a_suite_adds_patterns_and_allows_values():
    rules = MaskingRules(patterns={"patient": r"MRN (\d{6})"}, allow=["Help@example.com"])
    events = masked(copied("204817"), copied("MRN 204817 help@example.com dana@example.com"), rules=rules)
    assert [event.text for event in events] == ["[PATIENT_1]", "MRN [PATIENT_1] help@example.com [EMAIL_1]"]


@pytest.mark.parametrize("pattern", [r"^EMP\d+$", r"\AEMP\d+\z"])
def test_an_anchored_pattern_is_found_among_other_texts(pattern):
    rules = MaskingRules(patterns={"staff": pattern})
    events = masked(copied("first"), copied("EMP204817"), copied("not EMP1"), rules=rules)
    assert [event.text for event in events] == ["first", "[STAFF_1]", "not EMP1"]


@pytest.mark.parametrize("command", ["vault kv put kv/app dsn=", "chamber write app db ", "credstash put db "])
def test_a_value_given_to_a_secret_store_is_masked_among_other_commands(command):
    events = masked(ran("ls"), ran(f"{command}heron77x"), ran("date"))
    assert [event.text for event in events] == ["ls", f"{command}[SECRET_1]", "date"]


LABELS = {
    "PASSWORD": "Password *|Confirm new password|Password (8 or more characters)|pwd|txtPassword|Mot de passe|"
    "Contraseña actual|新しいパスワード|비밀번호 확인|Email password|Passphrase for key",
    "SECRET": "API key|Client secret|Secret access key|Personal access token|api_key_input",
    "CODE": "Verification code|Enter the 6-digit code|CVC|Card security code|PIN|One-time password|Digit 3|認証コード",
    "CARD": "Card number|Kartennummer",
    "PHONE": "Phone number for the verification code",
    "BIRTH_DATE": "Date of birth|DOB (mm/dd/yyyy)|Geburtsdatum|birth_date",
    "ADDRESS": "Address line 1|Street|Billing address *|Straße und Hausnummer|住所",
    "MEDICAL_ID": "MRN|Patient ID|Medical record number",
    "INSURANCE_ID": "Policy number|Insurance ID",
    None: "Email address|IP address|Address and search bar|Search or enter address|Address type|Security question|"
    "Postal code|Promo code|Code|Password hint|Token name|Name of the API key|Max tokens|Search passwords|"
    "Secret Santa budget|Pin location|Email for password reset|Spinner|Secretary|パスワードのヒント|[PASSWORD_1]|Key",
}


@pytest.mark.parametrize(("label", "kind"), [(label, kind) for kind, row in LABELS.items() for label in row.split("|")])
def test_what_a_label_asks_for(label, kind):
    assert kind_of_label(label) == kind
