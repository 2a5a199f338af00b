"""Secrets that their place in a URL, a header or a command gives away."""

from recreplay_core.privacy.findings import CODE, PASSWORD, SECRET
from recreplay_core.privacy.looks import is_random, is_stand_in, is_word
from recreplay_core.privacy.shapes import Shape

_QUOTED = r"""(?:"([^"\n]+)"|'([^'\n]+)')"""
_ARGUMENT = rf"""(?:{_QUOTED}|([^\s"'-]\S*))"""
_SAME_COMMAND = r"\b[^\n|;&]*?"


def _is_literal(text: str, start: int, end: int) -> bool:
    return not is_stand_in(text[start:end])


def _is_credential(text: str, start: int, end: int) -> bool:
    return _is_literal(text, start, end) and not is_word(text[start:end])


def _is_random(text: str, start: int, end: int) -> bool:
    return is_random(text[start:end])


def _password(pattern: str, cue: str = "") -> Shape:
    return Shape(PASSWORD, cue or pattern, check=_is_literal, linear_pattern=pattern)


SHAPES = (
    _password(r"""://[^\s:/@"']*:([^\s/"]+)@[\w\[$]"""),
    _password(r"""://[\w.-]+:([^\s/"\d@][^\s"@]*)@[\w.-]+[:/]"""),
    _password(r"""\b\w+:([^\s"@]+)@tcp\(""", cue=r"@tcp\("),
    Shape(SECRET, r"://([\w.~-]{16,})(?::x-oauth-basic|:)?@\w", check=_is_random),
    Shape(
        SECRET,
        r"""(?i)authorization["']?\]? ?[:=,] ?["']?"""
        r"(?:(?:bearer|basic|token|bot|api-?key|key|negotiate|ntlm|ssws|oauth) )?([\w.~+/=:|-]{6,})",
        check=_is_credential,
    ),
    Shape(SECRET, r"\b[Bb]earer ([\w.~+/=|-]{12,})", check=_is_credential),
    Shape(SECRET, r"\bBasic ([A-Za-z\d+/]{12,}=*)", check=_is_random),
    Shape(
        SECRET,
        r"(?i)(?:cookie:|--cookie|; ?)[ \x22']*"
        r"[\w.-]*(?:sess|sid|auth|token|remember|csrf|xsrf)[\w.-]*=([^\s;\x22']{8,})",
        check=_is_credential,
    ),
    Shape(CODE, r"(?i)\b(?:enter|use|type) (\d{4,8}|\d{3} \d{3}) to (?:verify|(?:sign|log) ?in|authenticate)"),
    _password(rf"""\b(?:curl|wget|https?|xh){_SAME_COMMAND} (?:-[a-zA-Z]*[uUa] ?|--(?:proxy-)?user[ =]|--auth[ =])"""
              r"""(?:"[^:"\n]*:([^"\n]+)"|'[^:'\n]*:([^'\n]+)'|[^\s:"']*:([^\s/]\S*))"""),
    _password(rf"\b(?:mysql\w*|mariadb[\w-]*|7za?|rar|unrar){_SAME_COMMAND} -p{_ARGUMENT}"),
    _password(rf"\b(?:sshpass|mongo(?:sh|dump|restore|export|import)?|(?:docker|podman|az|oc|cf|registry) login"
              rf"|cqlsh|cypher-shell|security unlock-keychain){_SAME_COMMAND} -p ?{_ARGUMENT}"),
    _password(rf"\b(?:zip|unzip|sqlcmd|bcp|ipmitool|mosquitto_[ps]ub){_SAME_COMMAND} -P ?{_ARGUMENT}"),
    _password(rf"\b(?:redis|valkey)-cli{_SAME_COMMAND} (?:-a|AUTH|auth) {_ARGUMENT}"),
    _password(rf"\b(?:ldap[a-z]+|security add-\w+-password){_SAME_COMMAND} -w {_ARGUMENT}"),
    _password(rf"\bssh-keygen{_SAME_COMMAND} -[NP] {_ARGUMENT}"),
    _password(rf"\bopenssl{_SAME_COMMAND} (?:-pass\w* pass:|-k ){_ARGUMENT}"),
    _password(rf"\b(?:htpasswd -\w*b\w* (?:-\w+ )*\S+|net user) [\w.-]+ {_ARGUMENT}"),
    _password(rf"\b(?:smbclient|rpcclient){_SAME_COMMAND} -U ?[\w\\/.-]+%(\S+)"),
    _password(rf"\b(?:echo|printf) (?:-n )?{_ARGUMENT} ?\| ?(?:sudo -S|[^\n|]*--(?:password-stdin|with-token))"),
    _password(r"""\becho ["']?\w+:([^\s"']+)["']? ?\| ?(?:sudo )?chpasswd"""),
    _password(r"(?i)\b(?:identified (?:with \w+ )?by|ConvertTo-SecureString(?: -String)?) " + _QUOTED),
    _password(r"(?m)^[\w.*-]+:(?:\d{4}|\*):[\w*-]+:[\w*-]+:(\S+)$", cue=r":(?:\d{4}|\*):"),
    _password(r"\b(?:sqlplus|expdp|impdp) (?:-\w )?\w+/([^\s@]+)"),
    _password(rf"\bnmcli{_SAME_COMMAND} password {_ARGUMENT}"),
    _password(rf"(?m)^\s*option (?:key|auth_secret) {_QUOTED}"),
    _password(rf"{_QUOTED} ?\| ?ConvertTo-SecureString", cue="ConvertTo-SecureString"),
    _password(rf"(?m)(?:^\s*|\)# ?)(?:enable (?:secret|password)(?: [057])?|snmp-server community) {_ARGUMENT}"),
    _password(r"""(?:\bauth ?= ?|BasicAuth|\.login)\(["'][^"'\n]+["'], ?""" + _QUOTED),
    _password(rf"(?i)\bnet use{_SAME_COMMAND} /user:\S+ ([^\s/]\S*)"),
    _password(rf"\blftp{_SAME_COMMAND} -u [^\s,]+,{_ARGUMENT}"),
    _password(rf"\b[xw]freerdp\d?{_SAME_COMMAND} /p:{_ARGUMENT}"),
    _password(r"\bmachine \S+\s+login \S+\s+password (\S+)"),
    _password(r"(?i)\b(?:login|creds|credentials|user(?:name)? ?/ ?pass(?:word)?):? [\w.@+-]+(?: / |:)([^\s/]{6,})"),
    # Some services take the key as the user name, with no password.
    Shape(SECRET, r"""(?:-u|--user) ["']?([\w-]{16,}):["']?(?:\s|$)"""),
    Shape(SECRET, rf"\bgh secret set{_SAME_COMMAND} (?:-b|--body)[ =]?{_ARGUMENT}", check=_is_literal),
    Shape(SECRET, rf"\bvault (?:login|operator unseal) {_ARGUMENT}", check=_is_random),
    _password(r"\bWIFI:(?:[^\n]*?;)?P:((?:[^;\\\n]|\\.)+);"),
    _password(rf"\b(?:wpa_passphrase|-?setairportnetwork \w+|rabbitmqctl (?:add_user|change_password))"
              rf""" (?:"[^"\n]+"|'[^'\n]+'|\S+) {_ARGUMENT}"""),
    _password(rf"\b(?:mysqladmin{_SAME_COMMAND} password|wifi-sec\.psk|reset-admin-password) {_ARGUMENT}"),
)  # fmt: skip
