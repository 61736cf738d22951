"""Canasta and its relatives."""
