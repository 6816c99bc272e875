import os

import pytest

from ekbox.store.errors import InUse
from ekbox.store.lock import take_lock


def test_a_lock_that_is_about_to_be_freed_is_waited_for(tmp_path):
    holders = [take_lock(tmp_path)]
    os.close(take_lock(tmp_path, sleep=lambda _: os.close(holders.pop())))
    assert holders == []


def test_a_lock_that_is_kept_is_refused_soon(tmp_path):
    holder, waits = take_lock(tmp_path), []
    with pytest.raises(InUse, match="Another ekbox"):
        take_lock(tmp_path, sleep=waits.append)
    os.close(holder)
    assert 0 < sum(waits) < 2
