"""What a game is, what a record is, and the fold that turns a record into a sheet."""
