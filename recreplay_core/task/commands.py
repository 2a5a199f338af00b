"""Terminal commands: what is known of programs, and so what a line does. Any other may change something."""

import re
from itertools import takewhile

from recreplay_core.patterns import regex
from recreplay_core.recording import Terminal
from recreplay_core.recording.shell import Command, parse_line
from recreplay_core.task.controls import reading_of
from recreplay_core.task.model import READ, UNSURE, WRITE, Action, Effect, Omission, Outcome, Verb
from recreplay_core.task.news import tells_of_failure
from recreplay_core.task.trail import drop, having

_TIDYING = frozenset({"", "clear", "cls", "exit", "history", "reset", "logout"})
_SUBCOMMAND = regex(r"[a-z][a-z\d:_-]*")
_READING_SQL = regex(r"\s*(?:(?:select|show|describe|explain)\b|\\[dl]|\.(?:tables|schema))", re.IGNORECASE)
_WRITING_SQL = regex(r"\b(?:insert|update|delete|drop|alter|create|truncate|into|grant|pg_\w+\()", re.IGNORECASE)
_CHANGING_OPTION = regex(r"--(?:fix|write|delete|prune|unset|edit|set|output=|out\b).*|-out=.*|fix|expire")
_GIT_LISTING = regex(r"-l|--(?:list|get.*|contains|merged|no-merged|show-current)")
_ASKS_ABOUT_ITSELF = (["--help"], ["--version"])
_INTERRUPTED = 130
_DEEPEST_SHELL = 3
_OUTPUT_READ = 500

_READERS = frozenset(
    """[ ack ag arch base64 basename bat bc blkid cal cat cd cksum cloc cmp column comm cut df diff dig dir dirname du
    echo egrep exa export expr eza false fgrep file findstr fold free getent grep groups head hexdump history host htop
    id iostat ipconfig jobs jq last ldd less ll locate ls lsblk lscpu lsmod lsof lspci lsusb man md5 md5sum mdfind mdls
    more mtr netstat nl nm nproc nslookup objdump od otool paste pbpaste pgrep ping popd printenv printf ps pstree
    pushd pwd readlink realpath rev rg seq sha1sum sha256sum sha512sum shasum sleep ss stat strings sw_vers
    system_profiler systeminfo tac tail tasklist test top tr traceroute tracert tree true type uname uptime ver vm_stat
    vmstat w wc where whereis which who whoami whois zcat zgrep zipinfo zless pdfinfo ffprobe identify
    pytest jest vitest mypy pyright flake8 pylint shellcheck""".split()
)
READERS_UNLESS = {
    "find": r"-(?:delete|exec|execdir|ok|okdir|fprint\w*|fls)",
    "fd": r"-[xX]|--exec.*",
    "sed": r"-\w*[iIf].*|--in-place.*|(?:.*[/;\d] ?)?[wW] \S.*|s/.*/.*/\w*e\w*",
    "awk": r"-[if].*|.*(?:system|getline|print[^}]*[>|]).*",
    "sort": r"-\w*o.*|--output.*",
    "uniq": r"[^-].*",
    "yq": r"-\w*i\w*|--inplace",
    "xxd": r"-r.*",
    "curl": r"-[a-zA-Z]*[dFToOcK].*|-[a-zA-Z]*X(?!GET|HEAD).+|(?i:POST|PUT|PATCH|DELETE)"
    r"|--(?:data|form|json|upload|output|remote-name|cookie-jar|config|request=).*",
    "date": r"-s.*|--set.*|\d+",
    "hostname": r"[^-].*",
    "env": r".+",
    "mount": r".+",
    "ifconfig": r"up|down|inet|[\d.]+",
    "dmesg": r"-\w*[cC]\w*|--(?:read-)?clear",
    "journalctl": r"--(?:vacuum|rotate|flush).*",
    "ip": r"add|del|delete|set|flush|change|replace|exec",
    "eslint": r"--fix.*",
}
"""Programs that only read, unless an argument matches."""
READERS_IF = {
    "tar": r"-?[vzjJ]*t[vzjJ]*f?|--list",
    "unzip": r"-[ltp]",
    "crontab": r"-l",
    "gzip": r"-[lt]",
    "rsync": r"-[a-zA-Z]*n[a-zA-Z]*|--dry-run",
    "make": r"-n|--dry-run",
    "wget": r"--spider|-q?O-",
    "dpkg": r"-[lLsS]|--list",
    "rpm": r"-q\w*",
    "black": r"--check|--diff",
    "prettier": r"--check",
    "tsc": r"--noEmit",
    "nginx": r"-[tTvV]",
    "openssl": r"s_client|-noout",
}
"""Programs that only read if an argument matches."""
_SQL_CLIENTS = frozenset("psql mysql mariadb sqlite3 duckdb sqlcmd".split())
_SHELLS = frozenset("sh bash zsh dash fish pwsh powershell".split())
_RUNNERS = _SHELLS | frozenset("python python3 node npx uvx".split())
_POWERSHELL_READS = frozenset(
    "get test select where sort format measure compare resolve group convertto convertfrom find search".split()
)

_TOOLS = frozenset(
    """alembic apt apt-cache apt-get brew bundle cargo composer conda defaults diskutil dnf docker docker-compose
    dotnet gem git go helm hg minikube npm oc pip pip3 pm2 pnpm podman poetry pulumi ruff snap svn terraform tmux ufw
    uv vagrant vault winget yarn yum""".split()
)
"""Programs whose first word says what they do. So does that of any whose name ends in "ctl" or "-cli"."""
_DEEP_TOOLS = frozenset("aws az gcloud gsutil gh".split())
"""Programs that name a thing, in any number of words, before the verb."""
_COMMAND_GROUPS = frozenset(
    """auth bisect cache compose config container context image kv mod network node pip plugin remote repo rollout
    service services stash state submodule system volume workspace worktree""".split()
)
_READING_SUBCOMMANDS = frozenset(
    """audit blame can-i cat cat-file check checks cluster-info current current-context describe df diff doctor du
    events exists explain freeze get grep head help hget hgetall history images info inspect is-active is-enabled keys
    lint list log logs lrange ls ls-files ls-remote ls-tree outdated output ping plan policy ps query read reflog
    rev-list rev-parse scan search shortlog show smembers stats status tail template test top tree ttl validate verify
    vet view whoami why""".split()
)
_LIST_OR_CHANGE = frozenset("branch tag remote config".split())
_OPTIONS_WITH_A_VALUE = frozenset("-C -c -n -f -h -p --namespace --context --profile --region --project".split())

_PURPOSES = {
    r"(?:rm|rmdir|del|shred) |find .* -delete": "delete files",
    r"(?:zip|gzip(?! -\w*[dlt])|tar -?[a-z]*c[a-z]*) ": "archive files",
    r"mv ": "move files",
    r"(?:cp|scp|rsync) ": "copy files",
    r"git commit\b": "commit changes",
    r"git tag (?!-d|--delete)": "tag a version",
    r"git push\b(?!.* (?:-d|--delete|:))": "push changes",
}
"""What a command does, by how it starts."""


def mark_command_outcomes(actions: list[Action]) -> None:
    failures: set[tuple[str, Effect]] = set()
    for run in having({Verb.RUN}, actions):
        ending = run.terminal or Terminal()
        if run.value in _TIDYING:
            drop(Omission.NO_EFFECT, run)
        elif ending.exit_code == _INTERRUPTED or (ending.exit_code is None and "^C" in ending.output[-20:]):
            run.outcome = Outcome.INTERRUPTED
        elif ending.exit_code:
            run.outcome = Outcome.FAILED
            failures.add(_job(run.value))
        elif failures and (job := _job(run.value)) in failures:
            failures.remove(job)
            run.is_retry = True


def _job(line: str) -> tuple[str, Effect]:
    """A query is no second try at an update, though one program runs both."""
    return operation(line), effect_of_line(line)


def operation(line: str) -> str:
    """The first program and its subcommand, such as "git push": what stays the same when only arguments change."""
    commands = [command.unwrapped() for command in parse_line(line).commands if command.words]
    words = [word.text for word in commands[0].words[:5]] if commands else [line.partition(" ")[0]]
    while len(words) > 1 and (words[0] in _RUNNERS or words[0] == "-m"):
        del words[0]
    length = 3 if words[0] in _DEEP_TOOLS or {"run", *_COMMAND_GROUPS}.intersection(words[1:2]) else 2
    subcommands = [] if words[0] in _READERS else takewhile(_SUBCOMMAND.fullmatch, words[1:length])
    return " ".join([words[0], *subcommands])


def effect_of_line(line: str, depth: int = 0) -> Effect:
    """A read only if every program on the line is known to be one, and no output goes to a file."""
    parsed = parse_line(line)
    effect = READ if parsed.understood and depth < _DEEPEST_SHELL else UNSURE
    for command in parsed.commands:
        if any(redirect.writes_a_file for redirect in command.redirects):
            return WRITE
        if effect is READ and not _reads(command.unwrapped(), depth):
            effect = UNSURE
    return effect


def _reads(command: Command, depth: int) -> bool:
    program, arguments = command.program, command.arguments
    if not command.words or arguments in _ASKS_ABOUT_ITSELF:
        return True
    # A script of the project's own may have the name of a known program.
    if command.words[0].text.startswith(".") or command.words[0].expands:
        return False
    if program in _READERS or (arguments[:1] == ["-v"] and program in ("command", *_RUNNERS)):
        return True
    if pattern := READERS_UNLESS.get(program):
        return not any(re.fullmatch(pattern, argument, re.DOTALL) for argument in arguments)
    if pattern := READERS_IF.get(program):
        return any(re.fullmatch(pattern, argument) for argument in arguments)
    if program in _SQL_CLIENTS:
        return any(map(_READING_SQL.match, arguments)) and not any(map(_WRITING_SQL.search, arguments))
    if len(arguments) > 1 and (program == "ssh" or (program in _SHELLS and arguments[0] == "-c")):
        return effect_of_line(" ".join(arguments[1:]), depth + 1) is READ
    if program in _TOOLS or program in _DEEP_TOOLS or program.endswith(("ctl", "-cli")):
        return _subcommand_reads(program, arguments)
    verb, hyphen, _ = program.partition("-")
    is_cmdlet = bool(hyphen) and verb.istitle() and "." not in program
    return is_cmdlet and verb.lower() in _POWERSHELL_READS and "{" not in "".join(arguments)


def _subcommand_reads(program: str, arguments: list[str]) -> bool:
    words = [
        argument.lower()
        for before, argument in zip(["", *arguments], arguments, strict=False)
        if not argument.startswith("-") and before not in _OPTIONS_WITH_A_VALUE
    ]
    if any(map(_CHANGING_OPTION.fullmatch, arguments)):
        return False
    if any(argument.startswith("--dry-run") and argument != "--dry-run=none" for argument in arguments):
        return not {"exec", "run"}.intersection(words[:1])
    if program == "git" and _LIST_OR_CHANGE.intersection(words[:1]):
        names_nothing = len(words) == (2 if words[0] == "config" else 1) and "-f" not in arguments
        if names_nothing or any(map(_GIT_LISTING.fullmatch, arguments)):
            return True
    for word in words:
        if {word, re.split("[-_]", word)[0]} & _READING_SUBCOMMANDS or words == ["version"]:
            return True
        is_a_change = reading_of(word).verb or word in ("rm", "cp", "mv", "put", "ssh", "edit") or not word.isalpha()
        names_a_thing = program in _DEEP_TOOLS and (word is words[0] or not is_a_change)
        if not (names_a_thing or word in _COMMAND_GROUPS):
            return False
    return False


def purposes_of(line: str) -> list[str]:
    """What its programs do, where that is certain. Any other command speaks for itself."""
    commands = [command.unwrapped() for command in parse_line(line).commands]
    texts = [" ".join([command.program, *command.arguments]) for command in commands if not _reads(command, 0)]
    return [purpose for start, purpose in _PURPOSES.items() if any(re.match(start, text) for text in texts)]


def may_have_failed(run: Action) -> bool:
    """A line's exit status is only that of its last command, and some recorders keep none."""
    ending = run.terminal or Terminal()
    is_unknown = ending.exit_code is None or (not ending.exit_code and len(parse_line(run.value).commands) > 1)
    return is_unknown and tells_of_failure(ending.output[-_OUTPUT_READ:])


def only_prints(line: str) -> bool:
    return all(command.unwrapped().program in ("echo", "printf") for command in parse_line(line).commands)
