"""gunicorn reads this by itself, so `gunicorn app:server` needs no options."""

import gc
import os
from importlib import import_module

workers = int(os.environ.get("WEB_CONCURRENCY", 2))
# Threads keep long work from holding up everyone else. When a class uploads, most of them wait their turn.
worker_class = "gthread"
threads = 48
# Workers that each spin a BLAS thread on every core slow a busy server severalfold.
os.environ.setdefault("OPENBLAS_NUM_THREADS", str(max(1, (os.cpu_count() or 1) // workers)))


def post_worker_init(worker: object) -> None:
    # The app imports these late, to start sooner. Here that would stall a class's first clicks.
    for library in ("pandas", "scipy.special", "scipy.cluster.hierarchy"):
        import_module(library)
    gc.freeze()  # or each full collection would stall every request, to go over the libraries again
