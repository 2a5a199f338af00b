"""Runs a suite of scenarios, and decides whether the result may pass."""
