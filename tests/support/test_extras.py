import pytest

from dicekit import MissingExtra
from dicekit.support.errors import requires_extra


@pytest.mark.parametrize("code", ["import attrs.newer_module", "from attrs import newer_name"])
def test_a_package_that_is_too_old_is_to_be_upgraded(code):
    advice = "needs a newer attrs. .* pip install --upgrade attrs other$"
    with pytest.raises(MissingExtra, match=advice), requires_extra("This", "attrs", "other"):
        exec(code)
