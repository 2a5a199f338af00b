"""The planner's word lists. Each describes how interfaces and people speak, never one site."""

import re

from recreplay_core.patterns import regex

FIELD_NAMES = {
    "password": "passwort, kennwort, mot de passe, contraseña, senha, パスワード, 密码, 비밀번호",
    "email": "e-mail, courriel, correo, メール, 邮箱, 이메일",
    "date": "datum, fecha, 日付, 年月日, 日期, 날짜",
    "time": "uhrzeit, heure, hora, 時刻, 시각",
    "hours": "stunden, heures, horas, 時間, 工数, 工时, 小时, 시간",
    "amount": "betrag, montant, importe, valor, 金額, 金额, 금액",
    "quantity": "menge, anzahl, quantité, cantidad, quantidade, 数量, 個数, 수량",
    "price": "preis, prix, precio, preço, 価格, 単価, 价格, 가격",
    "category": "kategorie, catégorie, categoría, categoria, カテゴリ, 区分, 分類, 種別, 类别, 분류",
    "reason": "grund, motif, motivo, 理由, 原因, 사유",
    "description": "beschreibung, descripción, descrição, 内容, 説明, 詳細, 描述, 설명, 내용",
    "note": "notiz, bemerkung, remarque, nota, メモ, 備考, 备注, 메모",
    "title": "titel, betreff, titre, objet, título, asunto, 件名, タイトル, 标题, 제목",
    "name": "nom, nombre, nome, 名前, 氏名, 姓名, 名称, 이름",
    "address": "adresse, dirección, endereço, 住所, 地址, 주소",
}
"""English names for common fields, so that an input is easy to give on a command line. Earlier ones win."""
UNNAMED = {"choice": "category", "boolean": "ticked", "text": "text", "url": "address", "path": "file"}
"""What a value with no label is called, by its type. A fixed list of choices sorts an entry into categories."""
SMALL_WORDS = frozenset("a an the your my our please".split())
PROMPTING = regex(r"^(?:please )?(?:enter|type|choose|select|add) (?=\w)", re.IGNORECASE)
"""How a placeholder starts that stands in for a label."""
SECRET_LABEL = regex(r"password|passcode|passphrase|\bpin\b|secret|token|api.key|(?:verification|one.time) code", re.I)
COUNTING_LABEL = regex(r"\b(?:number|no|id|code|zip|postcode|phone|reference|ref|serial|account|sku)\b", re.I)
"""Fields whose digits name something, and may be letters the next time."""

ALWAYS_TICKED = regex(r"\b(?:select all|i (?:agree|accept|confirm|understand)|terms)\b", re.IGNORECASE)
ALWAYS = regex(r"\b(?:always|never|every time|immer|toujours|siempre)\b|必ず|常に", re.IGNORECASE)
OBLIGATION = regex(
    r"\b(?:must|should|ha(?:s|ve) to be|do not|don['’]t|make sure|be careful|except|whenever|until|policy"
    r"|at (?:most|least)|no more than|leave out|exclude|that['’]s why|muss|doit|debe)\b|必ず|必要|場合",
    re.IGNORECASE,
)
GENERIC_LINK = regex(r"(?:view|show|open|edit|details|more|next|previous|back|continue)\b", re.IGNORECASE)
"""How a link starts that is the same for every record."""

NOT_COLLECTIONS = frozenset("settings preferences options tools docs apps admin s us status analytics reports".split())
NOT_RECORDS = frozenset(
    "new add create edit import export search list all index home overview dashboard pending open closed draft inbox"
    " compose upload archive login view form".split()
)

SWITCHES = frozenset(
    "all force yes quiet verbose recursive dry-run global local hard soft amend cached staged detach rm watch json"
    " oneline follow tags prune upgrade save save-dev set-upstream rebase delete build wait recurse".split()
)
"""Long options that take no value, so the word after one is not its value."""
SHORT_OPTIONS = {"m": "message", "b": "branch", "o": "output", "u": "user"}
"""By its last letter, a short option that names a value. Only -b is trusted before one that has no quotes."""
SHELL_BUILTINS = frozenset("cd export set source . echo printf test pushd popd pwd unset".split())
