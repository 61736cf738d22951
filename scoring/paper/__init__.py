"""A sheet laid out as on a score pad, and written out as PDF, CSV or plain text."""
