from tests.project import toy  # noqa: F401
