"""Results kept between runs, by the content that they were computed from.

The cache never changes a result. Each key covers tdgen's own code, each entry carries
a checksum, and an entry that cannot be read or written is simply computed again. Entries
hold code, so nothing is used that another user could have written.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.machinery import PathFinder

from .disk import PARTIAL, write_atomically

TYPE_CHECKING = False  # Importing `typing` would slow a build with nothing to do.
if TYPE_CHECKING:
    from typing import TypeVar

    _T = TypeVar("_T")

# Entries spread over 16 shards. Writers trim a shard to these limits.
SHARD_BYTES = 32 << 20
SHARD_ENTRIES = 512

_SUFFIX = ".tdgen"
_PACKAGE = os.path.dirname(os.path.dirname(__file__))
_LIBRARIES = ("black", "jinja2", "lark", "tree_sitter", "tree_sitter_cpp")

# What this process may still write to each shard before it looks at that again.
_room: dict[str, tuple[int, int]] = {}


def folder() -> str:
    """`TDGEN_CACHE_DIR`, or else tdgen's place in the user's cache folder."""
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    default = os.path.join(base or os.path.expanduser("~/.cache"), "tdgen")
    return os.environ.get("TDGEN_CACHE_DIR") or default


def key(*parts: str | bytes) -> str:
    """The key of a result that depends on `parts` and on tdgen alone."""
    hasher = sha256(_own_code())
    for part in parts:
        data = part if isinstance(part, bytes) else part.encode(errors="surrogatepass")
        hasher.update(b"%d:" % len(data))
        hasher.update(data)
    return hasher.hexdigest()


def is_shared() -> bool:
    """Whether the folder goes unused, since others may write to it."""
    return os.path.isdir(folder()) and not _is_private(os.stat(folder()))


def has(key: str) -> bool:
    return os.path.exists(_path(key))


def get(key: str) -> bytes | None:
    path = _path(key)
    try:
        with open(path, "rb") as file:
            # The file as opened counts, since its name could be given to another.
            if is_shared() or not _is_private(os.fstat(file.fileno())):
                return None
            checksum, data = file.read(32), file.read()
    except OSError:
        return None
    if checksum != _checksum(key, data):
        return None
    with suppress(OSError):
        os.utime(path)  # Trimming spares what was used last.
    return data


def is_writable() -> bool:
    with suppress(OSError):
        os.makedirs(folder(), 0o700, exist_ok=True)
    return os.access(folder(), os.W_OK | os.X_OK) and not is_shared()


def put(key: str, data: bytes) -> None:
    path = _path(key)
    shard = os.path.dirname(path)
    with suppress(OSError):
        if not is_writable():
            return
        os.makedirs(shard, 0o700, exist_ok=True)
        if not _is_private(os.stat(shard)):
            return
        room = _room.get(shard, (0, 0))
        entries, size = room if min(room) > 0 else _trim(shard)
        _room[shard] = entries - 1, size - len(data)
        write_atomically(path, _checksum(key, data) + data, 0o600)


def cached(key: str, compute: "Callable[[], _T]") -> "_T":
    """The result of `compute()`, which must be fit for `pickle`."""
    import pickle

    if (data := get(key)) is not None:
        result: _T = pickle.loads(data)
        return result
    result = compute()
    with suppress(RecursionError):  # Too deeply nested to keep.
        put(key, pickle.dumps(result))
    return result


def _path(key: str) -> str:
    return os.path.join(folder(), key[0], key + _SUFFIX)


def _is_private(status: os.stat_result) -> bool:
    if sys.platform == "win32":
        return True  # Its modes mean nothing, and a user's folders are private.
    return status.st_uid == os.geteuid() and not status.st_mode & 0o022


def _checksum(key: str, data: bytes) -> bytes:
    hasher = sha256(key.encode())
    hasher.update(data)
    return hasher.digest()


def _trim(shard: str) -> tuple[int, int]:
    """Returns the room that is left, in entries and in bytes."""
    entries = [e for e in os.scandir(shard) if e.name.endswith((_SUFFIX, PARTIAL))]
    entries.sort(key=lambda entry: entry.stat().st_mtime_ns, reverse=True)
    count, size = SHARD_ENTRIES, SHARD_BYTES
    for entry in entries:
        # A quarter stays free, so that a full cache is not trimmed at every write.
        if (
            count > SHARD_ENTRIES // 4 + 1
            and size - entry.stat().st_size > SHARD_BYTES // 4
        ):
            count, size = count - 1, size - entry.stat().st_size
        else:
            os.remove(entry)
    return count, size


@cache
def _own_code() -> bytes:
    """Stands for this Python, and for these installs of tdgen and of its libraries."""
    specs = map(PathFinder.find_spec, _LIBRARIES)
    libraries = [spec.origin for spec in specs if spec and spec.origin]
    hasher = sha256(sys.version.encode())
    for path in (*_own_files(_PACKAGE), *libraries):
        # No tool can set a file's change time back.
        stat = os.stat(path)
        times = b" %d %d %d" % (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
        hasher.update(os.fsencode(path) + times)
    return hasher.digest()


def _own_files(parent: str) -> Iterator[str]:
    for entry in sorted(os.scandir(parent), key=lambda entry: entry.name):
        if entry.is_file():
            yield entry.path
        # Includes count as inputs.
        elif entry.is_dir() and entry.name not in ("__pycache__", "defs"):
            yield from _own_files(entry.path)
