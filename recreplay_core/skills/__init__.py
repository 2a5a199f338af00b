"""Skills: planned from a recording, written as SKILL.md, stored, installed and replayed."""

from recreplay_core.skills.model import Skill
from recreplay_core.skills.planning import NoSkillError, build_skill

__all__ = ["NoSkillError", "Skill", "build_skill"]
