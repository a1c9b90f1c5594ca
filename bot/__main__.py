"""`python -m bot` is the `cyclemental` command."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # `-m` puts the working folder first, where a host's own cogs/, data/ or engine/ would pass for ours.
    if Path.cwd() != Path(__file__).resolve().parents[1]:
        sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != Path.cwd()]

    from bot.cli import main

    sys.exit(main())
