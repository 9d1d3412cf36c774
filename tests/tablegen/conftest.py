import pytest

from tdgen.support.diagnostics import TdgenError
from tdgen.tablegen import load


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Load text as `main.td`, beside other files given by name."""
    monkeypatch.chdir(tmp_path)

    def read(text, files=(), **options):
        for name, content in {"main.td": text, **dict(files)}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            data = content if isinstance(content, bytes) else content.encode()
            (tmp_path / name).write_bytes(data)
        return load("main.td", **options)

    return read


@pytest.fixture
def refusal(read):
    """The report for text that must not load."""

    def refusal(*arguments, **options):
        with pytest.raises(TdgenError) as caught:
            read(*arguments, **options)
        return str(caught.value)

    return refusal
