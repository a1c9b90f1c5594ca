"""The one short name that players, logs and the host's commands give a table."""


def table_name(table_id: int) -> str:
    """Such as 4E0B. Ids are random, so two tables seldom share one."""
    return f"{table_id % 0x10000:04X}"
