"""Referees for classic canasta."""
