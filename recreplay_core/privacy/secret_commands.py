"""Commands that fetch a secret or store one. What they print, or are given, is secret whatever it looks like."""

import re
from collections.abc import Iterator
from functools import cache

from recreplay_core.patterns import regex
from recreplay_core.privacy import vocabulary
from recreplay_core.privacy.cues import PatternSet
from recreplay_core.privacy.decoding import encodable
from recreplay_core.privacy.findings import CREDENTIALS, PLACEHOLDER, SECRET, Finding
from recreplay_core.privacy.looks import describes, is_stand_in
from recreplay_core.privacy.printed import describes_a_secret, values_in
from recreplay_core.privacy.shapes import Search
from recreplay_core.privacy.terms import has_terms, kind_of_label, words_of
from recreplay_core.recording.shell import Command, Word, parse_line

_FETCHES = r"""
    (?:vault|bao) (?:kv get|read|unwrap|print|token create|operator init|write .*(?:secret-id|decrypt))
    op (?:read|item get|get item|document get|signin .*--raw) | (?:bw|rbw) (?:get|unlock|generate|list items|code)
    (?:lpass|keepassxc-cli|gopass|passage) (?:show|generate) | keyring get | secret-tool (?:lookup|search)
    kwallet-query | security (?:find-\w+-password|dump-keychain) | git credential(?:-\w+)? (?:fill|get)
    docker-credential-\S+ get | secretsmanager (?:batch-)?get- | ssm get-param.*--with-decryption | kms decrypt
    configure export-credentials | sts (?:get-session-token|get-federation-token|assume-role)
    iam create-access-key | secrets versions access | keyvault secret (?:show|download|set)
    az .* (?:keys list|list-keys|show-connection-string|credential (?:show|reset))
    (?:kubectl|oc|k)\b.* get secrets?\b.* (?:-o|--output|--template)[ =]?(?:json|yaml|go-|template|custom|\S*\{)
    view-secret | (?:kubectl|oc|k)\b.* create token | oc whoami (?:-t|--show-token) | config view .*--raw
    (?:doppler|infisical) secrets(?:$| get| download| -) | chamber (?:read|export|env) | credstash get
    berglas access | (?:sops|gpg2?|age|systemd-creds)(?: .*)? (?:-d|--decrypt|decrypt)(?: |$)
    ansible-vault (?:view|decrypt) | credentials:show | user-secrets list | conjur variable get | akeyless get-
    (?i:get-\w*secret\w*) | nmcli .*--show-secrets | openssl (?:rand|passwd)
    (?:pwgen|mkpasswd|apg|diceware|xkcdpass|oathtool)(?: |$) | wg gen(?:key|psk) | (?:rails|rake) secret$
    .*(?:/dev/urandom|secrets\.token_|get_random_secret_key)
"""
_STORES = r"""
    (?:vault|bao) (?:kv (?:put|patch)|write) | secrets? (?:set|put|create|update|versions add) | create secret
    (?:create|update)-secret | put-secret-value | put-parameter .*SecureString | put-parameter .*/secrets?/
    op item (?:create|edit) | (?:go)?pass insert | secret-tool store | keyring set | chamber write | credstash put
    encrypt_string
    login .*--(?:password-stdin|with-token)
"""
_SOLE_PASSWORD_STORE = regex(r"(?!(?:ls|list|init|insert|add|edit|rm|mv|cp|git|find|grep|help|version)\b)\S")
_VALUE_OPTIONS = frozenset({"--secret-string", "--value", "--body", "--plaintext", "-SecretValue"})
_LAST_IS_THE_VALUE = regex(r"user-secrets set|chamber write|credstash put")

_FILTERS = frozenset(
    "jq yq base64 grep egrep rg head tail cut awk sed tr cat tee sort uniq less more xargs column fold rev".split()
)
_CLIPBOARDS = frozenset({"pbcopy", "xclip", "xsel", "wl-copy", "clip"})
_FILE_READERS = frozenset({"cat", "head", "tail", "less", "more", "bat", "type", "Get-Content", "gc", "base64", "grep"})
_ECHOES = frozenset({"echo", "printf", "printenv", "Write-Host", "Write-Output"})
_RUNS_ANOTHER = frozenset({"ssh", "sh", "bash", "zsh", "docker", "podman", "kubectl", "oc", "k", "su"})
_READING = frozenset("get show print read reveal output view fetch retrieve access generate display".split())
_ONLY_NAMES = frozenset(
    "help list ls describe get-credentials delete rm revoke --version git pip man which grep rg curl".split()
)
_ASKS_FOR_NO_VALUE = frozenset(
    """ls list find which wc count test check status branch checkout commit rev log set put delete rm revoke cd mkdir
    install build run start stop restart version kubectl""".split()
)
_LONE_VALUE = regex(r"""\s*["']?([^\s"'{\[][^\s"']{3,})["']?[ \r]*(?:\n\s*\n|\n?\Z)""")
_SECRET_FILE = regex(r"(?i)/secrets?/|/g?shadow$|htpasswd$|\.key$|(?:^|[/._-])(?:pass|pw|creds|keys?)(?:\.txt)?$")
_NO_SECRET_FILE = regex(r"/etc/passwd$|\.(?:pub|md|log|py|[jt]sx?|go|rs|rb|java|php|cs|c|h|sh|tf|html|css|example)$")

_PROMPT = (
    r"(?:[\w(\[~/][^\n$%#=]{0,80}?[@~/:)\]-][^\n$%#=]{0,40}?|[~/] ?)?[$%❯] "  # dana@mac ~ %
    r"|(?:\S{0,40}[@-][^\n#]{0,60}?[^\s#]|[~/]\S* )# |(?:PS )?(?:[A-Z]:\\|[~/])[^\n>]{0,80}> "
    r"|➜ +\S+(?: git:\S+)?(?: ✗)? "
)
_INDENTED_PROMPT = regex(rf"[ \t]{{0,16}}({_PROMPT})")
_PROMPTED = regex(rf"(?m)^{_INDENTED_PROMPT.pattern}(\S[^\n]*)\n")
_FAILED = regex(
    r"(?i)\s*(?:an )?(?:error|usage|fatal)\b|.*(?:not found|no such file|denied|not be found|no value found)"
)


def printed_secrets(line: str, output: str, exit_code: int | None = None) -> list[tuple[int, int]]:
    """Where the output of a command line holds what the line asked for."""
    if not _may_be_about_secrets(line):
        return []
    failed = _FAILED.match(output[:500]) and (exit_code != 0 or output.partition("\n")[0].count(" ") > 2)
    if failed:
        return []
    if _secret_reaches(line, clipboard=False):
        return list(values_in(output, line))
    lone = _LONE_VALUE.match(output)
    return [lone.span(1)] if lone and _may_be_the_answer(line, lone[1]) else []


def _may_be_the_answer(line: str, printed: str) -> bool:
    """Any command that names a secret and prints one bare value, as `jq -r .password` does."""
    if is_stand_in(printed) or describes(printed) or PLACEHOLDER.search(printed) or printed in line:
        return False
    commands = [command for pipeline in _pipelines(line) for command in pipeline]
    # An option or an assignment gives a secret, and does not ask for one.
    words = [word.text for command in commands for word in command.words if not re.search(r"^-|[= ]", word.text)]
    names = [re.split(r"[/\\]", word)[-1].removeprefix("show") for word in words if word != "/etc/passwd"]
    asks = any(_names_a_credential(re.sub(r"\.(?:py|sh|js|rb|ps1)$", "", name)) for name in names)
    return asks and _ASKS_FOR_NO_VALUE.isdisjoint(words_of(" ".join(words)))


def copies_a_secret(line: str) -> bool:
    return _may_be_about_secrets(line) and _secret_reaches(line, clipboard=True)


def _may_be_about_secrets(line: str) -> bool:
    return _is_listed(_FETCHES, line) or has_terms(line) or "shadow" in line or "creds" in line


def _is_listed(table: str, line: str) -> bool:
    return bool(_compiled(table).held_by(encodable(line)))


@cache
def _compiled(table: str) -> PatternSet:
    return PatternSet({0: _any_of(table)})


def _any_of(table: str) -> str:
    """Any of a table's patterns, from the start of a word."""
    patterns = re.split(r" \| |\n +", table.strip())
    return rf"(?:^|[ /(`])(?:{'|'.join(patterns)})"


def _secret_reaches(line: str, *, clipboard: bool) -> bool:
    """Whether a command fetches a secret that then reaches the screen, or else the clipboard."""
    for pipeline in _pipelines(line):
        fetching = next((index for index, command in enumerate(pipeline) if _fetches(command)), None)
        if fetching is None:
            continue
        is_copied = pipeline[-1].program in _CLIPBOARDS or not {"-c", "--clip"}.isdisjoint(pipeline[-1].arguments)
        only_filters = all(command.program in _FILTERS for command in pipeline[fetching + 1 :])
        is_filed = any(each.writes_a_file for each in pipeline[-1].redirects)
        if is_copied if clipboard else only_filters and not is_filed:
            return True
    return False


def _pipelines(line: str) -> list[list[Command]]:
    """Without the substitutions, whose output goes to the command around them."""
    pipelines: list[list[Command]] = []
    covered = 0
    for command in parse_line(line).commands:
        if (words := command.assignments + command.words) and words[0].start >= covered:
            covered = words[-1].end
            if command.piped and pipelines:
                pipelines[-1].append(command.unwrapped())
            else:
                pipelines.append([command.unwrapped()])
    return pipelines


def _fetches(command: Command) -> bool:
    program, arguments = command.program, command.arguments
    if program in _ECHOES:
        return any(_echoes_a_secret(word, program) for word in command.words[1:])
    if program in _RUNS_ANOTHER:
        arguments = " ".join(arguments).split()
    plain = [program, *(argument for argument in arguments if " " not in argument or "{" in argument)]
    if "--help" in plain or "-h" in plain[-1:]:
        return False
    if program in ("pass", "gopass") and _SOLE_PASSWORD_STORE.match(" ".join(arguments)):
        return True
    if _is_listed(_FETCHES, " ".join(plain)):
        return True
    for index, word in enumerate(plain if program in _RUNS_ANOTHER else plain[:1]):
        if word in _FILE_READERS:
            files = [name for name in plain[index + 1 :] if not name.startswith("-")]
            # The first argument of grep is what it looks for.
            return any(map(_is_secret_file, files[1:] if word == "grep" else files))
        if word in _ECHOES:
            return any(_names_a_credential(name) for name in plain[index + 1 :] if word == "printenv" or "$" in name)
    return program not in _RUNS_ANOTHER and _asks_by_name(plain)


def _echoes_a_secret(word: Word, program: str) -> bool:
    if program == "printenv":
        return _names_a_credential(word.text)
    substituted = re.search(r"\$\((.*)\)", word.text) if word.expands else None
    if substituted:
        return _secret_reaches(substituted[1], clipboard=False)
    return word.expands and any(map(_names_a_credential, re.findall(r"\$\{?((?:env:)?\w+)", word.text)))


def _asks_by_name(words: list[str]) -> bool:
    """Any tool at all, as in `tool get db_password` or `tool auth token`."""
    if not _ONLY_NAMES.isdisjoint(words) or words[:2] in (["npm", "view"], ["npm", "show"]):
        return False
    named = [word for word in words if not word.startswith("-") or word.startswith(("--field", "--show"))]
    if not any(_names_a_credential(word.rpartition("/")[2]) for word in named):
        return False
    parts = words_of(" ".join(named))
    return not _READING.isdisjoint(parts) or bool(re.search(r"auth token$|tokens? create", " ".join(parts)))


def _names_a_credential(name: str) -> bool:
    parts = words_of(name)
    if parts[-1:] in (["pwd"], ["oldpwd"]) and len(parts) == 1:
        return False
    is_key = len(parts) > 1 and parts[-1] in ("key", "pass", "pw") and parts[-2] not in vocabulary.HARMLESS_BEFORE
    label = re.sub(r"(?<!s)s$", "", name.replace(":", " ").replace("-", "_"))
    return is_key or kind_of_label(label) in CREDENTIALS


def _is_secret_file(path: str) -> bool:
    if _NO_SECRET_FILE.search(path):
        return False
    name = re.split(r"[/\\]", path)[-1].lstrip(".")
    return bool(_SECRET_FILE.search(path)) or _names_a_credential(name.partition(".")[0]) or _names_a_credential(name)


def _find_in_transcript(text: str) -> Iterator[Finding]:
    """A terminal's screen, or a copy of one: each command follows a prompt, and its output runs to the next."""
    prompts = list(_PROMPTED.finditer(text))
    for prompt, limit in zip(prompts, _ends_of_outputs(prompts, len(text)), strict=True):
        start = prompt.end()
        # An output with no line break at its end has the next prompt on its own last line.
        ends = (text.find(prompt[1].rstrip(), start, limit + len(prompt[1])) if len(prompt[1]) > 2 else -1, limit)
        output = text[start : next(end for end in ends if end >= 0)].removesuffix(prompt[1])
        # An example that is set off in a document ends where its indent does.
        indent = _indent_of(prompt)
        if indent and (outdented := re.search(rf"(?m)^(?!{indent})[ \t]*\S", output)):
            output = output[: outdented.start()]
        for first, last in printed_secrets(prompt[2].rstrip(), output):
            yield Finding(start + first, start + last, SECRET)


def _ends_of_outputs(prompts: list[re.Match[str]], end_of_text: int) -> list[int]:
    """A line that is indented further may only look like a prompt, as "  share: 5% of calls" does, and ends nothing."""
    ends = [end_of_text] * len(prompts)
    running: list[int] = []
    for index, prompt in enumerate(prompts):
        while running and len(_indent_of(prompts[running[-1]])) >= len(_indent_of(prompt)):
            ends[running.pop()] = prompt.start()
        running.append(index)
    return ends


def _indent_of(prompt: re.Match[str]) -> str:
    return prompt.string[prompt.start() : prompt.start(1)]


def _find_stored(text: str) -> Iterator[Finding]:
    for line in re.finditer(r"(?:[^\n]|(?<=\\)\n)+", text):
        start = prompt.end() if (prompt := _INDENTED_PROMPT.match(line[0])) else 0
        typed = line[0][start:]
        for word, value in _stored_by(typed) if _is_listed(_STORES, typed) or ">" in typed else ():
            if value and not word.expands and not is_stand_in(value) and value[0] not in "@-":
                at = typed.rfind(value, word.start, word.end)
                first, last = (at, at + len(value)) if at >= 0 else (word.start, word.end)
                yield Finding(line.start() + start + first, line.start() + start + last, SECRET)


def _stored_by(line: str) -> Iterator[tuple[Word, str]]:
    for pipeline in _pipelines(line):
        first, last = pipeline[0], pipeline[-1]
        joined = " ".join(word.text for word in last.words)
        stores = _is_listed(_STORES, joined)
        files = [each.target.text for each in last.redirects if each.writes_a_file and each.target]
        if first.program in _ECHOES and len(first.words) > 1 and (stores or any(map(_is_secret_file, files))):
            yield first.words[-1], first.words[-1].text.removesuffix("\\n")
        elif stores:
            given = (each.target for each in last.redirects if each.operator.startswith("<<") and each.target)
            yield from ((word, word.text.strip()) for word in given)
            yield from _given_values(last)
            if _LAST_IS_THE_VALUE.search(joined):
                yield last.words[-1], last.words[-1].text


def _given_values(command: Command) -> Iterator[tuple[Word, str]]:
    for before, word in zip(command.words, command.words[1:], strict=False):
        option, text = word.text.split("=", 1) if re.match(r"--[\w-]+=", word.text) else (before.text, word.text)
        if option in _VALUE_OPTIONS:
            yield from ((word, text[start:end]) for start, end in values_in(text, ""))
        elif option == "--from-literal" or not option.startswith("--"):
            pair = re.fullmatch(r"(\w[\w.\[\]-]*)=(.+)", text)
            if pair and not describes_a_secret(pair[1]):
                yield word, pair[2]


SEARCHES = (
    Search(r"[$%#>❯➜] +\S[^\n]*\n[^\n]", _find_in_transcript),
    Search(rf"{_any_of(_STORES)}|\b(?:echo|printf) [^\n]*>", _find_stored),
)
