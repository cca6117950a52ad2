"""Every limit on size and rate, each set well above real use. docs/limits.md explains them."""

REQUEST_BYTES = 64 * 1024
RECORD_BYTES = 8 * 1024 * 1024
ROSTER_BYTES = 1024 * 1024
# Escaped for JSON or a form, a class list is up to three times its size.
ROSTER_REQUEST_BYTES = 4 * ROSTER_BYTES
ROSTER_UNPACKED_BYTES = 4 * 1024 * 1024
# A body that is too large is read this far and discarded, so that its sender gets the refusal
# instead of a broken connection.
DISCARDED_BYTES = 32 * 1024 * 1024
SILENT_SECONDS = 20  # how long a half-sent request may go without sending more
SOCKET_MESSAGE_BYTES = 1024
NESTING = 12

NAME_LENGTH = 40
ID_LENGTH = 200
CARD_TEXT_LENGTH = 4000
CARDS_IN_ACTION = 120
SEATS = 8
ROSTER_NAMES = 200
LESSONS = 200
ROSTER_ROWS = 1000
ROSTER_COLUMNS = 2000

ENTRIES_IN_TABLE = 25_000
# Each correction replays its round. This limits the entries replayed by all of a table's
# corrections.
REPLAYED_ENTRIES = 300_000
SOCKETS_ON_TABLE = 100
WATCHERS_ON_TABLE = 60
OPEN_REQUESTS = 16
PASS_MINUTES = 10
PASS_TRIES = 10
ANSWERS_KEPT = 60

TABLES_CREATED = "600/hour"
BYTES_IMPORTED = "40000000/hour"
WRONG_CODES = "200/10 minutes"
SEAT_REQUESTS = "300/10 minutes"
FORECASTS = "120/minute"
PRACTICES_STARTED = "1200/hour"
PUZZLES_ANSWERED = "600/minute"
