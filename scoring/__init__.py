"""Tableside: a scorekeeper for card games played with real cards."""
