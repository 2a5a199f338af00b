"""Describers: each turns a masked recording into an Analysis."""
