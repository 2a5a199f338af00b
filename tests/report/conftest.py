from tests.harness.project import project  # noqa: F401
