"""The planner's word lists. Each describes how interfaces and people speak, never one site."""

import re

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
FIELD_NAME_PATTERNS = {
    name: re.compile("|".join(rf"\b{word}\b" if word[0] < "\u0e00" else word for word in others.split(", ")), re.I)
    for name, others in FIELD_NAMES.items()
}
UNNAMED = {"choice": "category", "boolean": "ticked", "text": "text", "url": "address", "path": "file"}
"""What a value with no label is called, by its type. A fixed list of choices sorts an entry into categories."""
SMALL_WORDS = frozenset("a an the your my our please".split())
PROMPTING = re.compile(r"^(?:please )?(?:enter|type|choose|select|add) (?=\w)", re.IGNORECASE)
"""How a placeholder starts that stands in for a label."""
SECRET_LABEL = re.compile(
    r"password|passcode|passphrase|\bpin\b|secret|token|api.key|(?:verification|one.time) code", re.I
)
SECRET_MASK = re.compile(r"PASS|SECRET|TOKEN|KEY|OTP|CODE|PIN|CARD|CVV|CVC|CREDENTIAL")
COUNTING_LABEL = re.compile(r"\b(?:number|no|id|code|zip|postcode|phone|reference|ref|serial|account|sku)\b", re.I)
"""Fields whose digits name something, and may be letters the next time."""

ROLES = {
    "AXButton": "button", "AXMenuButton": "button", "AXDisclosureTriangle": "button", "AXLink": "link",
    "AXTextField": "textbox", "AXTextArea": "textbox", "AXSecureTextField": "textbox", "AXDateField": "textbox",
    "AXTimeField": "textbox", "AXSearchField": "searchbox", "AXIncrementor": "spinbutton", "AXComboBox": "combobox",
    "AXPopUpButton": "combobox", "AXMenu": "combobox", "AXList": "listbox", "AXCheckBox": "checkbox",
    "AXRadioButton": "radio", "AXMenuItem": "menuitem", "AXMenuBarItem": "menuitem", "AXRow": "row", "AXCell": "cell",
    "AXImage": "img", "AXHeading": "heading", "AXStaticText": "text", "AXSlider": "slider", "AXTab": "tab",
    "AXTabButton": "tab", "AXToggleButton": "button", "AXSwitch": "switch",
}  # fmt: skip
"""ARIA roles, by accessibility role or subrole."""

ONLY_LEADS_ON = re.compile(
    r"\b(?:next|continue|back|previous|preview|review|show|view|open|weiter|suivant|continuer|siguiente|continuar)\b"
    r"|次へ|下一步|다음",
    re.IGNORECASE,
)
RENAME = re.compile(r"rename|umbenennen|renommer|renombrar|cambiar nombre|名前を変更|重命名", re.IGNORECASE)
ALWAYS_TICKED = re.compile(r"\b(?:select all|i (?:agree|accept|confirm|understand)|terms)\b", re.IGNORECASE)
ALWAYS = re.compile(r"\b(?:always|never|every time|immer|toujours|siempre)\b|必ず|常に", re.IGNORECASE)
OBLIGATION = re.compile(
    r"\b(?:must|should|ha(?:s|ve) to be|do not|don['’]t|make sure|be careful|except|whenever|until|policy"
    r"|at (?:most|least)|no more than|leave out|exclude|that['’]s why|muss|doit|debe)\b|必ず|必要|場合",
    re.IGNORECASE,
)

_MONTH = (
    r"(?:January|February|March|April|May(?= \d)|June|July|August|September|October|November|December"
    r"|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)(?= \d))"
)
DATE = (
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d|\d\d?/\d\d?(?:/\d\d)?|(?:19|20)\d\d-\d\d?"
    r"|(?:\d{4}年)?\d\d?月\d\d?日|\d{4}年\d\d?月"
    rf"|(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day,? )?(?:\d\d? )?{_MONTH}(?: \d\d?(?!\d),?)?(?: \d{{4}})?)"
    r"(?:\s?[(（]\w{1,3}[)）])?"
)
RECORD_PARTS = {
    "date": DATE,
    "version": r"v?\d+\.\d+\.\d+|v\d+\.\d+",
    "commit": r"(?=[a-f]{0,39}\d)(?=\d{0,39}[a-f])[\da-f]{7,40}",
    "id": r"(?:[A-Za-z]{1,8}[-_]?){0,2}\d{3,}(?:[-_][A-Za-z\d]{1,12}){0,4}[A-Z]{0,3}|[A-Z]{1,8}-\d+",
}
"""Parts of a label, address or command that name one record, and so will differ on the next run."""
NOT_COLLECTIONS = frozenset("settings preferences options tools docs apps admin s us status analytics reports".split())
NOT_RECORDS = frozenset(
    "new add create edit import export search list all index home overview dashboard pending open closed draft inbox"
    " compose upload archive login view form".split()
)
IRREGULAR_SINGULAR = {"people": "person", "staff": "person"}

SWITCHES = frozenset(
    "all force yes quiet verbose recursive dry-run global local hard soft amend cached staged detach rm watch json"
    " oneline follow tags prune upgrade save save-dev set-upstream rebase delete build wait recurse".split()
)
"""Long options that take no value, so the word after one is not its value."""
SHORT_OPTIONS = {"-m": "message", "-b": "branch", "-o": "output", "-u": "user"}
"""Short options whose value is plain only if it is quoted, or the option is -b."""
SHELL_BUILTINS = frozenset("cd export set source echo pushd popd pwd".split())
