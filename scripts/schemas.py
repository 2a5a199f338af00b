"""Writes the published JSON Schemas from the models. Run by `make schemas`."""

import json
from pathlib import Path

from recreplay_core.analysis import Analysis
from recreplay_core.harness.scenario import Scenario
from recreplay_core.harness.suite import SuiteSettings
from recreplay_core.skills.model import Skill

FOLDER = Path(__file__).parent.parent / "schemas"
MODELS = {"analysis": Analysis, "scenario": Scenario, "suite": SuiteSettings, "skill": Skill}


def schemas() -> dict[Path, str]:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        FOLDER / f"{name}.schema.json": json.dumps(dialect | model.model_json_schema(), indent=2) + "\n"
        for name, model in MODELS.items()
    }


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for path, text in schemas().items():
        path.write_text(text)
