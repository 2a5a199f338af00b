"""The word lists of grounding. They describe language and interfaces, never one site. `_` joins a phrase."""

from typing import NamedTuple

FUNCTION = """
    a an the of to in on for and or but with from at by as into onto over under out up off down through about after
    before between then than so that this these those it its they their them he his she her we our you your i my me
    is are was were be been being has have had do does did will would can could must should may not no if when while
    which who what where why how there here also just only again each every all both any some more most per via because
    s t"""
FOREIGN = """
    der das und mit für von zum zur auf aus eine einen ist nicht neue neuer neues weiter speichern suchen anmelden
    el los las del una por para que nuevo nueva guardar buscar enviar le les des du une avec et à pour sur dans aux au
    nouveau nouvelle enregistrer rechercher de la en il di della nuovo salva cerca um uma da dos em novo salvar het een
    voor naar nieuwe opslaan zoeken och att spara og ikke gem lagre yang untuk simpan nie zapisz ve bir kaydet"""
"""Short words that mark a language other than English."""
GENERIC = """
    app application page site website web window tab screen form field button link menu list item entry record row
    line column detail data information info value text content result file document system tool user person thing
    task step process work new old first second third last next final other same whole rest own back several few many
    open go click press select choose pick enter type fill set add put make get take give use view look see read check
    review find start begin finish complete switch return navigate create update change edit copy paste move run show
    perform something action computer
    keep help need want try http https www com org net example html google microsoft"""
"""Words that fit any task, so that sharing one with the recording proves nothing."""
EMPTY = "complete finish perform use work task thing something step process action app application computer user"
"""Generic words that do not even name a kind of task."""
DETERMINERS = "the a an all every each both it them this that these those their his her its everything some"
CLAUSE_OPENERS = "the user person agent they he she i we also then first next later afterwards just now had has have"
CLICKS = "click clicked clicking press pressed hit confirmed"
BOXES = "field box column menu list dropdown the a an its their"
LABEL_THEN_VALUE = "to of is was as with set_to に は を"
VALUE_THEN_LABEL = "in into as for under from"
NEVER_NAMES = """
    monday tuesday wednesday thursday friday saturday sunday english japanese german french spanish chinese korean
    italian portuguese dutch russian mac macos windows linux"""

IRREGULAR = {
    "sent": "send", "paid": "pay", "bought": "buy", "sold": "sell", "ran": "run", "reran": "rerun", "wrote": "write",
    "written": "write", "overwrote": "overwrite", "chose": "choose", "chosen": "choose", "took": "take", "made": "make",
    "gave": "give", "went": "go", "got": "get", "found": "find", "began": "begin", "built": "build", "saw": "see",
    "kept": "keep", "left": "leave", "told": "tell", "undid": "undo", "undone": "undo", "withdrew": "withdraw",
    "threw": "throw", "set": "set", "put": "put", "read": "read", "reset": "reset", "shut": "shut", "cut": "cut",
}  # fmt: skip
NUMBERS = {
    word: number
    for numbers, words in (
        (range(20), "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
                    "sixteen seventeen eighteen nineteen"),
        (range(20, 101, 10), "twenty thirty forty fifty sixty seventy eighty ninety hundred"),
        ((1, 2, 12), "single twice dozen"),
    )
    for number, word in zip(numbers, words.split(), strict=True)
}  # fmt: skip
SCALES = {"k": 1e3, "thousand": 1e3, "万": 1e4, "m": 1e6, "million": 1e6, "bn": 1e9, "billion": 1e9}
MEASURES = "% percent € eur euros usd dollars gbp pounds yen"
HEDGES = "about roughly around approximately nearly almost over under some ~"
DURATIONS = "s sec secs second seconds ms"
MONTHS = [
    "january jan januar janvier enero janeiro gennaio",
    "february feb februar fevrier febrero fevereiro febbraio",
    "march mar marz mars marzo marco",
    "april apr avril abril aprile",
    "may mai mayo maio maggio",
    "june jun juni juin junio junho giugno",
    "july jul juli juillet julio julho luglio",
    "august aug aout agosto",
    "september sep sept septembre septiembre setembro settembre",
    "october oct oktober okt octobre octubre outubro ottobre",
    "november nov novembre noviembre novembro",
    "december dec dezember decembre diciembre dezembro dicembre",
]


class Act(NamedTuple):
    """An action with consequences."""

    verbs: str
    """How a step claims it."""
    signs: str
    """What else in a recording supports the claim."""
    abroad: str = ""
    """The same in other languages. Without them, a foreign recording leaves the claim undecided."""


_MAIL = "mail gmail outlook inbox compose thunderbird sendmail reply send invite invitation"
ACTS = {
    "delete": Act(
        "delete remove erase wipe purge destroy trash shred prune truncate uninstall",
        "rm rmdir rmi del unlink drop clear clean cleanup discard bin revert undo cut unassign unsubscribe minus",
        "削除 消去 ゴミ箱 删除 移除 삭제 löschen entfernen papierkorb eliminar borrar quitar "
        "supprimer retirer corbeille excluir remover elimina verwijderen удалить",
    ),
    "pay": Act(
        "pay wire buy purchase donate withdraw",
        "payment checkout check_out place_order order_now transfer cart basket charge refund settle subscribe remit",
        "支払 振込 送金 購入 注文 決済 支付 付款 购买 转账 결제 구매 송금 zahlen bezahlen zahlung "
        "überweisung überweisen kaufen bestellen pagar pago comprar transferencia payer paiement acheter virement "
        "paga betalen оплатить",
    ),
    "refund": Act("refund reimburse", "credit expense repay", "返金 退款 환불 erstatten reembolso rembourser"),
    "email": Act(
        "email e-mail mail forward",
        _MAIL,
        "メール 転送 送信 邮件 发送 메일 senden weiterleiten correo enviar reenviar courriel envoyer transférer",
    ),
    "send": Act(
        "send message text reply respond invite notify",
        f"{_MAIL} email submit post share forward chat slack teams discord whatsapp telegram comment answer request "
        "push export upload transfer escalate assign publish solve order book trash print curl scp ticket",
        "送信 申請 提出 共有 返信 投稿 发送 提交 보내기 전송 제출 senden absenden abschicken enviar escalar responder "
        "envoyer confirmer soumettre invia verzenden отправить",
    ),
    "cancel": Act(
        "cancel terminate unsubscribe void",
        "discard abort stop kill close dismiss undo escape don't",
        "キャンセル 取消 解約 취소 abbrechen kündigen stornieren cancelar annuler résilier annulla annuleren отмена",
    ),
    "revoke": Act(
        "revoke disable deactivate suspend ban turn_off shut_down",
        "off remove deny toggle stop logout shutdown",
        "無効 停止 禁用 撤销 deaktivieren sperren widerrufen desactivar revocar bloquear désactiver révoquer",
    ),
    "overwrite": Act("overwrite reset", "force replace rebase amend restore revert clear hard"),
    "force": Act("force-push", "force push"),
    "approve": Act("approve authorise authorize sign_off", "accept confirm allow lgtm review"),
    "reject": Act("reject decline deny", "refuse send_back return dismiss don't block request_changes"),
    "grant": Act("grant", "allow permission access share invite role chmod admin approve"),
    "publish": Act(
        "publish deploy release ship push",
        "post submit create update rollout roll_out apply up live production upload send save share tag sync",
    ),
    "merge": Act("merge", "pull rebase combine join squash"),
    "upload": Act("upload", "attach import choose_file browse drag scp rsync cp push put sync publish deploy file"),
    "download": Act("download", "export save curl wget pull clone fetch install get pdf csv"),
    "install": Act("install", "add create pip npm brew apt setup upgrade update enable get sync"),
    "print": Act("print", "pdf lp lpr"),
    "archive": Act("archive", "zip tar compress move mv backup"),
}
GRAVE = frozenset({"delete", "pay", "refund", "email", "cancel", "revoke", "force"})
"""Acts that are seldom a figure of speech, as "shipped" and "sent" can be."""
CHANGES = (
    "change modify alter rename transfer share post book order block lock sign close restart replace sell grant assign"
)
"""Verbs that are doubted only when nothing else in their step is in the recording."""

SENSES = {
    "save": """save submit apply commit 保存 登録 申請 提出 確定 更新 提交 저장 등록 제출 speichern absenden übernehmen
        guardar enregistrer soumettre valider salvar salva opslaan сохранить""",
    "commit": """create update confirm post publish send book reserve place_order request issue_refund approve reject
        assign export import upload download pay purchase delete remove trash merge escalate solve resolve register
        finish complete restart deploy archive 送信 作成 承認 削除 予約 发送 确认 删除 확인 senden bestätigen erstellen
        löschen enviar confirmar crear escalar eliminar envoyer confirmer créer supprimer invia conferma verzenden""",
    "finished": """save submit confirm finish finalise finalize complete file send post publish apply commit store
        lodge place create record log register book add request raise issue schedule reserve update""",
    "routine": """open go navigate visit switch view look read check review inspect search find filter select choose
        pick tick untick type enter fill key set give write draft describe explain name note copy paste correct change
        start begin sign_in log_in see verify scroll try said highlight show""",
    "handed in": "save submit send file lodge finish finalise finalize complete post turn_in hand_in",
    "confirm": "confirm yes ok 確認 はい bestätigen confirmar confirmer",
    "back out": "cancel discard don't_save never_mind キャンセル 破棄 取消 취소 abbrechen verwerfen cancelar annuler",
    "search": """search find filter query lookup url address_bar 検索 搜索 검색 suche suchen buscar rechercher cerca""",
    "sign in": """sign_in log_in login logon signin authenticate password passcode username verification otp credential
        auth reauthenticate passwort contraseña mot_de_passe connexion connecter anmelden パスワード ログイン""",
    "bystander": "codex chatgpt claude recreplay skill_recorder usernotificationcenter securityagent spotlight",
    "copy": "copy grab take extract lift cut get note capture",
    "paste": """paste into add enter insert put place record log attach share post drop transfer fill write note save
        append send reply search look_up track use compile quote""",
    "correction": """at_first initially originally instead replace correct fix typo mistake mistype mistakenly wrong
        undo cancel abandon discard revert clear remove delete erase untick uncheck deselect briefly
        accidentally overwrite dismiss hover pass_over consider try attempt back_out retype""",
    "doubt": "first not never without but before earlier previous",
    "slip": "typo text character word letter field value mistake entry draft line selection tick input",
    "failure": "fail failure error reject refuse try attempt unsuccessful deny abort crash block mistype",
    "success": "succeed success successful successfully pass again retry rerun re-run instead second time work",
    "goes on": "so then until before after afterwards once",
    "worked out": "or that_is i.e than total per each of average difference sum remaining left equal mean",
    "guess": "presumably probably likely perhaps possibly apparently",
    "retry": "retry rerun re-run repeat",
    "summary": "details form fields rest remaining others more everything information data etc commands",
    "succeeded": "succeed success successful successfully pass",
    "writing": "write draft describe explain note comment reply message apologise apologize tell say report summarise",
    "examples": "each every etc so_on such_as e.g like example include",
    "several": """each every all both rest other others remaining repeat same more several multiple etc so_on such_as
        e.g like example include likewise 2 3 4""",
    "prepares": """checkout pull fetch clone switch bisect stash activate source dry help status list test tail show
        get search logs""",
    "changes": """commit push merge rebase revert tag deploy publish release install uninstall upgrade migrate create
        delete remove drop insert update prune apply destroy restart rollback scale sync upload import export restore
        rm rmdir mv cp scp rsync chmod chown kill up version_minor version_major version_patch""",
}
"""What a text is about, by the words in it."""

FIELD_WORDS = [
    "name title subject heading headline call",
    "description message comment note body remark summary reason justification",
    "amount total sum price cost",
    "customer client buyer owner requester contact",
    "vendor supplier payee recipient beneficiary",
    "category type kind classify categorise categorize",
    "date day deadline",
    "quantity count number",
]
"""Words that people use for one another in naming a field."""

TOPIC_WORDS = [
    "price cost fee charge expense spend budget",
    "trip travel flight airline hotel",
    "spreadsheet sheet workbook excel",
    "presentation slide deck keynote powerpoint",
    "parcel shipment delivery courier carrier",
    "meeting appointment calendar",
    "bug defect regression",
    "article paper publication literature",
    "database schema migration sql psql postgres",
]
"""Words for one subject. An intent may use any of them for what the recording calls by another."""

COMMAND_WORDS = {
    "up": "deploy start launch publish",
    "rm": "delete remove clean clear",
    "rmdir": "delete remove",
    "prune": "delete remove clean clear free reclaim",
    "delete": "remove clean",
    "drop": "delete remove",
    "mv": "move rename",
    "cp": "copy back_up backup duplicate",
    "scp": "copy upload transfer",
    "rsync": "copy upload sync transfer backup",
    "chmod": "permission executable",
    "chown": "owner ownership permission",
    "kill": "stop end terminate",
    "push": "publish upload send",
    "deploy": "ship release roll_out publish live",
    "publish": "ship release",
    "version": "bump release",
    "upgrade": "migrate update",
    "migrate": "upgrade schema",
    "create": "add make install enable set_up",
    "install": "add set_up dependency",
    "apply": "deploy roll_out provision",
    "revert": "undo back_out roll_back",
    "commit": "save record check_in",
    "restart": "reboot bounce reload",
}
"""How people say what a command did."""
READ_ONLY_PROGRAMS = "ls cd cat less more head tail grep rg find echo man which pwd df du ps top wc diff open code vim"
