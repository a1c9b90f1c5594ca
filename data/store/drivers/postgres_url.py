"""DATABASE_URL as hosted services hand it out, put in terms that asyncpg knows.

asyncpg sends the server every parameter that it does not know, as a setting. That suits `options` and
`application_name`, but not those meant for libpq or another client.
"""

import logging
import re
import ssl
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from data.store.errors import StoreError

log = logging.getLogger(__name__)

BAD_URL = (
    "DATABASE_URL cannot be read. Write it as postgresql://user:password@host:5432/name, "
    "with any @ : / ? # or % in the password percent-encoded."
)

_CONNECT_SECONDS = 5
_LONGEST_CONNECT = 300
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
# They tune another client, and protect nothing.
_IGNORED = re.compile(
    "keepalives(_.*)?|tcp_user_timeout|fallback_application_name|load_balance_hosts|sslcompression|sslsni"
    "|connection_limit|pool_timeout|socket_timeout|statement_cache_size|supa|uselibpqcompat"
)
# asyncpg cannot do what these ask for, unless they have one of these values.
_UNMET = {
    "gssencmode": ("disable", "prefer"),
    "sslcertmode": ("allow",),
    "pgbouncer": ("false",),
    "require_auth": (),
    "requirepeer": (),
    "sslcrldir": (),
    "hostaddr": (),
}
# A pooler in transaction mode cannot hold a lock. These services document another way to the same database.
_POOLERS = (
    (re.compile(r"-pooler(\.[\w.-]+\.neon\.tech(:\d+)?)$"), r"\1"),
    (re.compile(r"(\.supabase\.com?):6543$"), r"\1:5432"),
)


@dataclass(frozen=True, slots=True)
class Address:
    """The arguments of a connection."""

    url: str = field(repr=False)
    timeout: float
    tls: ssl.SSLContext | None  # None leaves it to the URL


@cache  # so that each warning is given once
def read_url(url: str) -> Address:
    try:
        parts = urlsplit(url)
        parameters = dict(parse_qsl(parts.query, strict_parsing=bool(parts.query)))
        # An unescaped password would be taken for the host or the name, and be sent there.
        stray = parts.path + parts.fragment + ("" if parts.path else parts.query)
        if "@" in stray or parts.netloc.count("@") > 1:
            raise ValueError
    except ValueError:
        raise StoreError(BAD_URL) from None

    netloc = _past_pooler(parts.netloc, parameters)
    _translate(parameters)
    _sift(parameters)
    timeout = _timeout(parameters.pop("connect_timeout", None))
    on_socket = (unquote(netloc.rpartition("@")[2]) or parameters.get("host", "")).startswith("/")
    tls = _tls(parameters, on_socket)
    query = f"?{urlencode(parameters)}" if parameters else ""
    return Address(f"{parts.scheme}://{netloc}{parts.path}{query}", timeout, tls)


def _past_pooler(netloc: str, parameters: dict[str, str]) -> str:
    for pooler, direct in _POOLERS:
        if pooler.search(netloc):
            netloc = pooler.sub(direct, netloc)
            parameters.pop("pgbouncer", None)
            log.warning(
                "DATABASE_URL names a pooler in transaction mode, which cannot hold the bot's locks. "
                "Connecting to %s instead.",
                netloc.rpartition("@")[2],
            )
    return netloc


def _translate(parameters: dict[str, str]) -> None:
    """Other clients' words for the same things."""
    if (wanted := parameters.pop("ssl", None)) is not None:
        modes = {"true": "require", "1": "require", "false": "disable", "0": "disable"}
        parameters.setdefault("sslmode", modes.get(wanted.lower(), wanted))
    if parameters.get("sslmode") == "no-verify":
        parameters["sslmode"] = "require"
    if parameters.pop("sslaccept", None) == "strict":
        parameters.setdefault("sslrootcert", "system")
    if schema := parameters.pop("schema", None):
        parameters.setdefault("search_path", schema)


def _sift(parameters: dict[str, str]) -> None:
    for name, met in _UNMET.items():
        if name in parameters and parameters.pop(name) not in met:
            remedy = (
                "A pooler in transaction mode cannot hold the bot's locks, so use the direct address."
                if name == "pgbouncer"
                else "Remove it if you can do without it; sslmode=verify-full checks who the server is."
            )
            raise StoreError(f"DATABASE_URL sets {name}, which the bot cannot honour. {remedy}")
    for name in [name for name in parameters if _IGNORED.fullmatch(name)]:
        del parameters[name]
        log.warning("DATABASE_URL sets %s, which is for another client and is ignored.", name)


def _timeout(given: str | None) -> float:
    if given is None:
        return _CONNECT_SECONDS
    if not re.fullmatch(r"-?[0-9]{1,9}", given.strip()):
        raise StoreError("connect_timeout in DATABASE_URL must be a whole number of seconds.")
    return int(given) if int(given) > 0 else _LONGEST_CONNECT  # 0 is libpq's "no limit"


def _tls(parameters: dict[str, str], on_socket: bool) -> ssl.SSLContext | None:
    mode, roots = parameters.get("sslmode", "prefer").replace("_", "-"), parameters.get("sslrootcert")
    binding = parameters.pop("channel_binding", "prefer")
    if mode not in _SSL_MODES:
        raise StoreError(f"sslmode in DATABASE_URL must be one of {', '.join(_SSL_MODES)}.")
    if binding not in ("disable", "prefer", "require"):
        raise StoreError("channel_binding in DATABASE_URL must be disable, prefer or require.")
    for name in _FILES:
        path = parameters.get(name)
        if path and (name, path) != ("sslrootcert", "system") and not Path(path).is_file():
            raise StoreError(f"{name} in DATABASE_URL names a file that is not there: {path}")

    if binding == "require":
        if mode == "disable" or on_socket:
            raise StoreError(
                "channel_binding=require in DATABASE_URL needs TLS, which this URL does not use."
            )
        log.warning(
            "DATABASE_URL sets channel_binding=require, which the bot cannot do. In its place the server's "
            "certificate and name are checked, as with sslmode=verify-full."
        )
        parameters["sslmode"], roots = "verify-full", roots or "system"
    if roots != "system":
        return None
    if mode == "disable":
        raise StoreError("sslrootcert=system in DATABASE_URL cannot go with sslmode=disable.")
    return _trusting_the_system(parameters)


def _trusting_the_system(parameters: dict[str, str]) -> ssl.SSLContext:
    """Anyone can get a certificate from a public authority, so the name is always checked too."""
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    try:
        if "sslcert" in parameters:
            password = parameters.get("sslpassword", "")
            context.load_cert_chain(parameters["sslcert"], parameters.get("sslkey"), lambda: password)
        if "sslcrl" in parameters:
            context.load_verify_locations(parameters["sslcrl"])
            context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
        if least := parameters.get("ssl_min_protocol_version"):
            context.minimum_version = ssl.TLSVersion[least.replace(".", "_")]
        if most := parameters.get("ssl_max_protocol_version"):
            context.maximum_version = ssl.TLSVersion[most.replace(".", "_")]
    except (OSError, KeyError):
        raise StoreError("sslcert, sslkey, sslcrl or a TLS version in DATABASE_URL cannot be used.") from None
    return context
