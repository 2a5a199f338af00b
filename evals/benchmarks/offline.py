"""The cases that need only files. Each group yields its cases, and writes their inputs as it goes."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from evals.benchmarks import inputs
from evals.benchmarks.timing import OUT, Case, Program, api, python, recreplay

SIZES = (30, 3_000, 30_000)
"""Events in a small recording, a usual half hour's, and ten times that."""
_LONG = 100_000
_PARSE = "import json, sys\nfor line in open(sys.argv[1]): json.loads(line)"
_SCORE_EACH = """
import msgspec
scorer = api.load_scorer(given[0])
with open(given[1], encoding="utf-8") as outputs, open(given[2], "wb") as results:
    for line in outputs:
        score = scorer.score(api.Analysis.model_validate_json(line))
        assert score.passed
        results.write(msgspec.json.encode(score.checks) + b"\\n")
"""


def targets(scratch: Path) -> Iterator[Case]:
    """The cases that show our widest gaps."""
    yield _describe(scratch, _LONG, "varied")
    yield _score(scratch, _LONG, "varied")
    yield from (_audit(scratch, size) for size in SIZES[1:])
    yield _describe(scratch, _LONG, "skill_recorder")
    scenario, outputs = _outputs(scratch, 10_000)
    yield Case("api.load_scorer, 10,000 outputs", api(_SCORE_EACH, scenario, outputs, OUT), _peers(scenario, outputs))
    yield Case("make eval", Program("make", "-s", "eval", f"ARGS=--out {OUT}"))


def start(scratch: Path) -> Iterator[Case]:
    yield Case("--help", recreplay("--help"))
    yield Case("init", recreplay("init", OUT))
    yield Case("init --full", recreplay("init", OUT, "--full"))
    # This machine may have no desktop.
    yield Case("doctor", recreplay("doctor", exits=(0, 2)))
    yield Case("record --status", recreplay("record", "--status"))
    yield Case("mcp, start and stop", recreplay("mcp"))


def describe(scratch: Path) -> Iterator[Case]:
    for shape in ("repeated", "varied", "commands", "skill_recorder", "sign_ins", "untidy"):
        yield from (_describe(scratch, size, shape) for size in SIZES)
    yield _describe(scratch, 1_000, "with_trees")
    yield _describe(scratch, _LONG, "mostly_moves")
    for size in SIZES:
        for tool, export in inputs.write_exports(scratch / f"exports-{size}", size).items():
            yield Case(f"describe, {size:,} steps, {tool}", recreplay("describe", export, "--json"))


def million(scratch: Path) -> Iterator[Case]:
    yield _describe(scratch, 1_000_000, "repeated")


def recordings(scratch: Path) -> Iterator[Case]:
    for size, shape in [*((size, "repeated") for size in SIZES), (SIZES[1], "varied"), (SIZES[1], "commands")]:
        folder, other = recording(scratch, size, shape), recording(scratch, size, shape, seed=2)
        events = _events(size, shape)
        yield Case(f"scrub, {events}", recreplay("scrub", folder, "--out", OUT))
        # A skill has a limit of steps, and a request one of size. Past it, the refusal is timed.
        exits = (0,) if size < SIZES[-1] and shape == "repeated" else (0, 2)
        yield Case(f"describe --show-prompt, {events}", recreplay("describe", folder, "--show-prompt", exits=exits))
        yield Case(f"skill build, {events}", recreplay("skill", "build", folder, "--out", OUT, exits=exits))
        yield Case(f"diff, {events}", recreplay("diff", folder, other, exits=(*exits, 1)))
        add = sys.executable, "-m", "recreplay_core", "fixture", "add", folder, "--name", "a", "--suite", f"{OUT}/evals"
        in_a_new_suite = "sh", "-c", 'mkdir -p "$0" && exec "$@"', f"{OUT}/evals/scenarios"
        yield Case(f"fixture add, {events}", Program(*in_a_new_suite, *add))
    for size in SIZES:
        folder, events = recording(scratch, size), _events(size, "repeated")
        yield Case(f"api.load_recording, {events}", api("api.load_recording(given[0])", folder))
        yield Case(f"api.describe, {events}", api("api.describe(given[0])", folder))
        yield Case(f"api.build_skill, {events}", api("api.build_skill(api.load_recording(given[0]))", folder))
        text = (recording(scratch, size, "sign_ins") / "events.jsonl").read_text(encoding="utf-8")
        yield Case(f"scrub, {size:,} lines of text", recreplay("scrub", stdin=text))
    with_trees = recording(scratch, 1_000, "with_trees")
    yield Case(f"scrub, {_events(1_000, 'with_trees')}", recreplay("scrub", with_trees, "--out", OUT))


def skills(scratch: Path) -> Iterator[Case]:
    build = recreplay("skill", "build", recording(scratch, SIZES[0]), "--name", "orders")
    yield Case("skill build, again and again", build)
    yield Case("skill show", recreplay("skill", "show", "orders"))
    yield Case("skill list", recreplay("skill", "list"))
    yield Case("skill install", recreplay("skill", "install", "orders", "--dir", OUT, "--yes"))


def score(scratch: Path) -> Iterator[Case]:
    for size in (1, 1_000, 10_000):
        scenario, outputs = _outputs(scratch, size)
        # The peer's time for the most is among the targets.
        peers = _peers(scenario, outputs) if size < 10_000 else {}
        yield Case(f"score, {size:,} outputs", recreplay("score", scenario, outputs, "--json"), peers)
    for shape in ("repeated", "varied", "commands"):
        yield from (_score(scratch, size, shape) for size in SIZES[1:])
    for size in SIZES:
        folder = recording(scratch, size)
        code = "import json\napi.score(given[0], json.load(open(given[1], 'rb')))"
        yield Case(f"api.score, {_events(size, 'repeated')}", api(code, _scenario(folder), _described(folder)))
    yield _audit(scratch, SIZES[0])
    yield from (_audit(scratch, size, "repeated") for size in SIZES[1:])
    yield Case("audit, this suite", recreplay("audit"))


def evaluate(scratch: Path) -> Iterator[Case]:
    for size in (3, 100, 1_000):
        suite, scenarios = inputs.write_suite(scratch / f"suite-{size}", size), f"{size:,} scenarios"
        yield Case(f"eval, {scenarios}", recreplay("eval", suite, "--out", OUT))
        code = "api.write_reports(api.run_suite(given[0]), given[1])"
        yield Case(f"api.run_suite and write_reports, {scenarios}", api(code, suite, OUT))
        shards = [suite / f"shard-{number}" for number in (1, 2)]
        for number, shard in enumerate(shards, 1):
            recreplay("eval", suite, "--shard", f"{number}/2", "--out", shard)()
        yield Case(f"merge, {scenarios}", recreplay("merge", *shards, "--out", suite / "merged"))
        yield Case(f"compare, {scenarios}", recreplay("compare", suite / "merged", suite / "merged", "--out", OUT))


def recording(scratch: Path, size: int, shape: str = "repeated", seed: int = 1) -> Path:
    return inputs.write_recording(scratch / f"{shape}-{size}-{seed}", getattr(inputs, shape), size, seed)


def _events(size: int, shape: str) -> str:
    return f"{size:,} events, {shape.replace('_', ' ')}"


def _describe(scratch: Path, size: int, shape: str) -> Case:
    folder = recording(scratch, size, shape)
    return Case(f"describe, {_events(size, shape)}", recreplay("describe", folder, "--json"), _bare_parse(folder))


def _score(scratch: Path, size: int, shape: str) -> Case:
    folder = recording(scratch, size, shape)
    scoring = recreplay("score", _scenario(folder), _described(folder))
    return Case(f"score, {_events(size, shape)}", scoring, _bare_parse(folder))


def _audit(scratch: Path, size: int, shape: str = "varied") -> Case:
    # The generated rubric is weak, so some damage may survive it.
    suite = _scenario(recording(scratch, size, shape)).parents[1]
    return Case(f"audit, {_events(size, shape)}", recreplay("audit", suite, exits=(0, 1)))


def _bare_parse(folder: Path) -> dict[str, Program]:
    return {"a bare JSON parse": python(_PARSE, folder / "events.jsonl")}


def _peers(scenario: Path, outputs: Path) -> dict[str, Program]:
    peer = sys.executable, Path(__file__).with_name("peer.py"), scenario, outputs, OUT
    return {
        "pydantic-evals with an evaluator for each keyword": Program(*peer, "each"),
        "pydantic-evals with one for all": Program(*peer, "all"),
    }


def _scenario(folder: Path) -> Path:
    """The only scenario of a new suite beside the recording."""
    file = folder.with_name(f"{folder.name}-suite") / "scenarios/long.toml"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f'fixture = "../../{folder.name}"\n[rubric]\nsteps = {{ min = 1 }}\n', encoding="utf-8")
    return file


def _described(folder: Path) -> Path:
    """Straight to a file: a child's peak memory counts what this process has held."""
    file = folder.with_suffix(".json")
    with file.open("wb") as out:
        subprocess.run([sys.executable, "-m", "recreplay_core", "describe", folder, "--json"], stdout=out, check=True)
    return file


def _outputs(scratch: Path, size: int) -> tuple[Path, Path]:
    """A scenario, and a file of so many different analyses of it."""
    suite = inputs.write_suite(scratch / "suite-1", 1)
    analysis = json.loads(_described(suite / "fixtures/0").read_bytes())
    return suite / "scenarios/s0000.toml", inputs.write_outputs(scratch / f"outputs-{size}.jsonl", analysis, size)
