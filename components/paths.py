"""Where the files that ship with the program are."""

from pathlib import Path


def assets_folder() -> Path:
    """Inside the package once it is installed, and beside it in a checkout."""
    package = Path(__file__).parent
    return next(path for path in (package / "assets", package.parent / "assets") if path.is_dir())
