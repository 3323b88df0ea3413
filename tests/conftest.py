import subprocess
import sys

import pytest
import yaml
from hypothesis import HealthCheck, settings

from gateway.home import Home
from tests.standin import StandIn
from tests.support import API_KEY, ROOT

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def jev():
    with StandIn() as standin:
        yield standin


@pytest.fixture
def home(tmp_path, jev):
    home = Home(tmp_path / "gateway-home")
    home.create()
    home.policy_file.write_text(yaml.safe_dump({"jev": {"base_url": jev.url}}))
    return home


@pytest.fixture
def set_policy(home, jev):
    """Replace the user's policy. It still points at the stand-in."""

    def write(**policy):
        home.policy_file.write_text(yaml.safe_dump({**policy, "jev": {"base_url": jev.url, **policy.get("jev", {})}}))

    return write


@pytest.fixture
def project(tmp_path):
    (tmp_path / "shop" / ".git").mkdir(parents=True)
    return tmp_path / "shop"


@pytest.fixture
def user_environ(tmp_path):
    (tmp_path / "user").mkdir(exist_ok=True)
    return {"HOME": str(tmp_path / "user"), "TYPESAFE_API_KEY": API_KEY}


@pytest.fixture
def gateway(home):
    from gateway import Gateway

    with Gateway(home) as gateway:
        yield gateway


@pytest.fixture
def session(gateway, project, user_environ):
    return gateway.session("s1", cwd=project, environ=user_environ)


@pytest.fixture
def cli(home, project, user_environ):
    """Run the real command, with none of this process's environment."""

    def run(*arguments, stdin="", key=True, cwd=None, env=None):
        environ = {**user_environ, "PYTHONPATH": str(ROOT), **(env or {})}
        if not key:
            del environ["TYPESAFE_API_KEY"]
        return subprocess.run(
            [sys.executable, "-m", "gateway", "--home", str(home.path), *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding=None if isinstance(stdin, bytes) else "utf-8",
            cwd=cwd or project,
            env=environ,
            timeout=120,
        )

    return run
