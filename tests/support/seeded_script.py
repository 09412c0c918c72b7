"""`python -P seeded_script.py SEED SCRIPT ARGUMENTS...` runs a script with repeatable random values.

It seeds `random` and replaces `secrets.token_hex`, so that the examples need no way to fix their own seeds.
"""

import random
import runpy
import secrets
import sys
from pathlib import Path

if __name__ == "__main__":
    _, seed, *sys.argv = sys.argv
    random.seed(seed)
    tokens = random.Random(f"tokens {seed}")
    secrets.token_hex = lambda length=32: tokens.randbytes(length).hex()
    sys.path.insert(0, str(Path(sys.argv[0]).parent))
    runpy.run_path(sys.argv[0], run_name="__main__")
