"""`python -m tests.seeded SEED ...` is `cyclemental ...`, with the same seats and cards on every run."""

import random
import secrets
import sys

if __name__ == "__main__":
    from bot.cli import main

    chance = random.Random(int(sys.argv.pop(1)))
    secrets.randbits, secrets.SystemRandom = chance.getrandbits, lambda: chance
    sys.exit(main())
