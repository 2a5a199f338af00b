"""A skill on disk: a folder named after it, with SKILL.json, SKILL.md and an archive of earlier versions."""

import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from filelock import FileLock

from recreplay_core.errors import InputError, suggestion
from recreplay_core.files import MEGABYTE, explaining_os_errors, home, read_text, write_atomically
from recreplay_core.patterns import regex
from recreplay_core.skills.agents import fitted, shortfalls
from recreplay_core.skills.model import FORMAT, MAX_NAME, SKILL_NAME, Skill
from recreplay_core.skills.problems import problems_of
from recreplay_core.skills.render import digest, for_its_agent, plan_digest, render, render_tools
from recreplay_core.validation import parse_json, validate

PLAN_FILE = "SKILL.json"
TEXT_FILE = "SKILL.md"
ARCHIVE = "archive"
OWN_SKILL = "recreplay"
MAX_SKILL_BYTES = 4 * MEGABYTE
# A formatter may change the front matter's quotes.
_OUR_MARKS = {PLAN_FILE: regex(f'"{FORMAT}"'), TEXT_FILE: regex(r"""\n +generator: ["']?recreplay["']?[ \t]*\n""")}
_FRONT_MATTER = regex(r"\s*---[ \t]*\n(.*?)\n---[ \t]*\n(.*)", re.DOTALL)
_ENTRY = regex(r"""^ *([^\s:][^:\n]*):[ \t]*["']?(.*?)["']?[ \t]*$""", re.MULTILINE)
_OUR_KEYS = frozenset("name description metadata generator version surface plan-digest body-digest".split())


@dataclass(frozen=True)
class Draft:
    """A skill as it was read, once: what the person reviews is exactly what is installed."""

    name: str
    files: dict[str, str]
    shortfalls: tuple[str, ...] = ()
    """The tools that it needs and its agent lacks."""


def library() -> Path:
    return home() / "skills"


def folders_in(parent: Path) -> list[Path]:
    return sorted(path.parent for path in parent.glob(f"*/{PLAN_FILE}"))


def in_library(name: str) -> Path | None:
    """By the name of its folder or, after an edit has renamed it, by the name in its plan."""
    folders = folders_in(library())
    if library() / name in folders:
        return library() / name
    return next((folder for folder in folders if _is_named(name, folder)), None)


def _is_named(name: str, folder: Path) -> bool:
    try:
        return load(folder).name == name
    except InputError:
        return False


def find(skill: str) -> Path:
    """The folder of a skill given by its name in the library, its folder, one of its files or its parent."""
    path = Path(skill).expanduser()
    with explaining_os_errors(path, "read"):
        if path.is_file() and path.name in (PLAN_FILE, TEXT_FILE):
            return path.parent
        if (path / PLAN_FILE).is_file():
            return path
        if folder := in_library(skill):
            return folder
        if len(inside := folders_in(path)) == 1:
            return inside[0]
    choices = [str(folder) for folder in inside] or [folder.name for folder in folders_in(library())]
    hint = suggestion(skill, choices) if choices else "Build one with: recreplay skill build RECORDING"
    raise InputError(f"{skill}: not a skill's name, nor a folder with a {PLAN_FILE}. {hint}")


def load(folder: Path) -> Skill:
    path = folder / PLAN_FILE
    skill = validate(Skill, parse_json(read_text(path, MAX_SKILL_BYTES), str(path)), str(path))
    if problems := problems_of(skill):
        raise InputError(f"{path}: {problems[0]}")
    return skill


def load_all(parent: Path) -> tuple[list[Skill], list[str]]:
    """The skills in a folder, and what is wrong with those that cannot be read."""
    skills, problems = [], []
    for folder in folders_in(parent):
        try:
            skills.append(load(folder))
        except InputError as error:
            problems.append(str(error))
    return skills, problems


def check_name(name: str) -> None:
    if name and (len(name) > MAX_NAME or not re.fullmatch(SKILL_NAME, name) or name == OWN_SKILL):
        raise InputError(
            f'"{name}" cannot name a skill. Use up to {MAX_NAME} lower-case letters and digits, with single hyphens '
            f'between words, and not "{OWN_SKILL}".'
        )


def own_draft() -> Draft:
    """The skill that teaches an agent to use recreplay."""
    return Draft(OWN_SKILL, {TEXT_FILE: read_text(Path(__file__).parent / "own" / TEXT_FILE)})


def draft_of(skill: Skill, body: str | None = None) -> Draft:
    return Draft(skill.name, {PLAN_FILE: skill.to_json(), TEXT_FILE: render(skill, body)}, tuple(shortfalls(skill)))


def read_draft(folder: Path, agent: str = "") -> Draft:
    """With the person's edits, to SKILL.json or to the text of SKILL.md. The front matter is always ours."""
    skill = load(folder)
    body = _edited_body(skill, folder / TEXT_FILE)
    if not agent or agent == skill.agent:
        return draft_of(skill, body)
    if body and skill.agent:
        raise InputError(
            f"{folder / TEXT_FILE}: it was edited for the agent {skill.agent}, so its tools cannot be changed. "
            f"Move the edits into {PLAN_FILE} and delete it, or build the skill again with --to {agent}."
        )
    skill = fitted(skill, agent)
    return draft_of(skill, body and f"{for_its_agent(skill, body.strip())}\n\n{render_tools(skill)}")


def _edited_body(skill: Skill, path: Path) -> str | None:
    if not path.exists():
        return None
    parts = _FRONT_MATTER.match(read_text(path, MAX_SKILL_BYTES))
    written = dict(_ENTRY.findall(parts[1])) if parts else {}
    same_plan = written.get("plan-digest") == plan_digest(skill)
    ours = dict(_ENTRY.findall(render(skill).partition("\n---\n")[0]))
    renamed = same_plan and any(written.get(key) != ours[key] for key in ("name", "description"))
    if parts is None or written.keys() != _OUR_KEYS or renamed:
        raise InputError(
            f"{path}: its front matter was edited. It is written from {PLAN_FILE}, and never pre-approves a tool. "
            f"Undo the edit or delete this file, and change the name or description in {PLAN_FILE}."
        )
    if digest(parts[2]) == written["body-digest"]:
        return None
    if not same_plan:
        raise InputError(
            f"{path}: both it and {PLAN_FILE} were edited. Move this file's edits into {PLAN_FILE}, then delete it."
        )
    return parts[2]


def save(skill: Skill, parent: Path) -> tuple[Path, Skill]:
    """Stores a newly built skill as the next version of its name."""
    folder = parent / skill.name
    with _locked(folder):
        skill = skill.model_copy(update={"revision": _archive(folder) + 1})
        _write(draft_of(skill), folder)
    return folder, skill


def place(draft: Draft, parent: Path) -> Path:
    """Puts a copy in a folder of skills. What it replaces is archived."""
    folder = parent / draft.name
    with _locked(folder):
        if _contents(folder) != draft.files:
            _archive(folder)
            _write(draft, folder)
    return folder


def check_is_ours(folder: Path) -> None:
    with explaining_os_errors(folder, "read"):
        taken = folder.exists() and any(not path.name.startswith(".recreplay") for path in folder.iterdir())
    if not taken:
        return
    files = _contents(folder)
    name = TEXT_FILE if TEXT_FILE in files else PLAN_FILE
    if not _OUR_MARKS[name].search(files.get(name, "")):
        raise InputError(
            f"{folder}: holds something that recreplay did not write, and is left as it is. "
            f"Give the skill another name, with --name or in its {PLAN_FILE}."
        )


def _locked(folder: Path) -> FileLock:
    check_is_ours(folder)
    lock = folder / ".recreplay.lock"
    with explaining_os_errors(folder, "write"):
        folder.mkdir(parents=True, exist_ok=True)
        lock.touch()
    return FileLock(lock)


def _contents(folder: Path) -> dict[str, str]:
    return {name: read_text(folder / name, MAX_SKILL_BYTES) for name in _OUR_MARKS if (folder / name).is_file()}


def _write(draft: Draft, folder: Path) -> None:
    for name, text in draft.files.items():
        write_atomically(folder / name, text)


def _archive(folder: Path) -> int:
    """Keeps the files as they are, even if an edit broke them. Returns their version, or 0 if there are none."""
    if not (files := _contents(folder)):
        return 0
    stated = re.search(r'"revision": *(\d{1,9})|  version: "(\d{1,9})"', "".join(files.values()))
    revision = int(stated[1] or stated[2]) if stated else 1
    # Not named SKILL.md, which an agent would load as one more skill.
    stems = (f"v{revision}-{copy}" if copy > 1 else f"v{revision}" for copy in count(1))
    stem = next(stem for stem in stems if not any((folder / ARCHIVE).glob(f"{stem}.*")))
    for name, text in files.items():
        write_atomically(folder / ARCHIVE / f"{stem}{Path(name).suffix}", text)
    return revision
