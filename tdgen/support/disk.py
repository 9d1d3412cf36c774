"""Reading and writing whole files. A build with nothing to do imports this: keep it lean."""

import os
from hashlib import sha256

# Ends the name of a file that is still being written.
PARTIAL = ".tdgen-partial"


def read_if_present(path: str | os.PathLike[str]) -> bytes | None:
    """The bytes of `path`, or None if it is not a readable file."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except OSError:
        return None


def read_text_if_present(path: str | os.PathLike[str]) -> str | None:
    """A checkout or an editor may change line ends or add a BOM, which is no change."""
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            return file.read()
    except OSError:
        return None


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def write_atomically(
    path: str | os.PathLike[str], data: bytes, mode: int = 0o666
) -> None:
    """Readers, and whoever comes after a kill, see the old file or the whole new one."""
    partial = f"{os.fspath(path)}.{os.urandom(6).hex()}{PARTIAL}"
    try:
        with open(
            partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)
        ) as file:
            file.write(data)
        os.replace(partial, path)
    finally:
        if os.path.exists(partial):
            os.remove(partial)
