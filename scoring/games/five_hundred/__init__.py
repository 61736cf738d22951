"""Five hundred."""
