from tests.engine.table.conftest import faults, room  # noqa: F401
