"""`recreplay skill schedule`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from recreplay_core.cli.output import show, tell, warn
from recreplay_core.cli.replay import ask_secret
from recreplay_core.cli.skill import confirmed
from recreplay_core.errors import InputError

if TYPE_CHECKING:
    from recreplay_core.skills.model import Skill
    from recreplay_core.skills.scheduling.schedules import Schedule


def schedule(
    skill: Annotated[
        str, typer.Argument(metavar="[SKILL]", help="A skill's name or folder. With --remove or --run, a schedule.")
    ] = "",
    times: Annotated[
        list[str] | None, typer.Option("--at", metavar="HH:MM", help="A local time. '*:15' is every hour.")
    ] = None,
    days: Annotated[
        list[str] | None, typer.Option("--on", metavar="DAYS", help="Such as mon-fri, or 1,15. Default: every day.")
    ] = None,
    inputs: Annotated[
        list[str] | None, typer.Option("--input", "-i", metavar="NAME=VALUE", help="A value, as for replay.")
    ] = None,
    profile: Annotated[Path | None, typer.Option(metavar="DIR", help="A browser profile that is signed in.")] = None,
    browser: Annotated[str, typer.Option(metavar="PATH", help="The Chrome or Chromium program.")] = "",
    name: Annotated[str, typer.Option(help="The schedule's name. By default it is the skill's.")] = "",
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Agree to every run's changes, unasked.")] = False,
    listing: Annotated[bool, typer.Option("--list", help="List the schedules and their last runs.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Remove the schedule and its secrets.")] = False,
    run: Annotated[bool, typer.Option("--run", help="Run the schedule now, as the scheduler does.")] = False,
) -> None:
    """Replay a skill at set times, through launchd or a systemd user timer."""
    from recreplay_core.skills import scheduling, store

    adds = bool(times or days or inputs or profile or browser or name)
    if sum([adds, listing, remove, run]) > 1 or (not skill and (adds or remove or run)):
        raise InputError("give a skill with --at, a schedule with --remove or --run, or --list alone.")
    if listing or not skill:
        show(scheduling.schedule_table() or "No schedules. Make one with: recreplay skill schedule SKILL --at 09:00")
    elif remove:
        scheduling.remove_schedule(skill)
        show(f"Removed the schedule {skill}.")
    elif run:
        result = scheduling.run_schedule(skill)
        show(f"{result.ending.capitalize()}: {skill}\n{result.report}")
        raise typer.Exit(result.ending != scheduling.Ending.DONE)
    else:
        timetable, folder = scheduling.read_timetable(times or [], days or []), store.find(skill)
        plan = store.load(folder)
        planned, secrets = scheduling.plan_schedule(
            name or plan.name, folder, plan, timetable, inputs or [], ask_secret, profile=profile, browser=browser
        )
        _add(plan, planned, secrets, agreed=yes)


def _add(skill: "Skill", planned: "Schedule", secrets: dict[str, str], *, agreed: bool) -> None:
    from recreplay_core.skills import scheduling
    from recreplay_core.skills.plan_text import summarise

    timetable = planned.timetable
    for rule in skill.rules:
        warn(f"a scheduled run cannot apply the rule “{rule.text}”.")
    if not agreed:
        show(summarise(skill))
        if not confirmed(f"Run this {timetable}, and make its changes each time without asking?"):
            raise InputError("nothing was scheduled. Answer yes, or pass --yes.")
    if secrets:
        tell("Saving to the keychain, which may ask you to unlock it.")
    files = scheduling.add_schedule(planned, secrets)
    show(f"Scheduled {planned.name}: {timetable}.")
    tell(f"Written to {', '.join(map(str, files))}. To try it now: recreplay skill schedule {planned.name} --run")
