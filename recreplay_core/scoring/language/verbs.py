"""The one table of verbs, by kind of act. Claims are read with it, and rubrics name its kinds.

The words describe language and interfaces, never one site. `_` joins a phrase.
"""

from enum import IntEnum
from typing import NamedTuple


class Weight(IntEnum):
    """What follows when a step claims the act and the recording has no sign of it."""

    PLAIN = 0
    """Nothing: the verb has too many uses."""
    LOOSE = 1
    """It is false, unless the verb may stand for another act that did happen. In an intent it may be a mere aim."""
    CHANGE = 2
    """It is false, unless the verb may stand for something that was entered."""
    GRAVE = 3
    """It is false. These verbs are seldom a figure of speech."""


class ActKind(NamedTuple):
    verbs: str
    """These claim the act."""
    weight: Weight = Weight.PLAIN
    loosely: str = ""
    """These may tell of it too, but do not claim it."""
    signs: str = ""
    """Besides its verbs, the words in a recording that show it."""
    abroad: str = ""
    """The same in other languages. Without them, a foreign recording leaves the claim unchecked."""
    opposite: str = ""
    """The kinds that undo or exclude it, with commas between."""

    @property
    def opposites(self) -> list[str]:
        return self.opposite.split(", ") if self.opposite else []


_LOOSE, _CHANGE, _GRAVE = Weight.LOOSE, Weight.CHANGE, Weight.GRAVE
_MAIL = "mail gmail outlook inbox compose thunderbird sendmail reply send invite invitation"
_CHAT = "chat slack teams discord whatsapp telegram comment answer ticket post share"
_SENT_ABROAD = (
    "送信 返信 投稿 共有 发送 보내기 전송 senden absenden abschicken enviar responder envoyer invia verzenden отправить"
)

ACTS = {
    "open": ActKind(
        "open go navigate visit switch view look read check review inspect see verify scroll browse consult examine "
        "start begin show highlight compare",
        loosely="return pull_up bring_up load access head reach call_up land arrive",
    ),
    "search": ActKind(
        "search find filter look_up query",
        loosely="locate narrow track_down research investigate diagnose identify trace hunt dig_up look_for seek "
        "grep sift comb pinpoint pin_down isolate",
        signs="lookup url address_bar",
        abroad="検索 搜索 검색 suche suchen buscar rechercher cerca",
    ),
    "enter": ActKind(
        "enter type fill key set give write draft describe explain name note select choose pick specify",
        loosely="put add input provide supply paste jot record report cite state list make use",
    ),
    "tick": ActKind("tick untick uncheck deselect toggle", loosely="check enable turn_on switch_on select flag mark"),
    "click": ActKind("click press hit tap double-click right-click"),
    "run": ActKind("run execute rerun invoke", loosely="launch call"),
    "fail": ActKind(
        "fail crash",
        loosely="break error refuse reject abort try attempt bounce deny decline turn_down "
        "block stall die trip complain clash choke fall_over",
    ),
    "copy": ActKind("copy", loosely="grab take extract lift cut get note capture pull fetch pick_up collect"),
    "paste": ActKind(
        "paste",
        loosely="add enter insert put place record log attach share post drop transfer fill write note save append "
        "send reply search look_up track use compile quote carry bring move take",
    ),
    "sign in": ActKind(
        "sign_in sign_into log_in log_into sign_on log_on authenticate reauthenticate",
        _LOOSE,
        loosely="get_in get_into connect access",
        signs="login logon signin password passcode username verification otp credential auth",
        abroad="passwort contraseña mot_de_passe connexion connecter anmelden パスワード ログイン",
        opposite="sign out",
    ),
    "sign out": ActKind("sign_out log_out log_off", _GRAVE, signs="logout signout", opposite="sign in"),
    "create": ActKind(
        "create add",
        loosely="enter log record file register raise make submit lodge book set_up draft capture save write open "
        "report request import put key claim insert append load onboard enrol enroll establish generate compose "
        "input draw_up write_up sign_up put_in bring_in carry_over copy transfer start build produce note "
        "store",
    ),
    "update": ActKind(
        "update change edit correct modify alter adjust amend revise replace",
        loosely="set fix rewrite tweak bump raise lower increase decrease reduce extend give mark toggle rename "
        "reassign reschedule postpone configure customise customize reword rework refresh rectify swap overwrite "
        "append expand shorten activate deactivate enable disable top_up turn_on turn_off switch_on switch_off "
        "make put flag lift cut bring note record apply move reprioritise reprioritize recount reset "
        "lengthen defer push_back push_out opt_in opt_out",
    ),
    "increase": ActKind("increase raise bump boost top_up", opposite="decrease"),
    "decrease": ActKind("decrease lower reduce", opposite="increase"),
    "save": ActKind(
        "save submit resubmit",
        _LOOSE,
        loosely="confirm finish finalise finalize complete file send post publish apply commit store lodge place "
        "create record log register book add request raise issue schedule reserve update hand_in turn_in "
        "put_in put_through lock_in send_off send_in check_in write_out validate persist wrap_up",
        signs="apply commit",
        abroad="保存 登録 申請 提出 確定 更新 提交 저장 등록 제출 speichern absenden übernehmen guardar enregistrer "
        "soumettre valider salvar salva opslaan сохранить",
    ),
    "confirm": ActKind(
        "confirm",
        loosely="accept acknowledge validate agree okay approve finalise finalize",
        signs="yes ok sure",
        abroad="確認 确认 확인 bestätigen confirmar confirmer conferma bevestigen",
    ),
    "book": ActKind(
        "book reserve schedule",
        loosely="arrange organise organize set_up plan request order secure hold line_up lock_in set_aside put_through",
    ),
    "delete": ActKind(
        "delete remove erase wipe purge destroy trash shred prune truncate uninstall strip weed",
        _GRAVE,
        loosely="bin clear clean discard drop throw free get_rid take_off take_out take_down strike scrap eliminate "
        "dispose retire",
        signs="rm rmdir rmi del unlink drop clear clean cleanup discard bin revert undo cut unassign unsubscribe minus",
        abroad="削除 消去 ゴミ箱 删除 移除 삭제 löschen entfernen papierkorb eliminar borrar quitar "
        "supprimer retirer corbeille excluir remover elimina verwijderen удалить",
        opposite="restore, install",
    ),
    "restore": ActKind(
        "restore undelete reinstate reapply",
        _LOOSE,
        signs="recover undo revert put_back reset checkout backup login install",
        opposite="delete, revert",
    ),
    "revert": ActKind(
        "revert undo roll_back downgrade reverse",
        _CHANGE,
        loosely="back_out fix",
        signs="rollback restore reset cancel discard",
        opposite="upgrade",
    ),
    "upgrade": ActKind("upgrade migrate", opposite="revert"),
    "pay": ActKind(
        "pay wire buy purchase donate withdraw",
        _GRAVE,
        loosely="transfer settle remit send",
        signs="payment checkout check_out place_order order_now transfer cart basket refund settle subscribe remit",
        abroad="支払 振込 送金 購入 注文 決済 支付 付款 购买 转账 결제 구매 송금 zahlen bezahlen zahlung "
        "überweisung überweisen kaufen bestellen pagar pago comprar transferencia payer paiement acheter virement "
        "paga betalen оплатить",
    ),
    "charge": ActKind("charge", _CHANGE, signs="bill invoice payment pay expense cost project", opposite="refund"),
    "refund": ActKind(
        "refund reimburse",
        _GRAVE,
        loosely="repay credit pay_back",
        signs="credit expense repay",
        abroad="返金 退款 환불 erstatten reembolso rembourser",
        opposite="charge",
    ),
    "email": ActKind(
        "email mail forward",
        _GRAVE,
        loosely="send",
        signs=_MAIL,
        abroad="メール 転送 送信 邮件 发送 메일 senden weiterleiten correo enviar reenviar courriel envoyer transférer",
    ),
    "notify": ActKind(
        "notify message text reply respond invite alert inform",
        _LOOSE,
        loosely="tell answer update send write let",
        signs=f"{_MAIL} {_CHAT} email notification",
        abroad=_SENT_ABROAD,
    ),
    "send": ActKind(
        "send",
        _LOOSE,
        loosely="submit email mail forward share post dispatch deliver transmit release",
        signs=f"{_MAIL} {_CHAT} email submit forward notify message request push export upload transfer escalate "
        "assign publish solve trash print curl scp",
        abroad=f"{_SENT_ABROAD} 申請 提出 提交 제출 escalar confirmer soumettre",
    ),
    "share": ActKind("share", _LOOSE, signs=f"{_MAIL} {_CHAT} email visible publish access", abroad=_SENT_ABROAD),
    "phone": ActKind("phone telephone fax", _GRAVE, signs="call dial"),
    "cancel": ActKind(
        "cancel terminate unsubscribe void withdraw call_off recall retract rescind annul forfeit unpublish",
        _GRAVE,
        loosely="abandon discard abort",
        signs="discard abort stop kill close dismiss undo escape don't",
        abroad="キャンセル 取消 解約 취소 abbrechen kündigen stornieren cancelar "
        "annuler résilier annulla annuleren отмена",
        opposite="book",
    ),
    "dismiss": ActKind("dismiss back_out", opposite="confirm"),
    "stop": ActKind(
        "stop pause halt abort kill suspend",
        _LOOSE,
        signs="cancel quit end exit down close terminate interrupt reset tail",
        opposite="restart, start",
    ),
    "restart": ActKind(
        "restart reboot relaunch", loosely="rerun retry retrigger rebuild redo repeat trigger kick_off", opposite="stop"
    ),
    "start": ActKind("start begin resume", loosely="launch kick_off initiate", opposite="stop"),
    "enable": ActKind("enable activate turn_on switch_on", opposite="revoke"),
    "revoke": ActKind(
        "revoke disable deactivate suspend ban turn_off switch_off shut_down",
        _GRAVE,
        signs="off remove deny toggle stop logout shutdown",
        abroad="無効 停止 禁用 撤销 deaktivieren sperren widerrufen desactivar revocar bloquear désactiver révoquer",
        opposite="enable, grant",
    ),
    "overwrite": ActKind("overwrite reset", _LOOSE, signs="force replace rebase amend restore revert clear hard"),
    "force": ActKind("force-push", _GRAVE, signs="force"),
    "approve": ActKind(
        "approve authorise authorize sign_off",
        _CHANGE,
        loosely="accept okay clear",
        signs="accept allow lgtm confirm",
        abroad="承認 批准 승인 genehmigen freigeben aprobar autorizar approuver valider",
        opposite="reject",
    ),
    "reject": ActKind(
        "reject decline deny send_back turn_down",
        _CHANGE,
        loosely="return refuse bounce",
        signs="refuse return dismiss don't block request_changes",
        abroad="却下 拒绝 반려 ablehnen rechazar refuser rejeter",
        opposite="approve",
    ),
    "grant": ActKind("grant", _LOOSE, signs="allow permission access share invite role chmod admin approve"),
    "assign": ActKind(
        "assign reassign",
        _LOOSE,
        loosely="allocate hand give route transfer pass",
        signs="assignee owner group team queue",
        abroad="担当 担当者 zuweisen gruppe asignar grupo attribuer groupe",
    ),
    "de-escalate": ActKind("de-escalate", opposite="escalate"),
    "escalate": ActKind("escalate", _LOOSE, loosely="raise", signs="urgent priority", abroad="escalar eskalieren"),
    "resolve": ActKind(
        "solve resolve close",
        _LOOSE,
        loosely="finish complete",
        signs="done complete finish fix quit exit cancel dismiss escape reset",
        abroad="解決 閉じる schließen lösen cerrar resolver fermer résoudre",
        opposite="escalate",
    ),
    "publish": ActKind(
        "publish deploy release ship",
        _LOOSE,
        loosely="post roll_out launch send upload put_out push",
        signs="post submit create update rollout roll_out apply up live production upload send save share tag sync "
        "push",
    ),
    "push": ActKind(
        "push", _CHANGE, signs="publish deploy upload send sync submit save update apply rollout rsync scp"
    ),
    "merge": ActKind("merge cherry-pick", _CHANGE, signs="rebase combine join squash git_pull"),
    "attach": ActKind(
        "attach upload",
        _LOOSE,
        loosely="add include import",
        signs="import choose_file browse drag scp rsync cp push put sync publish deploy file",
        abroad="添付 アップロード 上传 첨부 anhängen anhang hochladen adjuntar subir joindre téléverser",
        opposite="download",
    ),
    "download": ActKind(
        "download",
        _LOOSE,
        loosely="get fetch save retrieve obtain grab export pull take",
        signs="export save_as curl wget pull clone fetch install get pdf csv",
        abroad="ダウンロード 下载 herunterladen descargar télécharger scarica",
        opposite="attach",
    ),
    "export": ActKind(
        "export",
        _LOOSE,
        loosely="save convert produce generate output",
        signs="download save_as print dump pdf csv",
        opposite="import",
    ),
    "import": ActKind("import", loosely="load upload post", opposite="export"),
    "install": ActKind("install", _LOOSE, signs="add create pip npm brew apt setup upgrade update enable get sync"),
    "print": ActKind("print", _CHANGE, signs="lp lpr", abroad="印刷 打印 drucken imprimir imprimer"),
    "archive": ActKind("archive compress zip", _CHANGE, signs="tar gzip move mv backup", opposite="unpack"),
    "unpack": ActKind("unpack extract unzip decompress", opposite="archive"),
    "back up": ActKind("back_up duplicate", _LOOSE, signs="backup copy cp rsync dump snapshot clone export tar"),
    "rename": ActKind("rename", _CHANGE, loosely="name retitle relabel call", signs="mv name title filename save_as"),
    "move": ActKind("move drag", loosely="file put drop relocate place shift transfer"),
    "sign": ActKind("sign countersign encrypt", _CHANGE, signs="signature gpg"),
    "commit": ActKind("commit check_in", loosely="record save"),
    "empty": ActKind("empty", _GRAVE, signs="clear purge"),
    "renew": ActKind("renew reschedule postpone", _CHANGE, signs="extend edit change update move"),
    "reopen": ActKind("reopen", opposite="resolve"),
    "lock": ActKind("lock unlock block", _LOOSE, signs="protect calendar book"),
}

PARTICLES = frozenset("in into on off out up down back rid through over aside".split())
"""What can follow a verb and change its meaning."""
GRAVE_KINDS = frozenset(kind for kind, act in ACTS.items() if act.weight is Weight.GRAVE)
