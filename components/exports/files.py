"""Putting an export on disk: whole or not at all, and never over what it was made from."""

import secrets
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePath

from ..messages import UserError

SUFFIXES = (".csv", ".xlsx", ".html", ".py", ".R", ".json")


def format_of(path: PurePath) -> str:
    for suffix in SUFFIXES:
        if path.suffix.lower() == suffix.lower():
            return suffix
    raise UserError(
        f"Cannot tell the format of “{path}”. End the name in one of {', '.join(SUFFIXES)}. "
        "Figures are saved by save_figure, or --figure."
    )


def check_target(path: Path, inputs: Sequence[Path]) -> None:
    """Refuse what cannot be saved, before any work is spent on it."""
    format_of(path)
    check_writable(path, inputs)


def check_writable(path: Path, inputs: Sequence[Path]) -> None:
    with _writing(path):
        if not path.parent.is_dir():
            raise UserError(f"Cannot write {path}: there is no folder {path.parent}. Create it first.")
        if not path.exists():
            return
        if not path.is_file():
            raise UserError(f"Cannot write {path}: it is a folder or a device. Choose another name.")
        if any(source.exists() and path.samefile(source) for source in inputs):
            raise UserError(f"Cannot write {path}: this analysis reads that file. Choose another name.")
        path.open("ab").close()  # a rename would replace even a read-only file


def write_whole(files: Mapping[Path, bytes], inputs: Sequence[Path]) -> None:
    """Write every file under a temporary name, and only then put them all in place."""
    for path in files:
        check_writable(path, inputs)
    targets = {path: path.resolve() for path in files}
    drafts = {path: targets[path].with_name(f".pca-lab-{secrets.token_hex(8)}") for path in files}
    try:
        for path, draft in drafts.items():
            with _writing(path), draft.open("xb") as stream:
                if path.exists():
                    shutil.copymode(path, draft)
                stream.write(files[path])
        for path, draft in drafts.items():
            with _writing(path):
                draft.replace(targets[path])
    finally:
        for draft in filter(Path.exists, drafts.values()):
            draft.unlink()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None
