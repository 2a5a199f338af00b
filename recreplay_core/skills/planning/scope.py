"""The names of a plan as it grows, and the templates that recorded text becomes."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import count, takewhile

from recreplay_core.patterns import regex
from recreplay_core.privacy import CREDENTIALS, PLACEHOLDER, kind_of_label
from recreplay_core.privacy.findings import CARD, PRIVATE_KEY, TOKEN
from recreplay_core.recording.amounts import read_amount
from recreplay_core.recording.dates import read_date, read_time
from recreplay_core.recording.ids import rewrite_record_parts
from recreplay_core.skills.model import ANY_TEXT, Constant, Input, InputType, Sheet
from recreplay_core.skills.placeholders import literal, placeholder, rewrite_fixed
from recreplay_core.task.controls import verb_of
from recreplay_core.task.model import Action, Goal
from recreplay_core.text import one_line

_EXAMPLES = 3
_SHORTEST_RECALLED = 4
"""A shorter value is too likely to turn up in other text by chance."""
_WORD_OR_MARK = regex(r"(?as)\$\w+/?|[\w/]+(?:[-.:][\w/]+)*|.")
FILE_NAME = regex(r"[^\n:]{1,200}\.[A-Za-z][a-z\d]{1,4}")
SMALL_WORDS = frozenset("a an the your my our please".split())
_UNNAMED = {"choice": "category", "boolean": "ticked", "url": "address", "path": "file"}
"""What a value with no label is called, by its type."""

_TYPES: dict[InputType, Callable[[str], object]] = {
    "date": read_date,
    "time": read_time,
    "number": lambda text: re.fullmatch(r"-?(?!0\d)\d[\d., ]*", text) and read_amount(text),
    "email": regex(r"[^\s@]+@[^\s@]+|\[EMAIL_\d+\]").fullmatch,
    "url": regex(r"https?://\S+").fullmatch,
    "path": regex(r"[~.]?/\S+|[A-Z]:\\.+").fullmatch,
}
_SECRETS = {*CREDENTIALS, CARD, PRIVATE_KEY, TOKEN}
_CODE_LABEL = regex(r"(?i)\b(?:number|no|id|code|zip|postcode|phone|ref(?:erence)?|serial|account|sku)\b")
"""Fields whose digits name something, and may be letters the next time."""
_CONFIRMS = regex(r"(?i)\b(?:name|confirm)")
_NOT_A_NAME = regex(r"(?i)^(?:please )?(?:enter|type|choose|select|add) (?=\w)|[(（].*?[)）]|: .*")
"""The prompt before a field's name, and the hints after it."""
_ENGLISH_NAMES = {
    "password": "パスワード 密码 비밀번호",
    "email": "メール 邮箱 이메일",
    "date": "日付 年月日 日期 날짜",
    "time": "時刻 시각",
    "hours": "時間 工数 工时 小时 시간",
    "amount": "金額 金额 금액",
    "quantity": "数量 個数 수량",
    "price": "価格 単価 价格 가격",
    "category": "カテゴリ 区分 分類 種別 类别 분류",
    "reason": "理由 原因 사유",
    "description": "内容 説明 詳細 描述 설명 내용",
    "note": "メモ 備考 备注 메모",
    "title": "件名 タイトル 标题 제목",
    "name": "名前 氏名 姓名 名称 이름",
    "address": "住所 地址 주소",
}
"""These scripts are hard to type on a command line. Earlier names win."""


class Scope:
    def __init__(self, goal: Goal) -> None:
        self.goal = goal
        self.inputs: list[Input] = []
        self.constants: list[Constant] = []
        self.sheet: Sheet | None = None
        self.rows = ""
        """The list that the step being planned repeats for."""
        self.copies: dict[Action, str] = {}
        """By copy: the placeholder for what it took."""
        self.records = [name for one in goal.changes if not one.is_new for name in one.subjects]
        asked = (field for one in goal.changes if one.verb == "delete" for field in one.fields)
        self.confirmed = {one.value for one in asked if _CONFIRMS.search(one.label) and not verb_of(one.value)}
        """The names that were typed to confirm a deletion. An address that holds one is of that record."""
        self.listed: dict[tuple[str, str], list[tuple[set[str], str]]] = {}
        """By a loop's list and the cell that names a row: the cells and placeholder of each row with that cell."""
        self._names: set[str] = set()
        self._known: dict[str, tuple[str, str]] = {}
        """By recorded value: its placeholder, and the list outside which it has no meaning."""
        self._changeable = set(self.records)
        """Recorded values that another run will not share."""

    def claim(self, wanted: str) -> str:
        names = (f"{wanted}_{number}" if number > 1 else wanted for number in count(1))
        name = next(name for name in names if name not in self._names)
        self._names.add(name)
        return name

    def ask(
        self,
        label: str,
        values: Iterable[str],
        kind: InputType | None = None,
        name: str = "",
        *,
        required: bool = True,
        once: bool = False,
    ) -> str:
        """Adds an input, and returns its placeholder. Each row gives it, unless `once`."""
        recorded = list(dict.fromkeys(filter(None, values)))
        kind = kind or type_of(label, recorded)
        name = self.claim(input_name(name or label) or _UNNAMED.get(kind, kind))
        label = short(label or name, 120)
        item = Input(name=name, label=label, type=kind, required=required)
        item.column_of = "" if once else self.rows
        self.inputs.append(item)
        for value in recorded[:_EXAMPLES]:
            if kind != "secret" and not PLACEHOLDER.search(value):
                item.examples.append(short(value, 120))
        if recorded and kind != "boolean":
            self._changeable.update(recorded[:_EXAMPLES])
            if required:
                self._known.setdefault(recorded[0], (placeholder(name), item.column_of))
        return placeholder(name)

    def need(self, label: str, values: Sequence[str], kind: InputType | None = None, name: str = "") -> str:
        """As `ask`, unless a placeholder already stands for the value."""
        return self.known(values[0]) or self.ask(label, values, kind, name)

    def output(self, wanted: str, value: str) -> str:
        name = self.claim(wanted)
        self._known[value.strip()] = (placeholder(name), self.rows)
        self._changeable.add(value.strip())
        return name

    def constant(self, label: str, value: str) -> str:
        if PLACEHOLDER.search(value):
            return self.known(value) or self.ask(label, [value], once=True)
        if all(item.value != value for item in self.constants):
            self.constants.append(Constant(name=self.claim(input_name(label)), value=value))
        return next(placeholder(item.name) for item in self.constants if item.value == value)

    def known(self, value: str) -> str:
        found, rows = self._known.get(value, ("", ""))
        return found if rows in ("", self.rows) else ""

    def fixed(self, text: str) -> str:
        """A template for text that is the same on every run, but for what was masked in it."""
        return self._unmasked(literal(text))

    def recall(self, text: str) -> str:
        """As `fixed`, and values met earlier become their placeholders."""
        values = [one for one in self._known if len(one) >= _SHORTEST_RECALLED and self.known(one)]
        return self._unmasked(_rewrite_values(literal(text), values, self.known))

    def generalise(self, text: str) -> str:
        """As `recall`, and each date or id becomes an input."""

        def ask(kind: str, part: str) -> str:
            if kind == "version" and self.known(part[1:]):
                return part[0] + self.known(part[1:])
            return self.need(f"The {kind} in “{text}”", [part], "date" if kind == "date" else "text", kind)

        return rewrite_fixed(self.recall(text), lambda piece: rewrite_record_parts(piece, ask))

    def varying(self, texts: Sequence[str], ask: Callable[[list[str]], str]) -> str:
        """The words that start and end every round's text stay, and the rest is asked for."""
        split = [_WORD_OR_MARK.findall(text) for text in texts]
        head = _shared_start([words[:-1] for words in split])
        tail = _shared_start([words[:head:-1] for words in split])
        asked = ask(["".join(words[head : len(words) - tail]) for words in split])
        start, end = split[0][:head], split[0][len(split[0]) - tail :]
        return self.fixed("".join(start)) + asked + self.fixed("".join(end))

    def steady_part(self, text: str) -> str:
        """What every run should show. The rest is ANY_TEXT, since an app may reword a value."""

        def without_numbers(piece: str) -> str:
            piece = rewrite_record_parts(piece, lambda kind, part: ANY_TEXT)
            return re.sub(r"\d+(?:[.,]\d+)*", ANY_TEXT, piece)

        template = literal(PLACEHOLDER.sub(ANY_TEXT, text))
        template = _rewrite_values(template, self._changeable, lambda value: ANY_TEXT)
        return rewrite_fixed(template, without_numbers)

    def _unmasked(self, template: str) -> str:
        def ask(found: re.Match[str]) -> str:
            return self.need(found[1].replace("_", " ").capitalize(), [found[0]])

        return rewrite_fixed(template, lambda piece: PLACEHOLDER.sub(ask, piece))


def _shared_start(rows: list[list[str]]) -> int:
    return len(list(takewhile(lambda column: len(set(column)) == 1, zip(*rows, strict=False))))


def _rewrite_values(template: str, values: Iterable[str], rewrite: Callable[[str], str]) -> str:
    """Whole words only, and the longest value first."""
    present = sorted((one for one in values if one and one in template), key=len, reverse=True)
    if not present:
        return template
    pattern = re.compile(rf"(?<![A-Za-z\d])(?:{'|'.join(map(re.escape, present))})(?![A-Za-z\d])")
    return rewrite_fixed(template, lambda piece: pattern.sub(lambda at: rewrite(at[0]), piece))


def type_of(label: str, values: Sequence[str]) -> InputType:
    masks = [found[1] for value in values if (found := PLACEHOLDER.fullmatch(value))]
    if _SECRETS.intersection(masks) or kind_of_label(label) in CREDENTIALS:
        return "secret"
    for kind, fits in _TYPES.items():
        if values and all(map(fits, values)):
            return "text" if kind == "number" and _CODE_LABEL.search(label) else kind
    return "text"


def input_name(label: str) -> str:
    """Up to four of its words. Empty if it has none."""
    label = _NOT_A_NAME.sub(" ", PLACEHOLDER.sub(" ", label[:200])).strip() or label
    for name, words in _ENGLISH_NAMES.items():
        if any(word in label for word in words.split()):
            return name
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", unicodedata.normalize("NFKC", label))
    found = dict.fromkeys(re.findall(r"[^\W_]+", spaced.lower()))
    return "_".join([word for word in found if word not in SMALL_WORDS][:4] or found)[:40]


def short(text: str, limit: int = 80) -> str:
    """Recorded text for a reader: one line, with no mark of masking."""
    return one_line(PLACEHOLDER.sub("…", text), limit)
