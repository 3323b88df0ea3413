import pytest

from gateway.home import Home
from tests.gateway.ledger.sample import Recorder


@pytest.fixture
def home(tmp_path):
    """Not yet created, and with a name that means something in a URI."""
    return Home(tmp_path / "my home?#%41")


@pytest.fixture
def recorder(home):
    recorder = Recorder(home)
    yield recorder
    recorder.ledger.close()
