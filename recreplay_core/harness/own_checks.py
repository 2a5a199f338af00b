"""The user's own checks: Python functions that suite.toml or a scenario names. Each is a veto."""

import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from importlib import import_module, invalidate_caches
from pathlib import Path
from types import ModuleType
from typing import Annotated

from pydantic import AfterValidator

from recreplay_core.analysis import Analysis
from recreplay_core.describe.outside.sources import digest_of_file
from recreplay_core.errors import EvaluationError, InputError, suggestion
from recreplay_core.llm.exchange import digest
from recreplay_core.patterns import regex
from recreplay_core.recording import Recording
from recreplay_core.scoring import Check
from recreplay_core.text import one_line

_NAME = regex(r"\w+(\.\w+)*:\w+")
_LONGEST_REASON = 500
_IMPORTING = threading.Lock()


def _names_a_function(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise ValueError('a check is named as "module:function", such as "ours:short" for short() in ours.py.')
    return name


CheckNames = list[Annotated[str, AfterValidator(_names_a_function)]]


@dataclass(frozen=True)
class OwnCheck:
    name: str
    function: Callable[[Analysis, Recording], object]
    files: list[Path]
    """Its module, and those beside it that the module imports."""
    digest: str

    def run(self, analysis: Analysis, recording: Recording, conceal: Callable[[str], str]) -> Check:
        # It gets copies, so that one that sorts or pops changes no other result.
        recording = copy(recording)
        recording.events = list(recording.events)
        try:
            reason = self.function(analysis.model_copy(deep=True), recording)
        except (Exception, SystemExit) as error:
            raise EvaluationError(f'the check "{self.name}" raised {conceal(_described(error))}. Mend it.') from None
        if reason is not None and not (isinstance(reason, str) and reason.strip()):
            got = "no words" if isinstance(reason, str) else f"a {type(reason).__name__}"
            raise InputError(f'the check "{self.name}" returned {got}. Return None if it holds, or else the reason.')
        expected = (self.function.__doc__ or "").strip().partition("\n")[0].rstrip(".") or "it to hold"
        found = one_line(conceal(reason), _LONGEST_REASON) if reason else "it holds"
        return Check(self.name, "failed" if reason else "held", True, expected, found)


class CheckLoader:
    """Imports each module once. It looks in the suite's folder, then the current one, then the environment."""

    def __init__(self, folder: Path, for_every_scenario: list[str]) -> None:
        self._folders = [folder.resolve(), Path.cwd().resolve()]
        self._shared = for_every_scenario
        self._modules: dict[str, tuple[ModuleType, list[Path], str]] = {}

    def load(self, names: list[str]) -> list[OwnCheck]:
        """The suite's checks, and then these."""
        with _IMPORTING:
            return [self._check(name) for name in dict.fromkeys([*self._shared, *names])]

    def _check(self, name: str) -> OwnCheck:
        module_name, _, function_name = name.partition(":")
        if module_name not in self._modules:
            self._modules[module_name] = self._import(module_name, name)
        module, files, version = self._modules[module_name]
        if not callable(function := getattr(module, function_name, None)):
            functions = [key for key, value in vars(module).items() if callable(value)]
            hint = suggestion(function_name, functions) if functions else "Define it."
            raise InputError(f'checks: {module_name} has no function "{function_name}". {hint}')
        return OwnCheck(name, function, files, version)

    def _import(self, module_name: str, check: str) -> tuple[ModuleType, list[Path], str]:
        with _importing_from(self._folders) as local_modules:
            try:
                module = import_module(module_name)
            except (Exception, SystemExit) as error:
                remedy = f"Mend it, or put it in {self._folders[0].name}/."
                raise InputError(f'checks: "{check}" cannot be imported: {_described(error)}. {remedy}') from None
            modules = {module_name: module, **local_modules()}
        files = [Path(file).resolve() for name in sorted(modules) if (file := getattr(modules[name], "__file__", None))]
        return module, files, digest([digest_of_file(file) for file in files])


@contextmanager
def _importing_from(folders: list[Path]) -> Iterator[Callable[[], dict[str, ModuleType]]]:
    """Gives the modules that came from these folders. They are forgotten after, as another suite may use the names."""
    path, writes_no_bytecode, known = list(sys.path), sys.dont_write_bytecode, set(sys.modules)

    def is_local(name: str) -> bool:
        top = sys.modules.get(name.partition(".")[0])
        places = getattr(top, "__path__", None) or [getattr(top, "__file__", None)]
        return any(place and Path(place).parent in folders for place in places)

    def local_modules() -> dict[str, ModuleType]:
        return {name: sys.modules[name] for name in sys.modules.keys() - known if is_local(name)}

    # Cached bytecode would litter the suite, and can outlive an edit made within the same second.
    sys.path[:0], sys.dont_write_bytecode = map(str, folders), True
    invalidate_caches()
    try:
        yield local_modules
    finally:
        for name in local_modules():
            del sys.modules[name]
        sys.path[:], sys.dont_write_bytecode = path, writes_no_bytecode


def _described(error: BaseException) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    where = "" if place.filename.startswith("<") else f" at {Path(place.filename).name}:{place.lineno}"
    return f"{type(error).__name__}{where} ({error})"
