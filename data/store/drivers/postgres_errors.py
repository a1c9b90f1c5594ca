"""asyncpg's errors, as a host can act on them."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager

import asyncpg

from data.store.errors import StoreError

LABEL = "The PostgreSQL database"
LOCKED = f"{LABEL} is locked by another program. Try again when it has finished."
LOST = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)
_TROUBLES: dict[type[Exception], str] = {
    asyncpg.LockNotAvailableError: LOCKED,
    asyncpg.InvalidAuthorizationSpecificationError: (
        f"{LABEL} refused the login. Check the user and password in DATABASE_URL."
    ),
    asyncpg.InvalidCatalogNameError: (
        f"{LABEL} named in DATABASE_URL does not exist. Create it with `createdb`."
    ),
    asyncpg.DiskFullError: f"{LABEL} cannot grow: the disk is full. Free some space, then try again.",
    asyncpg.DataError: f"{LABEL} refused a value that does not fit its column.",
}
_NAME_THE_ROOTS = (
    "In DATABASE_URL, set sslrootcert to your provider's CA file, or to `system` if a public authority "
    "signs for it."
)


@contextmanager
def explained() -> Iterator[None]:
    """The library's errors can quote parts of the URL, so they are never chained, and seldom quoted."""
    try:
        yield
    except (*LOST, asyncpg.PostgresError) as error:
        raise StoreError(_explanation(error)) from None


def _explanation(error: Exception) -> str:
    for kind, failure_kind in _TROUBLES.items():
        if isinstance(error, kind):
            return failure_kind
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"{LABEL} has a certificate that is not trusted ({error.verify_message}). {_NAME_THE_ROOTS}"
    if "root certificate file" in str(error):
        return f"{LABEL} cannot be verified, as sslmode asks, with no root certificate. {_NAME_THE_ROOTS}"
    if "rejected SSL upgrade" in str(error):
        return f"{LABEL} offers no TLS, which DATABASE_URL requires (sslmode, sslrootcert, channel_binding)."
    if isinstance(error, LOST):
        return f"{LABEL} cannot be reached ({type(error).__name__}). Check DATABASE_URL, and that it is up."
    if "unrecognized configuration parameter" in str(error):
        return f"{LABEL} failed: {error.args[0]}. Remove it from DATABASE_URL."
    return f"{LABEL} failed: {error.args[0]}."
