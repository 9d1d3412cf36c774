import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tdgen.support import cache, memo


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TDGEN_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def entries(folder):
    return sorted(folder.rglob("*.tdgen"))


def test_a_result_is_computed_once():
    key = cache.key("answer")
    assert cache.cached(key, lambda: [42]) == [42]
    assert cache.cached(key, lambda: pytest.fail("computed again")) == [42]


def test_the_parts_of_a_key_do_not_run_together():
    assert cache.key("ab", "c") != cache.key("a", "bc")


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-1], lambda data: data[:-1] + b"?"],
    ids=["emptied", "truncated", "altered"],
)
def test_a_damaged_entry_is_a_miss(folder, damage):
    cache.put(cache.key("a"), b"payload")
    (entry,) = entries(folder)
    entry.write_bytes(damage(entry.read_bytes()))
    assert cache.get(cache.key("a")) is None


def test_an_entry_under_another_key_is_a_miss(folder):
    cache.put("a1", b"one")
    (folder / "a/a1.tdgen").rename(folder / "a/a2.tdgen")
    assert cache.get("a2") is None


def test_a_cache_that_cannot_be_written_is_no_error(folder):
    folder.write_text("a file, where the folder should be")
    assert cache.cached(cache.key("a"), lambda: 1) == 1
    assert cache.cached(cache.key("a"), lambda: 2) == 2


@pytest.mark.parametrize(
    ("limit", "value"), [("SHARD_ENTRIES", 3), ("SHARD_BYTES", 300)]
)
def test_it_is_bounded_and_spares_other_files(folder, monkeypatch, limit, value):
    monkeypatch.setattr(cache, limit, value)
    cache.put("a0", b"")
    (folder / "a/notes.txt").write_text("mine")
    for number in range(10):
        cache.put(f"a{number}", bytes(100))
    assert len(entries(folder)) <= 3
    assert cache.get("a9") == bytes(100)
    assert (folder / "a/notes.txt").read_text() == "mine"


def test_it_is_private_whatever_the_umask(folder):
    before = os.umask(0)
    try:
        cache.put("a1", b"one")
    finally:
        os.umask(before)
    paths = [folder, *folder.rglob("*")]
    assert [path.stat().st_mode & 0o777 for path in paths] == [0o700, 0o700, 0o600]


@pytest.mark.parametrize("name", [".", "a/a1.tdgen"])
@pytest.mark.parametrize("mode", [0o770, 0o707])
def test_what_others_may_write_is_not_read(folder, name, mode):
    cache.put("a1", b"one")
    (folder / name).chmod(mode)
    assert cache.get("a1") is None


def test_another_users_cache_is_neither_read_nor_written(folder, monkeypatch):
    cache.put("a1", b"one")
    monkeypatch.setattr(os, "geteuid", lambda: folder.stat().st_uid + 1)
    cache.put("a2", b"two")
    assert cache.is_shared() and cache.get("a1") is None
    assert entries(folder) == [folder / "a/a1.tdgen"]


def test_parallel_writers_never_show_a_mixture():
    def write_and_read(number):
        cache.put("shared", bytes([number]) * 100_000)
        return set(cache.get("shared"))

    with ThreadPoolExecutor(4) as pool:
        assert all(len(seen) == 1 for seen in pool.map(write_and_read, range(40)))


def test_the_default_is_the_users_cache_folder(monkeypatch):
    monkeypatch.delenv("TDGEN_CACHE_DIR")
    monkeypatch.setenv("XDG_CACHE_HOME", "/var/caches")
    assert Path(cache.folder()) == Path("/var/caches/tdgen")


def test_a_build_hands_on_only_the_small_results_that_it_used():
    computed = []

    @memo.memoized
    def doubled(text):
        computed.append(text)
        return text * 2

    for texts in ("aab", "bc", "abc"):
        with memo.handed_on(cache.key("memo")):
            assert [doubled(text) for text in texts] == [text * 2 for text in texts]
    assert computed == ["a", "b", "c", "a"]
