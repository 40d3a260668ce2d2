import pytest

import emojikit


@pytest.fixture
def state(tmp_path):
    return tmp_path / "course.state"


@pytest.fixture
def night(state):
    def run(posts, kind=None, **options):
        found = emojikit.alerts(posts, state=state, **options).alerts
        return [alert for alert in found if kind in (None, alert["kind"])]

    return run
