import pytest

from recreplay_core.recording import Element, Event, Kind
from recreplay_core.task import build_task
from recreplay_core.task.commands import READERS_IF, READERS_UNLESS, effect_of_line, operation, purposes_of
from recreplay_core.task.model import Effect
from tests.support import chose, click, page, pressed, recording_of, typed, window

FORM = page("Orders – Shop", "https://shop.example/orders")


def effects(*events):
    return [move.first.effect for move in build_task(recording_of(*events)).moves][1:]


def labels(text):
    return [label.strip() for label in text.split("|")]


@pytest.mark.parametrize(
    "label",
    labels(
        """Save | Save and add another | Review and pay | Yes, delete it | Permanently delete | Cancel order |
        Close account | Clear history | Save search | Add to cart | Check out | Sign up | Entwurf speichern |
        Supprimer le compte | Cancelar pedido | 保存して次へ | 検索条件を保存 | 删除订单 | 저장하기 | Удалить | 🗑️"""
    ),
)
def test_a_button_that_names_a_change_writes(label):
    assert effects(FORM, click(label)) == [Effect.WRITE]


@pytest.mark.parametrize(
    "label",
    labels(
        """View order | Order history | Order #1042 | Billing settings | File properties | Clear filters |
        Apply filter | Load more |
        Next | Edit | New invoice | Close | Close dialog | Sign-in | Filter zurücksetzen | Details anzeigen |
        注文履歴 | 查看订单 | Показать ещё | 12 | › | 3 May 2027 | 9:30 am | 🔍"""
    ),
)
def test_a_button_that_only_shows_something_reads(label):
    assert effects(FORM, click(label)) == [Effect.READ]


@pytest.mark.parametrize("label", ["Frobnicate", "Hifadhi", "OK", "Go", "👍", "Toggle billing", "export (3).pdf", ""])
def test_any_other_button_is_unsure(label):
    assert effects(FORM, click(label)) == [Effect.UNSURE]


@pytest.mark.parametrize(
    ("label", "effect"),
    [
        ("Delete", Effect.WRITE),
        ("Löschen", Effect.WRITE),
        ("Mark as paid", Effect.WRITE),
        ("Archive", Effect.UNSURE),
        ("Elm Press", Effect.READ),
    ],
)
def test_a_link_leads_somewhere_unless_it_says_otherwise(label, effect):
    assert effects(FORM, click(label, "AXLink")) == [effect]


ARCHIVE, NEW = (
    page("Archive – Shop", "https://shop.example/archive"),
    page("Add order – Shop", "https://shop.example/+"),
)


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        ([click("Archive", "AXLink"), ARCHIVE], "read"),
        ([click("Add order"), NEW], "read"),
        ([click("Close", "AXLink"), ARCHIVE], "unsure"),
        ([click("Add order"), typed("Item", "Tea"), click("Save")], "read read write"),
        ([click("Frobnicate"), typed("Item", "Tea"), click("Save")], "read read write"),
        ([click("Rename"), typed("Name", "Tea"), pressed("return")], "unsure read write"),
        ([typed("Item", "Tea"), click("Add line"), typed("Cost", "2"), click("Save")], "read unsure read write"),
        ([typed("Item", "Tea"), click("Next")], "read unsure"),
        ([typed("Item", "Tea"), click("Next month"), click("OK")], "read read write"),
        ([typed("Password", "[PASSWORD_1]"), click("Change password")], "read unsure"),
        ([chose("Status", "Paid")], "unsure"),
        ([chose("Status", "Paid"), page("Orders – Shop", "https://shop.example/orders?status=paid")], "read read"),
        ([typed("Search", "tea"), click("Go")], "read read"),
        ([typed("Term", "tea"), click("Los"), page("Shop", "https://shop.example/search?q=tea")], "read read"),
        ([typed("Address and search bar", "shop.example"), pressed("return")], "read read"),
        ([pressed("control+f"), pressed("control+k"), pressed("control+s")], "read unsure write"),
    ],
)
def test_what_came_before_and_after_is_evidence(events, expected):
    assert effects(FORM, *events) == expected.split()


def test_a_file_manager_makes_a_folder_before_it_asks_for_the_name():
    making = [click("New Folder", "AXMenuItem"), typed("", "Taxes"), pressed("return")]
    assert effects(window("Finder", "Inbox"), *making) == ["unsure", "read", "write"]


def test_typing_in_a_document_changes_it():
    assert effects(window("TextEdit", "a.txt"), Event(0, Kind.TEXT, text="x", target=Element("AXTextArea"))) == [
        "write"
    ]


READS = """ls -la | wc -l
cd logs && grep -c 'rm -rf' app.log 2>/dev/null
sudo cat /etc/hosts
git -C repo log --oneline
git branch -a
git branch --contains abc
git config user.name
git stash list
git push --dry-run
kubectl -n prod get pods
kubectl rollout status deploy/web
docker system df
aws ec2 describe-instances
gcloud compute instances list
gh pr view 12
psql shop -c 'select * from orders'
ssh web1 'tail app.log'
bash -c 'ls'
./deploy.sh --help
command -v jq
Get-ChildItem | Sort-Object Name
export A=1""".splitlines()
CHANGES = """rm logs
cat ids | xargs rm -rf
echo 1 > VERSION
ls $(rm x)
./ls
./status.sh
frob list
git branch topic
git config user.name Ada
git commit -m 'show status'
kubectl delete pod logs
docker rm logs
aws s3 rm s3://a/list
npm audit fix
psql -c 'select 1; drop table orders'
ssh web1 'rm app.log'
bash -c 'rm x'
Remove-Item a
Get-ChildItem | Where-Object { Remove-Item $_ }
echo 'open""".splitlines()
BY_ARGUMENT = {
    "find": (". -name x", ". -delete"), "fd": ("x", "x -x rm"), "sed": ("-n 1p a", "-i s/a/b/ a"),
    "awk": ("'{print $1}' a", "'{print > \"b\"}' a"), "sort": ("-n a", "-o b a"), "uniq": ("-c", "a b"),
    "yq": (".a b", "-i .a=1 b"), "xxd": ("a", "-r a b"), "curl": ("-sL http://a", "-X POST http://a"),
    "date": ("+%F", "-s now"), "hostname": ("-f", "web2"), "env": ("", "./run"), "mount": ("", "a b"),
    "ifconfig": ("en0", "en0 down"), "dmesg": ("-T", "-c"), "journalctl": ("-u web", "--vacuum-time=1d"),
    "ip": ("addr", "link set a up"), "eslint": (".", "--fix ."), "tar": ("-tzf a", "-czf a b"), "unzip": ("-l a", "a"),
    "crontab": ("-l", "-r"), "gzip": ("-t a", "a"), "rsync": ("-avn a b", "-av a b"), "make": ("-n", "clean"),
    "wget": ("--spider a", "a"), "dpkg": ("-l", "-i a"), "rpm": ("-qa", "-e a"), "black": ("--check .", "."),
    "prettier": ("--check .", "-w ."), "tsc": ("--noEmit", ""), "nginx": ("-t", "-s reload"),
    "openssl": ("x509 -noout", "genrsa -out a"),
}  # fmt: skip


@pytest.mark.parametrize("line", READS)
def test_a_line_of_known_readers_reads(line):
    assert effect_of_line(line) is Effect.READ


@pytest.mark.parametrize("line", CHANGES)
def test_any_other_line_may_change_something(line):
    assert effect_of_line(line) is not Effect.READ


@pytest.mark.parametrize("program", [*READERS_UNLESS, *READERS_IF])
def test_some_programs_are_judged_by_their_arguments(program):
    reading, changing = BY_ARGUMENT[program]
    assert [effect_of_line(f"{program} {arguments}") for arguments in (reading, changing)] == ["read", "unsure"]


@pytest.mark.parametrize(
    ("line", "name", "purposes"),
    [
        ("sudo git push origin --delete old", "git push", []),
        ("git commit; git tag v2; git push", "git commit", ["commit changes", "tag a version", "push changes"]),
        ("git tag -d v2", "git tag", []),
        ("npm run deploy -- --prod", "npm run deploy", []),
        ("python -m pytest -q", "pytest", []),
        ("rm release", "rm release", ["delete files"]),
        ("docker rm web", "docker rm", []),
        ("find . -name a -delete", "find", ["delete files"]),
        ("tar czf a.tgz b && mv a.tgz c", "tar czf", ["archive files", "move files"]),
        ("tar xzf archive.tgz", "tar xzf", []),
        ("gzip -d a.gz", "gzip", []),
        ("scp a.txt host:", "scp", ["copy files"]),
        ("az webapp up", "az webapp up", []),
        ("grep deploy log", "grep", []),
    ],
)
def test_a_commands_name_and_purposes(line, name, purposes):
    assert (operation(line), purposes_of(line)) == (name, purposes)
