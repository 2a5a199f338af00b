"""`recreplay describe`."""

from pathlib import Path
from typing import Annotated

import typer

from recreplay_core.cli.output import show, tell, warn
from recreplay_core.cli.suite_option import SuiteOption, masking_rules
from recreplay_core.errors import RecreplayError, worst_exit_code
from recreplay_core.garbage import collector_paused


def describe(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Recordings, in any known format.")],
    json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each recording.")] = False,
    describer: Annotated[
        str | None,
        typer.Option(
            metavar="D", help="rules (the default), claude, openai, bedrock, vertex, cmd:PROGRAM or module:function."
        ),
    ] = None,
    profile: Annotated[
        str | None, typer.Option(metavar="P", help="Describe as this profile of the suite would.")
    ] = None,
    frames: Annotated[bool, typer.Option("--frames", help="Also read the text of the screen frames.")] = False,
    lead_in: Annotated[float, typer.Option(min=0, metavar="SECONDS", help="Leave out the start.")] = 0,
    trim_end: Annotated[float, typer.Option(min=0, metavar="SECONDS", help="Leave out the end.")] = 0,
    suite: SuiteOption = None,
    timeout: Annotated[float | None, typer.Option(metavar="SECONDS", help="The time limit of one answer.")] = None,
    model: Annotated[str | None, typer.Option(help="The model to ask.")] = None,
    base_url: Annotated[str | None, typer.Option(metavar="URL", help="With a model: the server's address.")] = None,
    prompt: Annotated[Path | None, typer.Option(help="With a model: a jinja2 prompt file.")] = None,
    feedback: Annotated[str, typer.Option(help="With a model: a correction to take into account.")] = "",
    revise: Annotated[
        Path | None, typer.Option(help="With a model: the saved analysis that the feedback is about.")
    ] = None,
    max_cost: Annotated[float | None, typer.Option(min=0, metavar="USD", help="Stop at this cost.")] = None,
    show_prompt: Annotated[bool, typer.Option("--show-prompt", help="With a model: print the request only.")] = False,
) -> None:
    """Turn recordings into an intent and steps."""
    from json import dumps

    from recreplay_core.cli.describer_choice import choose_describer
    from recreplay_core.describe.job import DescribeJob
    from recreplay_core.loading import load_recording, native_writer
    from recreplay_core.privacy import Masker
    from recreplay_core.recording.readers import recordings_in
    from recreplay_core.report.analysis import analysis_as_text

    given = {
        "describer": describer or ("claude" if show_prompt and not profile else None),
        "model": model,
        "base_url": base_url,
        "timeout": timeout,
        "prompt": prompt and str(prompt.absolute() if profile else prompt),
    }
    settings, folder = choose_describer(
        suite or Path("evals"), profile, {key: value for key, value in given.items() if value is not None}
    )
    rules, trees = masking_rules(suite), settings.kind == "outside"

    @collector_paused()
    def described(job: DescribeJob, path: Path) -> str:
        masker = Masker(rules)
        recording = load_recording(path, masker=masker, lead_in=lead_in, trim_end=trim_end, trees=trees, frames=frames)
        for warning in recording.warnings:
            warn(warning)
        if show_prompt:
            request = job.request(recording, masker)
            return dumps(request.sent()) if json else request.show()
        analysis = job.describe(recording, masker, native_writer(path, recording, masker))
        return analysis.to_json() if json else analysis_as_text(analysis)

    exits = set()
    with DescribeJob(settings, folder, feedback=feedback, revise=revise, max_cost=max_cost) as job:
        paths = [each for path in paths for each in recordings_in(path)]
        for path in paths:
            if len(paths) > 1 and not json:
                show(f"==> {path}")
            try:
                show(described(job, path))
            except RecreplayError as error:
                exits.add(error.exit_code)
                tell(f"error: {error}")
                if json:
                    show(dumps({"error": str(error)}))
        if job.model.usage.calls:
            tell(str(job.model.usage))
    raise typer.Exit(worst_exit_code(exits))
