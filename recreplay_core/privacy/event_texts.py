"""Every text that a recording holds: listing them, and replacing them."""

from collections.abc import Callable, Iterator
from itertools import chain
from operator import attrgetter

from msgspec.structs import astuple, replace

from recreplay_core.recording import KNOWN_KINDS, Element, Event, Place, Recording, Terminal, Tree

Change = Callable[[str], str]

_ELEMENT_TEXTS = tuple(name for name in Element.__struct_fields__ if name != "selectors")
_element_texts = attrgetter(*_ELEMENT_TEXTS)


def own_texts(recording: Recording) -> tuple[str, ...]:
    """Those that belong to no event."""
    return recording.id, recording.hint, recording.end_reason, *recording.warnings


def replace_own_texts(recording: Recording, new: Change) -> None:
    recording.id, recording.hint, recording.end_reason, *recording.warnings = map(new, own_texts(recording))


def texts_of_event(event: Event) -> tuple[str, ...]:
    """Some may be empty."""
    texts: tuple[str, ...] = (event.app, event.window, event.url, event.text)
    if event.bundle or event.key:
        texts += (event.bundle, event.key)
    if target := event.target:
        texts += _texts_of_element(target)
    if terminal := event.terminal:
        texts += (terminal.cwd, terminal.output)
    has_more = event.modifiers or event.tree or event.items or event.form or event.before or event.files
    if has_more or event.pane or event.destination or event.frame or event.kind not in KNOWN_KINDS:
        texts += tuple(filter(None, _rare_texts(event)))
    return texts


def _texts_of_element(element: Element) -> tuple[str, ...]:
    texts = tuple(filter(None, astuple(element)))
    # Its last field is the selectors.
    return texts[:-1] + element.selectors if element.selectors else texts


def labels_of_event(event: Event) -> tuple[str, ...]:
    """The texts that name something, as against those that someone entered or an app put out."""
    if target := event.target:
        return (
            event.app,
            event.window,
            target.title,
            target.description,
            target.placeholder,
            target.group,
            target.column,
        )
    return event.app, event.window


def replace_in_event(event: Event, new: Change) -> None:
    def new_element(element: Element) -> Element:
        texts = {name: new(text) for name, text in zip(_ELEMENT_TEXTS, _element_texts(element), strict=True) if text}
        return replace(element, selectors=tuple(map(new, element.selectors)), **texts)

    if event.frame and (new(event.text), new(event.frame)) != (event.text, event.frame):
        # The image still shows what its text no longer may.
        event.frame = ""
    event.app, event.window, event.url, event.text = new(event.app), new(event.window), new(event.url), new(event.text)
    event.bundle, event.key = new(event.bundle), new(event.key)
    event.kind = event.kind if event.kind in KNOWN_KINDS else new(event.kind)
    event.modifiers = tuple(map(new, event.modifiers))
    event.files = tuple(map(new, event.files))
    event.before = event.before and new(event.before)
    replace_elements(event, new_element)
    if pane := event.pane:
        event.pane = replace(pane, frame_selectors=tuple(map(new, pane.frame_selectors)), frame_url=new(pane.frame_url))
    if end := event.destination:
        event.destination = Place(new(end.app), new(end.window), new(end.url), end.target)
    if terminal := event.terminal:
        event.terminal = Terminal(new(terminal.cwd), terminal.exit_code, new(terminal.output))
    if tree := event.tree:
        event.tree = Tree(new(tree.mode), new(tree.text))


def elements_of(event: Event) -> Iterator[Element]:
    dropped_on = event.destination.target if event.destination else None
    return filter(None, (event.target, *event.items, *event.form, dropped_on))


def replace_elements(event: Event, new: Callable[[Element], Element]) -> None:
    event.target = event.target and new(event.target)
    event.items, event.form = tuple(map(new, event.items)), tuple(map(new, event.form))
    if (end := event.destination) and end.target:
        event.destination = replace(end, target=new(end.target))


def _rare_texts(event: Event) -> Iterator[str]:
    yield from (event.kind, event.frame, event.before or "", *event.modifiers, *event.files)
    others = (element for element in elements_of(event) if element is not event.target)
    yield from chain.from_iterable(map(_texts_of_element, others))
    if event.tree:
        yield from (event.tree.mode, event.tree.text)
    if event.pane:
        yield from (event.pane.frame_url, *event.pane.frame_selectors)
    if end := event.destination:
        yield from (end.app, end.window, end.url)
