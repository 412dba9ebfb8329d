"""Random histories in real git. scripts/test-histories plays many more."""

import pytest

from support import SANITIZED, needs_posix
from team_support import Team

pytestmark = needs_posix


@pytest.mark.parametrize("seed", range(1 if SANITIZED else 8))
def test_each_pixel_keeps_its_ramp_or_the_advice_of_a_stop_makes_it_so(seed):
    team = Team(seed, ".")
    team.play(40)
    assert not any("NEEDLESS" in kind for kind in team.counts), team.story()
    assert team.counts["builds"] > team.counts["stopped"] > 0
