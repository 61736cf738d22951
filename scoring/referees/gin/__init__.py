"""Referees for gin rummy."""
