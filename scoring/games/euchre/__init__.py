"""Euchre and its forms."""
