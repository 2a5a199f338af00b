"""The word lists other than verbs. They describe language and interfaces, never one site. `_` joins a phrase."""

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
    perform something action computer dialog popup panel control unnamed unlabelled unlabeled times round
    ctrl cmd keep help need want try http https www com org net example html google microsoft"""
"""Words that fit any task, so that sharing one with the recording proves nothing."""
EMPTY = "complete finish perform use work task thing something step process action app application computer user"
"""Generic words that do not even name a kind of task."""
NEGATIONS = "no not never without neither nor nothing nobody none t"
"""`t` is what is left of "didn't"."""
BOXES = "field box column menu list dropdown the a an its their"
LABEL_THEN_VALUE = "to of is was as with set_to に は を"
VALUE_THEN_LABEL = "in into as for under from"
NEVER_NAMES = """
    monday tuesday wednesday thursday friday saturday sunday english japanese german french spanish chinese korean
    italian portuguese dutch russian mac macos windows linux"""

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
HEDGES = "about roughly around approximately nearly almost over under some ~"
UNITS = {
    "time": "second|sec|secs minute|min|mins|分 hour|hr|hrs|h|時間 day|d|daily|日 week|wk|weekly|週 "
    "month|monthly|mo|か月|ヶ月 quarter|quarterly year|yr|yearly|annual|annually|annum|年",
    "size": "kb|kib|kilobyte mb|mib|megabyte gb|gib|gi|gigabyte tb|tib|terabyte",
    "mass": "mg gram kg|kilo|kilogram tonne|ton lb|lbs oz|ounce",
    "length": "mm cm metre|meter km|kilometre|kilometer inch ft|foot|feet mile",
    "volume": "ml litre|liter gallon",
    "share": "%|percent|percentage",
}
"""Units by what they measure. `|` joins the names of one unit."""

CONTRASTS = [
    "monday tuesday wednesday thursday friday saturday sunday",
    "january february march april june july august september october november december",
    "internal|private|interna|interne|intern public|external|reply",
    "visible hidden|hide",
    "staging|sandbox production|prod",
    "north south east west",
    "pdf csv docx png jpeg|jpg",
    "yen|jpy|円 yuan|cny|rmb",
    "usd cad aud nzd sgd hkd",
    "debit credit",
    "hourly daily weekly monthly",
    "incoming|inbound outgoing|outbound",
    "ascending descending",
    "active inactive",
    "major minor patch",
]
"""Words that exclude each other. `|` joins those that do not."""
CONTRASTS_IN_CONTEXT = [
    "first last|final second third fourth",
    "good bad",
    "next|following previous|preceding|prior",
    "left right",
    "top bottom",
    "above|over|exceed below|under",
    "before after",
    "low|lowest normal|medium high|highest|urgent|critical|best",
    "complete incomplete",
    "unused|idle used|running",
    "paid unpaid",
    "full|whole partial",
    "minimum maximum",
    "oldest newest|latest",
    "gross net",
    "including|inclusive excluding|exclusive",
]
"""The same, for words with so many uses that they clash only beside the same word."""
RIVAL_KINDS = ["file folder|directory", "branch tag", "customer|client vendor|supplier"]
"""Kinds of thing of which no one thing is two."""
RIVAL_APPS = [
    "chrome|chromium safari firefox edge",
    "excel numbers sheets gnumeric calc",
    "word pages docs notion textedit writer",
    "keynote powerpoint slides impress",
    "slack teams discord",
    "outlook gmail thunderbird",
]
PRODUCTS = """
    github gitlab bitbucket jira confluence trello asana clickup zendesk freshdesk intercom servicenow salesforce
    hubspot pipedrive zoho quickbooks xero netsuite freshbooks expensify concur stripe paypal shopify woocommerce
    magento workday bamboohr gusto greenhouse zoom webex skype dropbox onedrive sharepoint icloud drive acrobat
    photoshop figma canva airtable mendeley endnote surveymonkey typeform mailchimp launchdarkly jenkins circleci
    datadog splunk tableau wordpress mediawiki fedex dhl calendly docusign"""
"""Well-known products. A describer that guesses an app guesses one of these, and one in use shows its name."""
ANY_APP = "browser terminal shell console command line editor files file manager desktop system spreadsheet viewer"
"""What a describer may call an app without knowing its name."""
ORIGINS = "from departure origin source start 出発 von desde départ"
DESTINATIONS = (
    "to arrival destination target end payee recipient beneficiary 到着 宛先 nach bis empfänger hasta arrivée"
)
"""Words in the labels of the two ends of a journey or a period."""
DATE_ROLES = [
    "start begin from effective commence since",
    "end finish until till through expire expiry due deadline",
    "issue",
]
"""What a date or time can be to its record. A field's label names one of these, and a step must not name another."""


SENSES = {
    "commit": """create update confirm post publish send book reserve place_order request issue_refund approve reject
        assign export import upload download pay purchase delete remove trash merge escalate solve resolve register
        finish complete restart deploy archive 送信 作成 承認 削除 予約 发送 确认 删除 확인 senden bestätigen erstellen
        löschen enviar confirmar crear escalar eliminar envoyer confirmer créer supprimer invia conferma verzenden""",
    "handed in": "save submit send file lodge finish finalise finalize complete post turn_in hand_in",
    "confirm": "confirm yes ok 確認 はい bestätigen confirmar confirmer",
    "back out": "cancel discard don't_save never_mind キャンセル 破棄 取消 취소 abbrechen verwerfen cancelar annuler",
    "bystander": "codex chatgpt claude recreplay skill_recorder usernotificationcenter securityagent spotlight",
    "correction": """at_first initially originally instead replace correct fix typo mistake mistype mistakenly wrong
        undo cancel abandon discard revert clear remove delete erase untick uncheck deselect briefly
        accidentally overwrite dismiss hover pass_over consider try attempt back_out retype""",
    "doubt": "first not never without but before earlier previous",
    "slip": "typo text character word letter field value mistake entry draft line selection tick input",
    "failure": "fail failure error reject refuse try attempt unsuccessful deny abort crash block mistype "
    "not_succeed not_work not_pass t_work unable stop break bounce invalid complain",
    "success": "succeed success successful successfully pass again retry rerun instead second time work",
    "comparison": "except apart unlike like same than but other besides instead rather excluding bar after before",
    "part": "first last top other others remaining rest more further another next initial additional",
    "tick on": "tick check enable select opt_in turn_on switch_on yes true",
    "tick off": "untick uncheck disable deselect unselect clear opt_out off false decline skip waive remove unmark",
    "against": "hide exclude omit suppress prevent block spare lift give_up only keep_from toggle flip",
    "neglect": "forget forgot omit miss overlook neglect ignore empty blank",
    "negative": "negative minus deduct subtract reduce decrease lower credit debit refund less down below",
    "spoken time": "half_past quarter_past quarter_to o_clock noon midday midnight an_hour half_hour half_year",
    "goes on": "so then until before after afterwards once",
    "worked out": "or that_is i.e than total per each of average difference sum remaining left equal mean",
    "unknown": "unclear unknown unidentified unnamed undetermined no_telling cannot not_known not_reveal not_clear",
    "price": "price cost fee credit",
    "count": "quantity count",
    "duration": "duration length time period term life age deadline interval timeout",
    "guess": "presumably probably likely perhaps possibly apparently",
    "retry": "retry rerun repeat",
    "summary": "details form fields rest remaining others more everything information data etc commands",
    "succeeded": "succeed success successful successfully pass",
    "writing": "write draft describe explain note comment reply message apologise apologize tell say report summarise",
    "examples": "each every etc so_on such_as e.g like example include",
    "several": """each every all both rest other others remaining repeat same more several multiple etc so_on such_as
        e.g like example include likewise times 2 3 4 5""",
    "prepares": """checkout pull fetch clone switch bisect stash activate source dry help status list test tail show
        get search logs diff log view describe""",
    "changes": """commit push merge rebase revert tag deploy publish release install uninstall upgrade migrate create
        delete remove drop insert update prune apply destroy restart rollback scale sync upload import export restore
        rm rmdir mv cp scp rsync chmod chown kill up version_minor version_major version_patch""",
}
"""What a text is about, by the words in it."""
MEASURES = frozenset({"price", "count"})
"""The senses that say what a bare number in a field is."""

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
READ_ONLY_PROGRAMS = (
    "id groups ls cd cat less more head tail grep rg find echo man which pwd df du ps top wc diff open code vim"
)
