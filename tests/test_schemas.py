import json
import tomllib

import jsonschema
import pytest

from recreplay_core.api import describe
from scripts.schemas import FOLDER, schemas
from tests.support import ROOT


def published(name):
    return jsonschema.Draft202012Validator(json.loads((FOLDER / f"{name}.schema.json").read_text()))


def test_the_published_schemas_are_current():
    assert {path: path.read_text() for path in FOLDER.iterdir()} == schemas(), "run: make schemas"


def test_our_scenarios_and_suite_fit_their_schemas():
    for file in (ROOT / "evals/scenarios").glob("*.toml"):
        published("scenario").validate(tomllib.loads(file.read_text()))
    published("suite").validate(tomllib.loads((ROOT / "evals/suite.toml").read_text()))


def test_an_analysis_needs_only_an_intent_and_step_titles():
    schema = published("analysis")
    schema.validate(json.loads(describe(ROOT / "fixtures/vendor-bill").to_json()))
    schema.validate({"intent": "Pay", "steps": [{"title": "Paid"}]})
    with pytest.raises(jsonschema.ValidationError):
        schema.validate({"intent": "Pay", "steps": [{"detail": "Paid"}]})
