"""gunicorn reads this by itself, so `gunicorn app:server` needs no options."""

import os

workers = int(os.environ.get("WEB_CONCURRENCY", 2))
# Threads keep one long upload or analysis from holding up everyone else.
worker_class = "gthread"
threads = 16
