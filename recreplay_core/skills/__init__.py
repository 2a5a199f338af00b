"""Skills: planned from a recording, written as SKILL.md, stored, installed and replayed."""

from recreplay_core.skills.model import Skill

__all__ = ["Skill"]
