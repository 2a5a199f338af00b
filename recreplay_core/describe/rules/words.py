"""Every word list that the rules use. Each describes how interfaces and people speak, never one site."""

import re


def _names(text: str) -> list[frozenset[str]]:
    return [frozenset(name.split()) for name in text.split(",")]


def _phrases(text: str) -> frozenset[str]:
    return frozenset(" ".join(phrase.split()) for phrase in text.split(","))


def pattern(text: str) -> re.Pattern[str]:
    """Matches any of the comma-separated patterns as whole words. Unspaced scripts match anywhere."""
    parts = sorted(_phrases(text), key=lambda part: (-len(part), part))
    spaced = "|".join(part for part in parts if part[0] < "\u0e00")
    return re.compile("|".join([rf"\b(?:{spaced})\b", *(part for part in parts if part[0] >= "\u0e00")]), re.I)


# Windows

APPS = {
    "recorder": _names(
        "skill recorder, recreplay, record replay, recordreplay, open record, profy, screencaptureui, screen recorder,"
        "obs, computer use, cuadriver"
    ),
    "agent": _names("codex, claude, chatgpt, copilot"),
    "permission": _names(
        "usernotificationcenter, securityagent, coreservicesuiagent, universalaccessauthwarn, consent, polkit,"
        "user account control, notificationcenter, notification center, coreautha, loginwindow"
    ),
    "overlay": _names("overlay, dock, window server, windowmanager, spotlight, control center, task switching"),
    "browser": _names("chrome, chromium, safari, firefox, edge, msedge, arc, brave, opera, vivaldi"),
    "terminal": _names("terminal, iterm, iterm2, warp, ghostty, alacritty, kitty, powershell, pwsh, konsole, xterm"),
    "spreadsheet": _names("excel, numbers, sheets, calc, airtable"),
    "presentation": _names("keynote, powerpoint, slides, impress"),
    "notes": _names("notes, obsidian, notion, onenote, evernote, bear, logseq"),
    "document": _names("word, winword, pages, textedit, docs, writer, notepad, gedit"),
    "editor": _names("code, sublime, xcode, intellij, pycharm, cursor, vim, emacs, zed"),
    "viewer": _names("preview, vorschau, aperçu, プレビュー, acrobat, evince, photos, quicktime, skim"),
    "files": _names("finder, explorer, nautilus, dolphin"),
    "mail": _names("mail, outlook, gmail, thunderbird"),
    "chat": _names("slack, teams, messages, discord, whatsapp, telegram, signal"),
    "leisure": _names("music, spotify, podcasts, netflix, steam, tv, weather, news"),
}
WRITTEN_IN = ("spreadsheet", "presentation", "notes", "document", "editor")
FILE_KINDS = {
    **dict.fromkeys("xlsx xls csv tsv ods numbers".split(), "spreadsheet"),
    **dict.fromkeys("docx doc odt rtf txt pages".split(), "document"),
    **dict.fromkeys("pptx key odp".split(), "presentation"),
    **dict.fromkeys("pdf png jpg jpeg heic gif".split(), "viewer"),
}
QUERY_PARAMETERS = "q query search_query search keywords keyword term text wd k".split()
PERMISSION_TITLE = pattern("would like to (?:access|control|record|use|send), wants to (?:access|make changes)")
WAITING_TITLE = pattern(r"redirect\w*, loading, please wait, signing you in, just a moment, new tab, untitled")
FORM_PAGE = pattern(
    r"new, add, create, edit, compose, import, form, draft, submit, reply, entry, upload, translate, neu\w*,"
    r"nouve\w+, nuev[oa], 新規, 作成, 編集, 入力"
)

# Controls

COMMITS = {
    "save": "speichern, enregistrer, guardar, salvar, salva, opslaan, сохранить, 保存, 저장",
    "submit": "absenden, einreichen, soumettre, valider, 申請, 提出, 提交, 제출",
    "send": "senden, envoyer, enviar, invia, verzenden, отправить, 送信, 发送, 보내기",
    "create": "erstellen, anlegen, créer, crear, criar, crea, создать, 作成, 登録, 创建, 등록",
    "delete": "löschen, supprimer, eliminar, borrar, excluir, elimina, удалить, 削除, 删除, 삭제",
    "approve": "genehmigen, freigeben, approuver, aprobar, aprovar, 承認, 批准, 승인",
    "confirm": "bestätigen, confirmer, confirmar, conferma, подтвердить, 確定, 确认, 확인",
    "pay": "bezahlen, payer, pagar, paga, 支払, 支付, 결제",
    "add": "hinzufügen, ajouter, añadir, agregar, adicionar, aggiungi, 追加, 添加, 추가",
    "update": "aktualisieren, actualizar, 更新",
    "book": "buchen, réserver, reservar, prenota, 予約, 预订",
    "order": "bestellen, commander, 注文",
    "download": "herunterladen, télécharger, descargar, ダウンロード, 下载",
    "export": "exportieren, exporter, exportar, エクスポート, 导出",
    "escalate": "eskalieren, escalar",
    **dict.fromkeys(
        "accept activate archive assign buy cancel charge close commit complete deactivate decline deploy disable"
        " enable file finish forward generate import install invite issue mark merge move place post print publish"
        " purchase record refund register reject release remove rename reply request rerun reserve resolve restart"
        " restore retry revoke run schedule share sign solve start subscribe sync transfer unsubscribe upload".split(),
        "",
    ),
}
"""Verbs on controls that change something, each with its words in other languages."""
COMMIT_PATTERNS = {verb: pattern(others) for verb, others in COMMITS.items() if others}
OPENERS = frozenset("add book create export import invite order refund reply request reserve schedule start".split())
"""Commits that may only open the form that does the work."""
NOT_COMMITS = pattern(
    "sign in, sign on, sign out, filters?, search, history, status, reviews?, details, dates?, menu, notes,"
    "(?:add|create|submit|send) another, add (?:guests|dates),"
    "start over, close (?:dialog|modal|window|banner|popup), price range"
)
WEAK_COMMIT = pattern("ok, okay, done, apply, go, set")
TO_LIST = re.compile(
    r"\b(?:add|save)\b(.*?)\bto (?:my |your |the |a )?(?:shopping )?(cart|bag|basket|\w*\s?list|favou?rites)", re.I
)
CANCEL = _phrases(
    "cancel, discard, discard changes, don't save, don’t save, never mind, abbrechen, verwerfen, annuler, cancelar,"
    "annulla, отмена, キャンセル, 取消, 취소"
)
BACK = _phrases("back, go back, zurück, retour, atrás, 戻る, 返回")
SIGN_IN = pattern(
    "sign in, sign on, log in, login, log on, verify, anmelden, se connecter, connexion, iniciar sesión, entrar,"
    "ログイン, サインイン, 登录, 로그인"
)
SEARCH = pattern(r"search\w*, find, filter, look up, keywords?, suchen?, recherche\w*, buscar, 検索, 搜索, 검색")
NEW = pattern("new, add, create, neue?[rsn]?, nouve(?:au|lle?), nuev[oa], 新規")
FORM_VERBS = frozenset("add book create edit export import log make record register request schedule write".split())
NAME_FIELD = pattern(
    "name, title, subject, summary, vendor, supplier, customer, account, employee, client, company, payee,"
    "recipient, id, empfänger, kunde, titel, nom, titre, nombre, cliente, 氏名, 名前, 件名"
)
NEW_RECORD = re.compile(r"(?:New|Add|Create) ([A-Za-z]+(?: [A-Za-z]+)?)\b")
ADDRESS_BAR = pattern("address and search bar, address bar, smart search field, (?:search|enter) .*address")

# Commands

TIDYING_COMMANDS = frozenset("clear cls exit history reset logout".split())
LOOKING_COMMANDS = frozenset("cd ls ll dir pwd pushd popd".split())
COMMAND_PREFIXES = frozenset("sudo time env npx uvx bash sh zsh python python3 node pwsh powershell".split())
READING_WORDS = frozenset(
    "cat check current describe df diff dig du echo find get grep head help info inspect jq less lint list log logs"
    " ping ps pytest query rg search select show stat status tail test tests top tree view wc which whoami"
    " verify validate curl wget open man jest vitest mypy".split()
)
TOOLS = {"az": "Azure", "gcloud": "Google Cloud", "aws": "AWS", "kubectl": "Kubernetes", "gh": "GitHub"}
COMMAND_GOALS = {
    "Restart {}": "restart",
    "Deploy {}": "deploy deployed",
    "Publish {}": "publish published release released",
    "Migrate {}": "migrate migrated migration migrations",
    "Revert a change in {}": "revert rollback",
    "Restore {}": "restore restored",
    "Back up {}": "backup pg_dump mysqldump",
    "Free disk space in {}": "prune cleanup",
    "Upgrade {}": "upgrade",
    "Export data from {}": "export",
    "Import data into {}": "import",
    "Sync {}": "sync rsync",
    "Open a pull request for {}": "pr",
    "Push changes to {}": "push",
    "Commit changes to {}": "commit",
    "Build {}": "build compile",
    "Run the tests of {}": "test tests pytest jest vitest",
    "Verify {}": "verify validate check health",
    "Set up {}": "install setup init clone",
    "Investigate {}": "grep search logs tail",
}
"""What a command is for, by a word in it. Earlier goals are what later ones lead up to."""
DEPLOYS = pattern(r"(?:az|gcloud|pulumi|railway|fly|azd)(?: \w+)? up, (?:kubectl|terraform) apply, helm upgrade")
FAILURE = pattern(r"error\w*, fail\w*, fatal, denied, refused, expired, exception, not found, cannot, must")
RESULT = pattern(
    r"total, pass\w*, success\w*, deployed, created, wrote, saved, done, complete\w*, first bad, found, error, https?"
)

# Speech

VERBS = frozenset(
    "add adjust answer apply approve archive arrange ask assign attach back book build buy calculate call cancel"
    " capture carry change check choose clean clear close collect commit compare compile complete confirm convert copy"
    " correct create cut decline delete deploy document download draft edit email enter escalate export extract file"
    " fill find finish fix follow forward gather generate get give import install investigate invite issue label list"
    " log look make mark match merge migrate move note notify onboard open order organise organize paste pay pick place"
    " plan post prepare print process publish pull push put raise read reconcile record refund register reject release"
    " remove rename renew reply report request rerun research reserve reset resolve restart restore retry review revoke"
    " run save scan schedule search send set share ship sign solve sort start submit summarise summarize sync tag take"
    " tell test track transfer translate triage turn update upgrade upload verify write".split()
).union(COMMITS)
IRREGULAR_PAST = {
    "build": "built", "buy": "bought", "choose": "chose", "cut": "cut", "find": "found", "get": "got", "give": "gave",
    "make": "made", "pay": "paid", "put": "put", "read": "read", "rerun": "reran", "reset": "reset", "run": "ran",
    "send": "sent", "set": "set", "take": "took", "tell": "told", "write": "wrote",
}  # fmt: skip
DOUBLING = frozenset("cancel commit cut get log plan put rerun reset run scan set ship submit tag transfer".split())
FILLER = re.compile(
    r"^(?:(?:ok(?:ay)?|so|um+|uh+|well|right|alright|now|today|first|here|and|hi|hello)\b[\s,.]*)+", re.I
)
ANNOUNCEMENT = re.compile(
    r"^(?:(?:i|we)(?:['’](?:ll|d|m|re)| am| are| will)?(?: (?:just|now|first))?"
    r"(?: (?:going to|gonna|about to|want to|need to|have to|like to|trying to))?"
    r"|let['’]s|let me|(?:the|my|our) (?:goal|task|job|aim)(?: here| today)? is(?: to)?|goal:|task:|todo:) "
    r"|^.{0,40}?\bhow (?:i|we|you|to) ",
    re.IGNORECASE,
)
SIGN_OFF = pattern("that['’]s (?:it|all), all done, we['’]re done, thank(?:s| you), 以上です")
REASON = pattern(
    "because, since, so that, otherwise, unless, always, never, only, skip, ignore, if, weil, parce que, porque,"
    "ので, ため, から、, 因为"
)
ENGLISH = pattern("the, is, to, and, of, this, that, it, we, you, for, with")
COMMON = frozenset(
    "about and are but can com edit edited example for from has have home html http https index inbox into its main new"
    " not org our page that the their this untitled was were what when where will with www you your app best how"
    " und der die das les des pour los las del".split()
)
UNCOUNTED = frozenset("access data feedback help information leave mail money payroll support time".split())
NUMBERS = "no one two three four five six seven eight nine ten".split()
