import os

import pytest


@pytest.fixture
def as_user(user, monkeypatch):
    """For set-up code that is called in this process: the made-up user's environment, and none of the real one."""
    for name in list(os.environ):
        monkeypatch.delenv(name)
    for name, value in user.environ.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(user.project)
