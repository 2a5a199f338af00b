"""The words around a label that change what it means, and the words of pages and controls."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


HARMLESS_BEFORE = _words("""
    page next prev previous continuation pagination cursor sync max min num total input output design color colour
    public pub publishable site primary foreign sort partition cache idempotency object row unique lookup issue project
    translation i18n s3 routing dedup forgot forgotten search filter
    postal zip post area country promo promotion coupon discount voucher gift referral product item error status exit
    response tracking booking reference source tax cost billing ledger gl customer loyalty member library aws git commit
    boarding commuter season day gpio eos bos pad stop cancellation employee student order version
""")
"""A term after one of these names nothing secret."""
HARMLESS_BEFORE_ANY = _words("forgot forgotten search filter")
NOT_POSTAL = _words("""
    email mail e ip ipv v mac web website site url server host network proxy gateway remote local bind listen wallet
    contract memory cell base reply sender from link search bar browser internet hardware keynote électronique
    electronique correo electrónico eletrônico メール 邮箱 电子邮件 이메일 электронной
""")
"""With one of these in its label, an address is not that of a house."""
DELIVERS_A_CODE = _words("sms texted emailed received reçu recibido recebido ricevuto erhaltener")
OLD_OR_NEW = _words("old new current confirm repeat nueva actual anterior confirmar repetir")
SWITCHES = _words("show hide has use require requires allow enable")
"""In a name such as `use_password`, these make it a setting. In prose they change nothing."""

ABOUT = _words("""
    name names id ids type hint length len policy policies rule rules strength expiry expires expiration expired age ttl
    lifetime timeout url uri endpoint file path dir location arn ref count limit usage budget amount price balance
    symbol description label note notes title scope scopes field prompt manager reset changed updated created required
    enabled disabled status state min max minimum maximum attempts format algorithm version prefix provider source store
    stdin env mode method header template question authentication issuer audience holder country date email address
    username nom nombre nome hinweis indice pista dica richtlinie
""")
"""With one of these, a label is about a secret and does not ask for one: "Token name"."""
ABOUT_UNSPACED = ("ヒント", "名", "期限", "提示", "힌트", "이름")

CONNECTORS = _words("""
    for from to of on in at with or and we you that sent shown here again below für von zum pour du de del da do para
    di per voor van для от
""")
SAME_THING = _words("""
    value confirm confirmation repeat number num no nr code key string input box text entry digit digits card numéro
    número nummer eingeben
""")
"""Words after a term that leave its meaning as it is: "Passport number"."""

NOT_VALUES = _words("""
    a an the this that these those it its is are was were be been not no yes none null nil undefined true false on off
    and or but if to of for from in at by with as my your our his her their you we i they must should can cannot will
    may has have had does do did please see use enter type ask same too very still now also only just here there below
    above new old empty blank unset set sent hidden secure insecure safe strong weak short long wrong right correct ok
    incorrect invalid valid required optional mandatory missing expired changed updated reset saved stored unchanged
    unknown default string str int bool boolean text varchar number object any bytes secretstr redacted masked todo tbd
    n/a error failed denied accepted permission sorry command forgot forgotten show hide good bad fine ready due
    different simple easy hard case case-sensitive private public bearer basic include omit same-origin write read
    ist nicht wird wurde muss bitte falsch ungültig abgelaufen erforderlich geändert vergessen sicher zu der die das
    est pas doit le la les un une trop requis obligatoire expiré invalide oublié modifié es el los una debe muy
    incorrecta obligatoria obligatorio requerida inválida incorreta obrigatória errata non não
""")
"""What follows a label in prose, code and forms without being its value."""

REMARKS = _words("""
    must should cannot can't needs need characters character chars digits letters symbols minimum least maximum
    required optional mandatory missing expired expires changed updated reset resets rotated saved stored kept
    unchanged incorrect invalid wrong failed denied accepted sorry error forgot forgotten see ask asked check
    contact sent shared provided emailed texted separately same usual previous manager vault 1password bitwarden
    lastpass keepass keychain password passwords passphrase leave blank empty none not unknown protected hidden
    redacted enter choose please click sensitive strong weak different being been never always muss müssen
    mindestens zeichen siehe nicht falsch abgelaufen geändert erforderlich bitte wird wurde doit caractères moins
    voir pas expiré modifié requis debe caracteres menos incorrecta deve mínimo não
""")
"""Words of talk about a password, as in "Password: same as before"."""
EVERYDAY_REMARKS = _words("ask asked see check not never always please same being been leave need must should wrong")
"""Those of REMARKS that a saying or a line of a song has too."""
JOINING_WORDS = _words("""
    and but or so then if when which while because until for from with to on in at as please thanks now today again
    und aber für et mais pour y pero para e
""")
"""Where one of these follows a password, the sentence has moved on."""
STOCK_PASSWORDS = _words("""
    password passwort passwd pass secret admin administrator root user guest test testing demo default example
    welcome login changeme master public private local dev temp hello none postgres mysql redis oracle ubuntu
    vagrant docker
""")
"""Ordinary words in any recording, whether or not it shows them to be."""
METADATA = _words("""
    kind namespace uid time timestamp at metadata annotations labels destroyed duration renewable host hostname port
    user login account engine dbname database db region stages stage etag tags by vault category favorite class
    keychain attributes level days revision purpose reference website href acct svce cdat mdat crtr desc icmt owner
    tenant subscription success modified edited on selector project config environment output profile protocol
    service
""")
"""With these and ABOUT, the last word of a key that a secret store prints beside the secret."""
PROGRAMS = _words("""
    bash sh zsh env sudo make npm npx yarn pnpm node deno python python3 pytest uv poetry ruby rails rake bundle go
    cargo java mvn gradle php dotnet docker podman kubectl helm terraform ansible psql pg_dump pg_restore createdb
    dropdb mysql mysqldump mongosh git curl ssh aws gcloud az vault restic borg gpg openssl flask
""")
"""After `NAME=value`, one of these begins the command that is given the variable."""

REFERENCE_LABELS = _words("""
    order invoice tracking track shipment parcel ticket case ref reference id sku part item serial imei isbn ean upc
    gtin barcode po transaction txn trace request build run job version timestamp ts batch lot model booking
    bestellnummer rechnung rechnungsnummer sendungsnummer commande facture pedido factura
""")
"""A number that one of these names is no card or phone number, whatever its checksum says."""

BEFORE_A_SITE = _words("look looking is are it me us up in here online available found page site account portal")
"""In speech, "look at example dot com" names a site and no mailbox."""

USER_FIELDS = r"user|e-?mail|login|log in|account|benutzer|identifiant|courriel|usuario|usuário|correo|utente|логин"
USER_FIELDS += r"|ユーザ|メール|用户|账号|帳號|아이디|\bid\b"
SIGN_IN_PAGES = r"(?:sign|log)[ _-]?(?:in|on)\b|\b(?:sso|auth)\b|anmeld|connexion|connecter|iniciar sesi|inicio de sesi"
SIGN_IN_PAGES += r"|\bentrar\b|accedi|inloggen|вход|ログイン|サインイン|登录|登入|로그인"
VERIFY_PAGES = r"two[ -]?(?:step|factor)|2[ -]step|\b(?:2fa|mfa|t?otp)\b|verif|vérif|authenticat|one[ -]time|bestätig"
VERIFY_PAGES += r"|認証|验证|인증"
BARE_CODE_FIELDS = r"(?:enter (?:the |your )?)?(?:confirmation )?(?:code|c[oó]digo|codice|kod|код|コード|코드)|[\d -]+"
SENDS_A_CODE = r"verif|sign[ -]?in|log[ -]?in|expires|valid for|share|authent|code(?: is|'s) "
SENDS_A_CODE += r"|\b(?:your|sms|texted|whatsapp|2fa|mfa|ihr|dein|votre|tu|su|seu|ваш)\b"
INSURING = r"insur|health|medic|patient|clinic|dental|pharma|coverage|benefits|claim|payer|carrier|\b(?:ppo|hmo|rx)"
INSURING += r"|blue ?(?:cross|shield)|aetna|cigna|humana|kaiser|bupa|versicher|assuran|seguro|\bnhs\b"
# Insurers put letters before a member's number, and clubs do not.
INSURING += r"|\b[a-z]{1,3}\d{8,}"
SECURITY_QUESTIONS = r"(?:security|secret|challenge|recovery|verification)[ _-]?questions?|sicherheitsfrage"
SECURITY_QUESTIONS += r"|question (?:secrète|de sécurité)|(?:pregunta|pergunta) (?:secreta|de segur)"
SECURITY_QUESTIONS += r"|秘密の質問|密保问题"
STOCK_QUESTIONS = (
    r"maiden[ _]?name|mädchenname|nom de jeune fille|(?:first|childhood) (?:pet|car\b|school|teacher|concert|nickname)"
    r"|childhood (?:best )?friend|(?:city|town|street|hospital)[\w ]{1,30} (?:born|gr[eo]w up|parents me+t)"
    r"|your (?:elementary|primary|high) school|(?:your|my) favou?rite (?:book|food|film|movie)"
    r"|favou?rite teacher|memorable (?:place|date|name)"
    r"|(?:father|mother|sibling)'s middle name|erste[sn] haustier|primera mascota|premier animal"
)
"""What sites ask to prove who someone is."""
SPOKEN_DIGITS = "(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)"
WIRELESS = r"wi-?fi|wlan|wireless|\bssid\b|\bwpa"
DATE_PARTS = r"day|month|year|dd|mm|yy(?:yy)?|tag|monat|jahr|jour|mois|année|día|mes|año|年|月|日"
PASTE_ITEMS = r"paste|einfügen|einsetzen|coller|pegar|colar|incolla|plakken|вставить|貼り付け|ペースト|粘贴|붙여넣기"
COPY_ITEMS = r"\bcopy\b|kopieren|copier|copiar|\bcopia\b|kopiëren|копировать|コピー|复制|복사"
NOT_SECRET_ITEMS = r"user|name|login|mail|url|site|link|\bid\b"
BANKING = r"bank|routing|sort code|wire|\bach\b|bsb|acc\.? no|swift|checking|savings|blz|payee|deposit|\bag(?:\.|ência)"
