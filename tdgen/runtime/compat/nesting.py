"""How deep IR may nest. xDSL recurses, to verify and to walk as well as to read."""

import sys

MAX_DEPTH = 1000
# Below this depth, Python's own limit is enough.
SHALLOW = 16

_FRAMES_PER_LEVEL = 20


def make_room(depth: int) -> None:
    """Let Python recurse through IR of this depth, now and for as long as the IR lives."""
    frames = 1000 + _FRAMES_PER_LEVEL * depth
    if frames > sys.getrecursionlimit():
        sys.setrecursionlimit(frames)
