"""Gin rummy and its forms."""
