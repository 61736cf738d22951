"""Hasenpfeffer: euchre with an auction."""
