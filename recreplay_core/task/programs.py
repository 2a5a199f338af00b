"""What is known of command-line programs. Whatever is not listed here may change something."""

READERS = frozenset(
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
SQL_CLIENTS = frozenset("psql mysql mariadb sqlite3 duckdb sqlcmd".split())
SHELLS = frozenset("sh bash zsh dash fish pwsh powershell".split())
RUNNERS = SHELLS | frozenset("python python3 node npx uvx".split())
POWERSHELL_READS = frozenset(
    "get test select where sort format measure compare resolve group convertto convertfrom find search".split()
)

TOOLS = frozenset(
    """alembic apt apt-cache apt-get brew bundle cargo composer conda defaults diskutil dnf docker docker-compose
    dotnet gem git go helm hg minikube npm oc pip pip3 pm2 pnpm podman poetry pulumi ruff snap svn terraform tmux ufw
    uv vagrant vault winget yarn yum""".split()
)
"""Programs whose first word says what they do. So does that of any whose name ends in "ctl" or "-cli"."""
DEEP_TOOLS = {"aws": "AWS", "az": "Azure", "gcloud": "Google Cloud", "gsutil": "Google Cloud", "gh": "GitHub"}
"""Programs that name a thing, in any number of words, before the verb. Each has the service that it works on."""
GROUPS = frozenset(
    """auth bisect cache compose config container context image kv mod network node pip plugin remote repo rollout
    service services stash state submodule system volume workspace worktree""".split()
)
"""Subcommands that have subcommands of their own."""
READING_SUBCOMMANDS = frozenset(
    """audit blame can-i cat cat-file check checks cluster-info current current-context describe df diff doctor du
    events exists explain freeze get grep head help hget hgetall history images info inspect is-active is-enabled keys
    lint list log logs lrange ls ls-files ls-remote ls-tree outdated output ping plan policy ps query read reflog
    rev-list rev-parse scan search shortlog show smembers stats status tail template test top tree ttl validate verify
    vet view whoami why""".split()
)
GIT_LISTS = frozenset("branch tag remote config".split())
"""They list when given no name, and otherwise change."""
OPTIONS_WITH_A_VALUE = frozenset("-C -c -n -f -h -p --namespace --context --profile --region --project".split())

PURPOSES = {
    r"(?:rm|rmdir|del|shred) |find .* -delete": "delete files",
    r"(?:zip|gzip(?! -\w*[dlt])|tar -?[a-z]*c[a-z]*) ": "archive files",
    r"mv ": "move files",
    r"(?:cp|scp|rsync) ": "copy files",
    r"git commit\b": "commit changes",
    r"git tag (?!-d|--delete)": "tag a version",
    r"git push\b(?!.* (?:-d|--delete|:))": "push changes",
}
"""What a command does, by how it starts."""
