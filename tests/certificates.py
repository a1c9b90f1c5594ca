import shutil
import subprocess

import pytest


def self_signed(folder):
    """A certificate for 127.0.0.1 that nobody trusts, and its key."""
    if not shutil.which("openssl"):
        pytest.skip("needs the openssl command")
    certificate, key = folder / "test.crt", folder / "test.key"
    request = (
        "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -days 2 -subj /CN=test"
    )
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(
        [*request.split(), *names, "-out", certificate, "-keyout", key], check=True, capture_output=True
    )
    return certificate, key
