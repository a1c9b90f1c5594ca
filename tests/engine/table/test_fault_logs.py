import errno
import sqlite3

from data.store import StoreError
from engine.runtime.faults import log_fault

SECRET = "0 attack fire @1"


def raised(error, cause=None):
    try:
        raise error from cause
    except BaseException as caught:
        return caught


def test_a_fault_names_its_table_as_players_see_it_and_keeps_its_causes_but_not_their_words(caplog):
    try:
        sqlite3.connect(":memory:").execute("SELECT * FROM nothing")
    except sqlite3.Error as error:
        stored = raised(StoreError("The database is damaged."), error)
    members = [raised(KeyError(SECRET), stored), raised(OSError(errno.ENOSPC, SECRET))]
    log_fault(0x1234_4E0B, "a click failed", raised(ValueError(SECRET), ExceptionGroup(SECRET, members)))
    assert [line for line in caplog.records[0].getMessage().splitlines() if line[0] != " "] == [
        "Table 4E0B: a click failed (ValueError)",
        "Caused by ExceptionGroup",
        "Among them: KeyError",
        "Among them: OSError: ENOSPC",
        "Caused by StoreError: The database is damaged.",
        "Caused by OperationalError: SQLITE_ERROR",
    ]
    assert SECRET not in caplog.text


def test_an_error_that_causes_itself_is_told_once(caplog):
    error = ValueError()
    error.__cause__ = error
    log_fault(None, "background work failed", error)
    assert caplog.messages[0].strip() == "No table: background work failed (ValueError)"
