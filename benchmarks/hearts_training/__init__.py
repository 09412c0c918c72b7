"""Trains the policy networks of the strong Hearts bot, by self-play."""

import os

# The matrices are small, and on a busy machine OpenBLAS's threads spend far longer waiting for each other than working.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
