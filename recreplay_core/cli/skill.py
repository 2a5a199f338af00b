"""`recreplay skill`: build, show, list and install."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from recreplay_core.cli.output import show, tell, warn
from recreplay_core.cli.suite_option import SuiteOption, masking_rules
from recreplay_core.errors import InputError, suggestion
from recreplay_core.text import command_line, one_line

if TYPE_CHECKING:
    from recreplay_core.skills.model_builder import ModelBuilder

_AGENTS = "claude, codex, copilot or generic"
SkillArgument = Annotated[str, typer.Argument(metavar="SKILL", help="A skill's name, or its folder.")]


def build(
    path: Annotated[Path, typer.Argument(help="The recording.")],
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Write DIR/NAME/, not into the library.")] = None,
    name: Annotated[str, typer.Option(help="The skill's name. By default it is made from the task.")] = "",
    agent: Annotated[str, typer.Option("--to", metavar="AGENT", help=f"Fit it to {_AGENTS}.")] = "",
    claude: Annotated[bool, typer.Option("--claude", help="Have Claude improve the plan. Calls the API.")] = False,
    model: Annotated[str, typer.Option(help="The model. Without --profile, it implies --claude.")] = "",
    profile: Annotated[str, typer.Option(metavar="P", help="Have this profile's model improve the plan.")] = "",
    suite: SuiteOption = None,
) -> None:
    """Turn a recording into SKILL.md and SKILL.json, and show the plan. Installs nothing."""
    from recreplay_core.llm import LiveModel
    from recreplay_core.loading import load_recording
    from recreplay_core.privacy import Masker
    from recreplay_core.skills import agents, build_skill, store
    from recreplay_core.skills.plan_text import summarise

    store.check_name(name)
    if agent:
        agents.agent_named(agent)
    recording = load_recording(path, masker=Masker(masking_rules(suite)))
    for warning in recording.warnings:
        warn(warning)
    if claude or model or profile:
        live = LiveModel()
        skill = _model_builder(model, profile, suite or Path("evals")).build(recording, live)
        tell(str(live.usage))
    else:
        skill = build_skill(recording)
    skill = agents.fitted(skill, agent) if agent else skill
    folder, skill = store.save(skill.model_copy(update={"name": name or skill.name}), out or store.library())
    show(f"{summarise(skill)}\n\nWritten to {folder}")
    if skill.revision > 1:
        tell(f"It replaces an earlier skill of that name, which is kept in {folder / store.ARCHIVE}")
    for shortfall in agents.shortfalls(skill):
        warn(shortfall)
    given = str(folder) if out else skill.name
    command = command_line(["recreplay", "skill", "install", given, "--to", agent or "claude"])
    tell(f"To change the plan, edit {store.PLAN_FILE} there. To install it, run: {command}")


def _model_builder(model: str, name: str, suite: Path) -> "ModelBuilder":
    from recreplay_core.harness.suite import load_settings
    from recreplay_core.llm import ModelSettings
    from recreplay_core.skills.model_builder import ModelBuilder

    chosen = {"model": model} if model else {}
    if not name:
        return ModelBuilder(ModelSettings.model_validate(chosen))
    profiles = {key: one for key, one in load_settings(suite).all_profiles.items() if one.kind == "model"}
    if name not in profiles:
        hint = suggestion(name, profiles) if profiles else 'Add one, with a describer such as "openai".'
        raise InputError(f'{suite / "suite.toml"}: no profile with a model is named "{name}". {hint}')
    prompt = profiles[name].skill_prompt
    return ModelBuilder(profiles[name].model_copy(update=chosen), suite / prompt if prompt else None)


def show_plan(skill: SkillArgument) -> None:
    """Check a skill after an edit, and print the SKILL.md that would be installed."""
    from recreplay_core.skills import store

    show(store.read_draft(store.find(skill)).files[store.TEXT_FILE].rstrip())


def list_skills(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="A folder of skills. Default: the library.")
    ] = None,
) -> None:
    """List the skills that have been built, and how their scheduled runs went."""
    from tabulate import tabulate

    from recreplay_core.skills import store
    from recreplay_core.skills.scheduling import schedule_table

    if folder and not folder.is_dir():
        raise InputError(f"{folder}: not a folder. Give the one that `skill build --out` was given.")
    skills, problems = store.load_all(folder or store.library())
    for problem in problems:
        warn(problem)
    rows = [(skill.name, skill.revision, skill.surface, one_line(skill.title, 80)) for skill in skills]
    if rows:
        show(tabulate(rows, ["name", "version", "surface", "title"]))
    else:
        tell(f"No skills in {folder or store.library()}. Build one with: recreplay skill build RECORDING")
    if table := schedule_table(folder):
        show(f"\n{table}")


def install(
    skill: Annotated[str, typer.Argument(metavar="SKILL", help='A name or folder. "recreplay" is our own skill.')],
    to: Annotated[str, typer.Option(metavar="AGENT", help=f"{_AGENTS}.")] = "",
    project: Annotated[bool, typer.Option("--project", help="For the project in this folder, not for you.")] = False,
    folder: Annotated[
        Path | None, typer.Option("--dir", metavar="DIR", help="Any folder of skills, in place of the agent's.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Show a skill, ask, and copy it to where an agent finds it."""
    from recreplay_core.skills import agents, store

    if not (to or folder) or (project and folder):
        raise InputError(f"say where to install it: --to {_AGENTS} (with --project or not), or --dir DIR.")
    parent = folder or agents.agent_named(to).skills_folder(project=project)
    draft = store.own_draft() if skill == store.OWN_SKILL else store.read_draft(store.find(skill), to)
    store.check_is_ours(parent / draft.name)
    for shortfall in draft.shortfalls:
        warn(shortfall)
    if not yes:
        show(draft.files[store.TEXT_FILE])
        if not confirmed(f"Install this in {parent / draft.name}?"):
            raise InputError("nothing was installed. Answer yes, or pass --yes.")
    show(f"Installed {store.place(draft, parent)}")


def confirmed(question: str) -> bool:
    """No answer, as in a script, is a no."""
    sys.stdout.flush()
    tell(f"{question} [y/N]")
    return sys.stdin.readline().strip().lower() in ("y", "yes")
