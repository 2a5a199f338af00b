"""What each form held when it was sent: until then, the last value in each field wins."""

from recreplay_core.recording.edits import change_between
from recreplay_core.recording.labels import label_of
from recreplay_core.recording.selectors import Syntax
from recreplay_core.task.model import FIELDS, PRESSES, Action, Omission, Omitted, Verb
from recreplay_core.task.purposes import is_secret, mark_filter, mark_purpose, purpose_of_field

_LONG_TEXT = 80
Form = dict[object, Action]


def settle_forms(actions: list[Action], omitted: Omitted) -> list[Action]:
    form: Form = {}
    lost: set[Action] = set()
    for action in actions:
        if action.verb in FIELDS:
            emptied = _ticks_lost(form, action) if Omission.ABANDONED in omitted else []
            for reason, field in emptied + _fill(form, action):
                omitted.add(reason, field)
                lost.add(field)
        elif action.verb in PRESSES:
            # A click on a nameless part of the page only moves within a form.
            if action.label or action.arrival or action.role == "AXButton" or action.verb is not Verb.CLICK:
                fields = [field for field in form.values() if field.spot.site == action.spot.site]
                _take_final_values(fields, action)
                mark_purpose(action, fields)
                form = {}
        elif action.verb is Verb.RUN:
            form = {}
        elif form:
            mark_filter(next(reversed(form.values())), action)
    return [action for action in actions if action not in lost] if lost else actions


def control_key(field: Action) -> tuple[object, ...]:
    """Equal for actions on one field. The radio buttons of a group are one field."""
    target, page = field.target, field.spot.url or field.spot
    if target is None:
        return page, field.label
    if field.checked is not None and field.verb is Verb.PICK and (target.name or target.group):
        return page, target.name or target.group
    # Playwright makes each locator unique, so two of them tell apart fields of one label.
    selector = target.selectors[0] if target.selectors else ""
    locator = selector if selector and (selector.startswith(Syntax.PLAYWRIGHT) or not field.label) else ""
    row = target.row.partition("\t")[0]
    return page, field.label, target.identifier, target.name, target.cell, target.group, row, locator


def _ticks_lost(form: Form, field: Action) -> list[tuple[Omission, Action]]:
    """What has to be ticked or chosen again, after a declined confirmation, shows that the list was loaded afresh."""
    earlier = form.get(control_key(field))
    if earlier is None or (earlier.value, earlier.checked) != (field.value, field.checked):
        return []
    keys = [key for key, box in form.items() if box.is_inferred and box.verb is Verb.TOGGLE]
    return [(Omission.ABANDONED, form.pop(key)) for key in keys]


def _fill(form: Form, field: Action) -> list[tuple[Omission, Action]]:
    """Puts the field in the form. Returns what then no longer counts."""
    key, lost = control_key(field), []
    field.purpose = purpose_of_field(field)
    if (earlier := form.pop(key, None)) and not _replaces(field, earlier):
        form[earlier] = earlier
    elif earlier and field.verb is Verb.TOGGLE and (field.checked is None or field.checked != earlier.checked):
        return [(Omission.UNDONE, earlier), (Omission.UNDONE, field)]
    elif earlier:
        field.before, lost = earlier.before, [(Omission.REPLACED, earlier)]
        if earlier.value in field.value and field.verb is not Verb.PICK:
            field.absorb(earlier)
            field.source, earlier.events = field.source or earlier.source, []
    # One event that leaves a field empty cleared it. With several, typing was taken back.
    was = field.before if field.before is not None or len(field.events) == 1 else ""
    # Two masked values may look alike and yet differ.
    if field.value == was and field.verb is Verb.ENTER and not field.value.startswith("["):
        return [*lost, (Omission.UNDONE, field)]
    if was and field.verb is Verb.ENTER and ("\n" in was or len(was) > _LONG_TEXT or field.role == "AXTextArea"):
        change = change_between(was, field.value)
        field.change = change if change.head.strip() or change.tail.strip() else None
    form[key] = field
    return lost


def _replaces(later: Action, earlier: Action) -> bool:
    if later.verb is Verb.ATTACH or (later.verb is Verb.ENTER and later.is_unseen):
        return False
    if later.before == "" and earlier.value and later.verb is Verb.ENTER and later.spot.is_web:
        # It was empty, so it is the same field of another row.
        return False
    is_named = later.label or (later.target and (later.target.identifier or later.target.name))
    continues = later.before == earlier.value or later.value.startswith(earlier.value)
    return bool(is_named) or (continues and later.verb is Verb.ENTER)


def _take_final_values(fields: list[Action], press: Action) -> None:
    """The form that was sent outranks the keys: a field may complete or reformat what was typed."""
    for field in fields if press.form else ():
        name = field.label, field.target and field.target.identifier
        sent = [one.value for one in press.form if (label_of(one), one.identifier) == name]
        if len(sent) == 1 and sent[0] and field.value and not is_secret(field):
            field.value = sent[0]
