"""The pca-lab command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from .messages import UserError


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="pca-lab", description="Principal component analysis of a table.")
    serve = parser.add_subparsers(dest="command").add_parser("serve", help="open the dashboard")
    serve.add_argument("file", nargs="?", type=Path)
    serve.add_argument("--host", default="127.0.0.1")
    serve.add_argument("--port", type=int, default=8050)
    serve.add_argument("--no-browser", action="store_true")
    options = parser.parse_args((sys.argv[1:] if argv is None else argv) or ["serve"])
    try:
        from .web.serve import serve as run_server

        run_server(options.file, options.host, options.port, not options.no_browser)
    except UserError as error:
        print(f"pca-lab: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
