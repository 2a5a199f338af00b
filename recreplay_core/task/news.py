"""Whether an app's words sound like good or bad news. Many are neither, and a record's name may sound like either."""

import re

from recreplay_core.patterns import regex

_FAILURE = regex(
    r"\b(?:errors?|fail(?:ed|ure|s)?|invalid|incorrect|denied|forbidden|rejected|refused|unable|sorry"
    r"|expired|conflict|already|duplicate|is taken|in use|is required|must|cannot|can[’']t|could ?n[o’']t"
    r"|went wrong|try again|too (?:long|short|many)|please (?:correct|fix)"
    r"|not (?:be |been )?(?:saved|valid|allowed|found|sent|created|updated|permitted|available|accepted)"
    r"|fehler|fehlgeschlagen|ungültig|bereits|nicht gespeichert|erreur|échec|invalide|déjà|impossible"
    r"|inválido|ya existe|no se pudo|erro|errore)\b|エラー|失敗|できません|错误|失败|오류|실패",
    re.IGNORECASE,
)
_FAILED_TO = regex(r"(?i)(?:error (?:while )?\w+ing|failed to|could ?n[o'’]t|unable to) ")
_NO_FAILURE = regex(r"\b(?:no|0|without) (?:errors?|failures?|failed)\b", re.IGNORECASE)
_SUCCESS = regex(
    r"\b(?:success(?:ful(?:ly)?)?|saved|created|added|updated|deleted|removed|sent|submitted|done|thanks?|changed|received"
    r"|gespeichert|erfolgreich|enregistrée?|succès|guardado|éxito|salvo|salvato)\b|しました|成功|완료",
    re.IGNORECASE,
)
_SIGN_IN = regex(r"\b(?:(?:sign|log)[ -]?(?:in|on)|anmelden|connexion|iniciar sesión)\b|ログイン", re.IGNORECASE)


def tells_of_failure(text: str) -> bool:
    return bool(_FAILURE.search(_NO_FAILURE.sub("", text)))


def begins_with_a_failure(text: str) -> bool:
    return bool(_FAILED_TO.match(text))


def has_a_word_of_success(text: str) -> bool:
    return bool(_SUCCESS.search(text))


def tells_of_success(text: str) -> bool:
    return has_a_word_of_success(text) and not tells_of_failure(text)


def asks_to_sign_in(title: str) -> bool:
    return bool(_SIGN_IN.search(title))
