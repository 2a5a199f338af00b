"""Where each agent looks for skills."""

from pathlib import Path

from recreplay_core.errors import InputError, suggestion

# The folder under the home folder, and the one under a project.
FOLDERS = {
    "claude": (".claude/skills", ".claude/skills"),
    "codex": (".agents/skills", ".agents/skills"),
    "copilot": (".copilot/skills", ".github/skills"),
}


def skills_folder(client: str, *, project: bool) -> Path:
    if client not in FOLDERS:
        raise InputError(f'unknown agent "{client}". {suggestion(client, FOLDERS)} For any folder, use --dir.')
    personal, shared = FOLDERS[client]
    return Path.cwd() / shared if project else Path.home() / personal
