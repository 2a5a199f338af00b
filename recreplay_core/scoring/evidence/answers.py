"""What an app's message, or the person's next click, says of the act before it."""

from recreplay_core.patterns import regex
from recreplay_core.recording import Tone
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.language.phrases import NEGATIONS, phrase
from recreplay_core.scoring.language.tokens import plain

_MOST_BEFORE_AN_ANSWER = 3
_WORDS_OF_A_MESSAGE = 4
_ROOT = 5
"""How many letters a verb shares with its participle, in most languages."""
_WORD = regex(r"[^\W\d_]{4,}")
_CHANGED = regex(r"(?i)\b(?:saved|added|created|changed|modified|updated|deleted|removed|successfully)\b")
_DEMANDS = regex(r"(?i)\b(?:required|must|please|already)\b")
_WENT_WELL = frozenset({"succeeded", "save loosely", "delete"})
_LISTS = regex(r"(?i)\b(?:found|results?|match\w*|showing|selected|loading|filters?|preview)\b")
_CHANGES_NOTHING = frozenset({"sign in sign", "search sign", "copy", "download", "export", "back out"})
_NO = frozenset({"no", "non", "nein", "não", "nee", "いいえ"})


def act_before(answer: Moment, moments: list[Moment]) -> Moment | None:
    """The act that brought up a message or a question, be that in a new window."""
    before = moments[max(0, answer.position - _MOST_BEFORE_AN_ANSWER) : answer.position]
    return next((each for each in reversed(before) if each.kind != "window"), None)


def reports_a_change(message: Moment, act: Moment) -> bool:
    """Whether it says that something was saved, or repeats the button, as "Envelope voided" does for Void."""
    if _is_bad_news(message):
        return False
    senses = phrase(act.label).senses
    if _CHANGED.search(message.value):
        return senses.isdisjoint({"sign in sign", "back out"})
    is_a_command = act.role in ("AXButton", "AXMenuItem") and senses.isdisjoint({"open", *_CHANGES_NOTHING})
    return is_a_command and message.event.tone is Tone.STATUS and _echoes(message.value, act.label)


def accepts_the_form(message: Moment, act: Moment, moments: list[Moment]) -> bool:
    """Whether it is good news after a button, in any words, that is not a count of what was found."""
    is_a_command = act.role == "AXButton" and phrase(act.label).senses.isdisjoint(_CHANGES_NOTHING)
    return is_a_command and is_good_news(message, moments) and not _LISTS.search(message.value)


def is_good_news(message: Moment, moments: list[Moment]) -> bool:
    """It speaks of success, or it is a plain status after which the person did not go back to the form."""
    if message.kind != "message" or _is_bad_news(message):
        return False
    if not phrase(message.value).senses.isdisjoint(_WENT_WELL):
        return True
    following = moments[message.position + 1 : message.position + 2]
    goes_back = any(each.kind in ("focus", "typed", "chosen", "toggle") for each in following)
    return message.event.tone is Tone.STATUS and not goes_back


def _is_bad_news(message: Moment) -> bool:
    return message.is_error or _tells_bad_news(message.value)


def _tells_bad_news(text: str) -> bool:
    """Only its first sentence is its news."""
    news = phrase(text.partition(". ")[0])
    is_denied = not NEGATIONS.isdisjoint(news.tokens) or bool(_DEMANDS.search(news.text))
    return "failure" in news.senses or is_denied


def is_a_clicked_message(moment: Moment) -> bool:
    """Some recorders show a message only as the text that was clicked."""
    return moment.kind == "click" and moment.role == "AXStaticText" and moment.label.count(" ") >= _WORDS_OF_A_MESSAGE


def closes_bad_news(click: Moment) -> bool:
    """Others show it only as the dialog in which OK or Close was clicked."""
    is_a_notice = click.kind == "click" and (click.may_close_a_notice or click.label == "Close")
    return is_a_notice and _tells_bad_news(click.dialog)


def declines(click: Moment) -> bool:
    """Whether it answers a question as "No" and "No, take me back" do, be it a button or a link."""
    return click.role != "AXRadioButton" and click.label.lower().partition(", ")[0] in _NO


def _echoes(message: str, label: str) -> bool:
    """A verb of the label comes back in another form. In "Enter a name to save" it does not."""
    said = _WORD.findall(plain(message))
    verbs = _WORD.findall(plain(label))
    return any(word != verb and word.startswith(verb[: min(_ROOT, len(verb) - 1)]) for verb in verbs for word in said)
