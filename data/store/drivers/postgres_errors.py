"""asyncpg's errors, as a host can act on them."""

import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager

import asyncpg

from data.store.errors import StoreError

LABEL = "The PostgreSQL database"
BAD_URL = (
    "DATABASE_URL cannot be read. Write it as postgresql://user:password@host:5432/name, "
    "with any @ : / ? # or % in the password percent-encoded."
)
LOCKED = f"{LABEL} is locked by another program. Try again when it has finished."
LOST = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)
_EXPLANATIONS: dict[type[Exception], str] = {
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
    for kind, explanation in _EXPLANATIONS.items():
        if isinstance(error, kind):
            return explanation
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"{LABEL} has a certificate that is not trusted ({error.verify_message}). {_NAME_THE_ROOTS}"
    if "root certificate file" in str(error):
        return f"{LABEL} cannot be verified, as sslmode asks, with no root certificate. {_NAME_THE_ROOTS}"
    if "rejected SSL upgrade" in str(error):
        return f"{LABEL} offers no TLS, which sslmode in DATABASE_URL requires."
    if isinstance(error, asyncpg.ClientConfigurationError):
        return f"DATABASE_URL cannot be used: {error.args[0]}."
    if isinstance(error, FileNotFoundError | PermissionError):
        return (
            f"{LABEL} cannot be reached, as a socket or certificate file cannot be opened "
            f"({error.strerror}). Check host, sslrootcert, sslcert and sslkey in DATABASE_URL, and that this "
            "user may look in its home folder."
        )
    if isinstance(error, LOST):
        return f"{LABEL} cannot be reached ({type(error).__name__}). Check DATABASE_URL, and that it is up."
    if re.search(r"parameter \"\w+\"|startup parameter", str(error)):
        # asyncpg sends the server every parameter that it does not know itself, as a setting.
        return f"{LABEL} failed: {error.args[0]}. Remove it from DATABASE_URL."
    return f"{LABEL} failed: {error.args[0]}."
