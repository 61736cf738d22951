"""The database's migrations. A released one is never edited: add another."""

from sqlite_utils import Database
from sqlite_utils.migrations import Migrations

migrations = Migrations("tableside")


@migrations()
def tables_and_changes(db: Database) -> None:
    tables = db.create_table(
        "tables",
        {"id": int, "key": str, "watch": str, "series": str},
        pk="id",
        not_null={"key", "watch", "series"},
        strict=True,
    )
    tables.create_index(["key"], unique=True)
    tables.create_index(["watch"], unique=True)
    tables.create_index(["series"])
    changes = db.create_table(
        "changes",
        {"table_id": int, "revision": int, "at": float, "id": str, "author": str}
        | {"kind": str, "target": int, "body": str},
        pk=("table_id", "revision"),
        not_null={"table_id", "revision", "at", "id", "author", "kind"},
        foreign_keys=[("table_id", "tables", "id")],
        strict=True,
    )
    changes.create_index(["table_id", "id"], unique=True)
