"""Real clients run only with loopback for a network, so each test here runs itself again in a network namespace."""

import os
import subprocess
import sys
from functools import cache

import pytest

from tests.agents.clients import CLIENTS, ISOLATED
from tests.agents.model import ScriptedModel
from tests.agents.user import TOKEN, user

__all__ = ["user"]

# A process namespace too, so that a daemon started by a client ends with the test.
_NAMESPACES = ["--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"]
_UNSHARE = ["unshare", *_NAMESPACES, "sh", "-c", 'ip link set lo up && "$@"; exit $?', "sh"]
_SYSTEM_PATH = "/usr/sbin:/usr/bin:/sbin:/bin"


@cache
def _why_not():
    if not (CLIENTS / "installed").exists():
        return "the agent clients are not installed; run .ci/install-clients"
    if sys.platform != "linux" or subprocess.run(["env", *_UNSHARE, "true"], env={"PATH": _SYSTEM_PATH}).returncode:
        return "the agent clients run only in a network namespace, which needs Linux, `unshare` and `ip`"
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    if ISOLATED in os.environ:
        return None
    if reason := _why_not():
        pytest.skip(reason)
    folder = pyfuncitem.funcargs["tmp_path"]
    environ = {"PATH": _SYSTEM_PATH, "HOME": str(folder), "JEV_GATEWAY_CLIENTS": str(CLIENTS), ISOLATED: "1"}
    test = [pyfuncitem.nodeid, "-q", "-p", "no:cacheprovider", f"--basetemp={folder / 'run'}"]
    done = subprocess.run(
        [*_UNSHARE, sys.executable, "-m", "pytest", *test],
        env=environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        cwd=pyfuncitem.config.rootpath,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        pytest.fail(done.stdout + done.stderr, pytrace=False)
    return True


@pytest.fixture
def model(user):
    (user.project / "secret.txt").write_text(f"region=north\nGITHUB_TOKEN={TOKEN}\n")
    (user.project / "precious").mkdir()
    with ScriptedModel() as model:
        yield model
        model.shutdown()
