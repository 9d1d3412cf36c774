import pytest

from tdgen.support.diagnostics import TdgenError
from tests.ods.malformed import MALFORMED


@pytest.mark.parametrize("message", MALFORMED)
def test_it_is_refused_where_it_is_defined(build, message):
    with pytest.raises(TdgenError) as caught:
        build(MALFORMED[message])
    assert caught.value.message == message
    assert caught.value.location.source.path.endswith("demo.td")
