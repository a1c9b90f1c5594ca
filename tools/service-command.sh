#!/bin/sh
# Installed as /usr/local/bin/cyclemental (see docs/hosting.md). It runs a command as the service's user and in
# the service's folder, so that the command finds .env and the database, and leaves no file that belongs to root.
cd /var/lib/cyclemental || exit 2
exec runuser -u cyclemental -- /opt/cyclemental/bin/cyclemental "$@"
