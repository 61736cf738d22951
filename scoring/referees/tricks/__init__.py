"""Referees for the games of tricks: euchre, hasenpfeffer and five hundred."""
