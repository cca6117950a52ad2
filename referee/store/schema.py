"""The current schema, and the migrations that bring an older database up to it."""

from collections.abc import Callable, Sequence

from sqlalchemy import (
    Column,
    Connection,
    Double,
    Engine,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    func,
    inspect,
    select,
)

metadata = MetaData()

schema_version = Table("schema_version", metadata, Column("version", Integer, nullable=False))

classes = Table(
    "classes",
    metadata,
    Column("code", Text, primary_key=True),
    Column("teacher", Text, nullable=False, index=True),
    Column("title", Text, nullable=False),
    Column("created", Double, nullable=False),
    # Its pupils and lessons, as JSON. A write succeeds only if `revision` is unchanged since it was
    # read.
    Column("register", Text, nullable=False, server_default="{}"),
    Column("revision", Integer, nullable=False, server_default="0"),
)

tables = Table(
    "tables",
    metadata,
    Column("code", Text, primary_key=True),
    Column("classroom", ForeignKey(classes.c.code, ondelete="CASCADE"), index=True),
    Column("number", Integer, nullable=False),
)

# The hashes of the keys that passes have let into a class, besides its teacher's.
class_keys = Table(
    "class_keys",
    metadata,
    Column("classroom", ForeignKey(classes.c.code, ondelete="CASCADE"), primary_key=True),
    Column("device", Text, primary_key=True),
)

class_passes = Table(
    "class_passes",
    metadata,
    Column("classroom", ForeignKey(classes.c.code, ondelete="CASCADE"), primary_key=True),
    Column("digest", Text, nullable=False),
    Column("until", Double, nullable=False),
    Column("tries", Integer, nullable=False),
)

# The primary key settles races: if two instances write the same entry, the second one fails.
entries = Table(
    "entries",
    metadata,
    Column("code", ForeignKey(tables.c.code, ondelete="CASCADE"), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("at", Double, nullable=False),
    Column("body", Text, nullable=False),
    sqlite_with_rowid=False,
)

# A cache of the pupils' figures at a table of an ended lesson, as JSON with no names. If what is
# counted changes, add a migration that empties it.
figures = Table(
    "figures",
    metadata,
    Column("code", ForeignKey(tables.c.code, ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("body", Text, nullable=False),
    # Each player's sums, for findings. They are apart because only the latest lessons' are read.
    Column("sums", Text, nullable=False, server_default="[]"),
)

# One learner's practice, as JSON. A write succeeds only if `revision` is unchanged since it was
# read. `classroom` and `pupil` are null unless it is a pupil's.
practices = Table(
    "practices",
    metadata,
    Column("code", Text, primary_key=True),
    Column("classroom", ForeignKey(classes.c.code, ondelete="CASCADE")),
    Column("pupil", Integer),
    Column("at", Double, nullable=False),  # when it was started, or last answered
    Column("revision", Integer, nullable=False, server_default="0"),
    Column("body", Text, nullable=False),
    UniqueConstraint("classroom", "pupil"),
)

# The hashes of the tokens that open a practice.
practice_keys = Table(
    "practice_keys",
    metadata,
    Column("code", ForeignKey(practices.c.code, ondelete="CASCADE"), primary_key=True),
    Column("device", Text, primary_key=True),
)

# Which devices have a socket on which instance. Rows lapse unless their instance renews them.
presence = Table(
    "presence",
    metadata,
    Column("code", Text, primary_key=True),
    Column("instance", Text, primary_key=True),
    Column("devices", Text, nullable=False),
    Column("until", Double, nullable=False),
)

Migration = Callable[[Connection], None]


def _to_format_2(connection: Connection) -> None:
    """Changes no row. The higher version stops an old release from opening the database."""


def _add_registers(connection: Connection) -> None:
    """An empty register is filled in from the class's tables, as lesson 1, when it is opened."""
    for column in ("register TEXT NOT NULL DEFAULT '{}'", "revision INTEGER NOT NULL DEFAULT 0"):
        connection.exec_driver_sql(f"ALTER TABLE classes ADD COLUMN {column}")


def _add_passes(connection: Connection) -> None:
    classroom = "classroom TEXT NOT NULL REFERENCES classes (code) ON DELETE CASCADE"
    for table in (
        f"class_keys ({classroom}, device TEXT NOT NULL, PRIMARY KEY (classroom, device))",
        f"class_passes ({classroom} PRIMARY KEY, digest TEXT NOT NULL, "
        "until DOUBLE PRECISION NOT NULL, tries INTEGER NOT NULL)",
    ):
        connection.exec_driver_sql(f"CREATE TABLE {table}")


def _add_figures(connection: Connection) -> None:
    connection.exec_driver_sql(
        "CREATE TABLE figures (code TEXT PRIMARY KEY REFERENCES tables (code) ON DELETE CASCADE, "
        "version INTEGER NOT NULL, body TEXT NOT NULL)"
    )


def _add_practices(connection: Connection) -> None:
    for table in (
        "practices (code TEXT NOT NULL PRIMARY KEY, "
        "classroom TEXT REFERENCES classes (code) ON DELETE CASCADE, pupil INTEGER, "
        "at DOUBLE PRECISION NOT NULL, revision INTEGER NOT NULL DEFAULT 0, body TEXT NOT NULL, "
        "UNIQUE (classroom, pupil))",
        "practice_keys (code TEXT NOT NULL REFERENCES practices (code) ON DELETE CASCADE, "
        "device TEXT NOT NULL, PRIMARY KEY (code, device))",
    ):
        connection.exec_driver_sql(f"CREATE TABLE {table}")


def _add_sums(connection: Connection) -> None:
    """The figures are worked out again when they are next needed."""
    connection.exec_driver_sql("DELETE FROM figures")
    connection.exec_driver_sql("ALTER TABLE figures ADD COLUMN sums TEXT NOT NULL DEFAULT '[]'")


# The step at index n turns version n + 1 into version n + 2. Append; never edit.
MIGRATIONS: Sequence[Migration] = (
    _to_format_2,
    _add_registers,
    _add_passes,
    _add_figures,
    _add_practices,
    _add_sums,
)

_MIGRATION_LOCK = 0x52454645


class NewerSchema(Exception):
    pass


def migrate(engine: Engine, migrations: Sequence[Migration] = MIGRATIONS) -> None:
    """Create or upgrade the schema, wholly or not at all, while other instances wait."""
    current = len(migrations) + 1
    with engine.begin() as connection:
        if engine.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        if not inspect(connection).has_table(schema_version.name):
            metadata.create_all(connection, checkfirst=False)
            connection.execute(schema_version.insert().values(version=current))
            return
        found = connection.execute(select(schema_version.c.version)).scalar_one()
        if found > current:
            raise NewerSchema(f"it is format {found}, from a newer Referee; upgrade to open it")
        for step in migrations[found - 1 :]:
            step(connection)
        if found < current:
            connection.execute(schema_version.update().values(version=current))
