"""The entry point: `python app.py`, or `flask run`."""

from scoring.cli import main
from scoring.web import create_app

__all__ = ["create_app"]

if __name__ == "__main__":
    raise SystemExit(main())
