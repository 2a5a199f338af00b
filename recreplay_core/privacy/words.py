"""The words that masking knows. A space in a term also stands for "_", "-", "." or nothing."""

from recreplay_core.privacy.findings import ACCOUNT, CARD, CODE, NATIONAL_ID, PASSPORT, PASSWORD, PHONE, SECRET

TERMS = {
    PASSWORD: """password, passwd, pwd, pass phrase, pass word, passcode, psk, pre shared key, wifi key, wi fi key,
        network key, network security key, wpa key, storepass, keypass, requirepass, masterauth, sshpass, bindpw,
        rootpw, security answer, secret answer, memorable word, seed phrase, recovery phrase, secret phrase, mnemonic,
        passwort, kennwort, mot de passe, mdp, phrase secrète, contraseña, contrasena, clave de acceso, senha,
        palavra passe, parola d'ordine, wachtwoord, lösenord, passord, adgangskode, salasana, hasło, haslo, heslo,
        jelszó, şifre, şifreniz, sifre, parola, parolă, пароль, пароля, парола, κωδικός πρόσβασης, kata sandi,
        kata laluan, mật khẩu, パスワード, パスフレーズ, パスコード, 合言葉, 密码, 密碼, 口令,
        비밀번호, 패스워드, 암호, รหัสผ่าน, पासवर्ड,
        كلمة المرور, كلمة السر, رمز عبور, סיסמה, סיסמא""",
    SECRET: """secret, token, api key, api token, api secret, secret key, secret key base, secret access key,
        access key, access token, auth token, auth key, refresh token, id token, session token, client secret,
        private key, signing key, encryption key, master key, account key, app key, application key, license key,
        licence key, product key, activation key, recovery key, subscription key, service key, shared key, consumer key,
        client key data, shared access key, setup key, admin key, credential, credentials, jwt, session key, jsessionid,
        phpsessid, sessionid, connect sid, samlresponse, x amz signature, x goog signature, code verifier,
        api schlüssel, geheimer schlüssel, geheimschlüssel, zugriffstoken, lizenzschlüssel, clé api, clé d'api,
        clé secrète, clé privée, jeton, jeton d'accès, clave secreta, clave api, clave de api, clave privada, secreto,
        chave secreta, chave de api, chave api, segredo, chiave segreta, chiave api, geheime sleutel, api sleutel,
        токен, секретный ключ, ключ api, api ключ, api キー, シークレット, シークレットキー,
        アクセスキー, トークン, 秘密鍵, 密钥, 金鑰, 密鑰, 秘钥, 私钥, 令牌, 토큰, api 키, 비밀 키, 시크릿""",
    CODE: """otp, totp, mfa, authenticator, otp code, totp code, 2fa, 2fa code, mfa code, mfa token,
        token code, one time code,
        one time password, one time passcode, one time pin, verification code, verify code, security code, auth code,
        authentication code, authenticator code, authorization code, two factor code, two step code, login code,
        log in code, sign in code, sms code, access code, recovery code, recovery codes, backup code, backup codes,
        reset code, activation code, unlock code, digit code, code we sent, code sent, code from your, pin, pin code,
        pin number, cvv, cvc, cvv2, cvc2, csc, card verification value, card code, bestätigungscode, sicherheitscode,
        verifizierungscode, einmalcode, einmalpasswort, einmalkennwort, anmeldecode, zugangscode, prüfnummer,
        kartenprüfnummer, prüfziffer, geheimzahl, sms tan, code de vérification, code de verification, code de sécurité,
        code à usage unique, code de validation, code de connexion, code secret, code confidentiel, code d'accès,
        code pin, cryptogramme, código de verificación, codigo de verificacion, código de seguridad,
        código de un solo uso, código de acceso, código de verificação, código de segurança, código de acesso,
        codice di verifica, codice di sicurezza, verificatiecode, beveiligingscode, pincode, engångskod,
        verifieringskod, kod weryfikacyjny, doğrulama kodu, kode verifikasi, mã xác minh, mã xác thực,
        код подтверждения, проверочный код, одноразовый код, код безопасности, код из смс, пин код, 認証コード,
        確認コード, 認証番号, 暗証番号, セキュリティコード, ワンタイムパスワード, ワンタイムコード,
        验证码, 驗證碼, 校验码, 动态码, 安全码, 安全碼, 인증번호,
        인증 번호, 인증 코드, 보안 코드, رمز التحقق, קוד אימות, ओटीपी""",
    CARD: """card number, card no, card num, cc number, cc num, credit card, debit card, kartennummer,
        kreditkartennummer, kreditkarte, numéro de carte, carte bancaire, número de tarjeta, número do cartão,
        numero della carta, numero carta, kaartnummer, номер карты, カード番号, 卡号, 卡號, 카드 번호""",
    ACCOUNT: """iban, bank account, account number, account no, account num, acct no, acct number,
        acct #, account #, a/c,
        routing number,
        routing no, aba routing, aba, sort code, bsb, transit number, checking account, savings account, clabe,
        kontonummer, konto nr, bankleitzahl, blz, numéro de compte, rib, número de cuenta, cuenta bancaria,
        número da conta, conta corrente, numero di conto, rekeningnummer, numer konta, номер счета, номер счёта,
        расчетный счет, 口座番号, 银行账号, 银行账户, 銀行帳號, 계좌 번호""",
    NATIONAL_ID: """ssn, social security, social insurance, national insurance, ni number, nino, national id,
        national identity, identity number, identity card, id card, tax id, taxpayer id, tax file number, tfn, itin,
        nhs number, medicare number, driver's license, driver's licence, drivers license, driver license,
        driving licence, aadhaar, aadhar, pan card, pan number, nric, hkid, steuer id, steueridentifikationsnummer,
        steuerliche identifikationsnummer, steuernummer, sozialversicherungsnummer, personalausweis, ausweisnummer,
        personalausweisnummer, ahv, sécurité sociale, nir, numéro fiscal, dni, nif, curp, cédula, cpf, codice fiscale,
        bsn, burgerservicenummer, personnummer, fødselsnummer, cpr, henkilötunnus, pesel, kimlik no, снилс, инн,
        マイナンバー, 個人番号, 免許証番号, 身份证, 身份证号, 身份证号码, 身分證字號, 주민등록번호, 주민번호""",
    PASSPORT: """passport, passport id, reisepass, reisepassnummer, passnummer, passeport, pasaporte, passaporte,
        passaporto, paspoort, paspoortnummer, paszport, паспорт, паспорта, パスポート, 旅券, 护照, 護照, 여권""",
    PHONE: """phone, telephone, tel, mobile number, cell phone, fax, whatsapp, contact number, my number, wa.me/,
        msisdn, telefon,
        telefonnummer, handynummer, mobilnummer, rufnummer, téléphone, tél, teléfono, telefono, móvil, celular,
        telefone, telemóvel, cellulare, telefoon, telefoonnummer, телефон, телефона, тел, 電話, 携帯, 电话, 手机, 手機,
        전화, 휴대폰, 연락처""",
}
WEAK_TERMS = {
    PASSWORD: "pass, pw, clave, login, log in with, logged in with, sign in with, signed in with",
    SECRET: "key, auth, session, session id, sid, sig, signature, hmac, salt, pat, bearer",
    CODE: "code, confirmation code, tan, código, codigo, codice, kod, код, コード, 코드",
    CARD: "card, cc, visa, mastercard, amex",
    ACCOUNT: "account, acct, acc, checking, savings, routing, konto",
    NATIONAL_ID: "id number, sin, nie, tin, pan, rut, rg",
    PHONE: "mobile, mob, cell, ph, call, call me, call us, text me, reach me, dial, handy, mobil, portable, sms",
}
"""Words with everyday meanings too. They count only before a value of just the right shape."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


HARMLESS_BEFORE = _words("""
    page next prev previous continuation pagination cursor sync max min num total input output design color colour
    public pub publishable site primary foreign sort partition cache idempotency object row unique lookup issue project
    translation i18n s3 routing dedup forgot forgotten search filter
    postal zip post area country promo promotion coupon discount voucher gift referral product item error status exit
    response tracking booking reference source tax cost billing ledger gl customer loyalty member library aws git commit
    boarding commuter season day gpio eos bos pad stop cancellation employee student order
""")
"""A term after one of these names nothing secret."""
HARMLESS_BEFORE_ANY = _words("forgot forgotten search filter")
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
    per voor для от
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
BANKING = r"bank|routing|sort code|wire|\bach\b|bsb|acc\.? no|swift|checking|savings|blz|payee|deposit"
