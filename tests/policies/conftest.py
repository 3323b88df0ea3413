import pytest
import yaml

from policies import load


@pytest.fixture
def layers(tmp_path, project):
    """Load a user's and a repository's policy, each given as text, bytes or data."""

    def write_and_load(user=None, repository=None):
        for path, content in ((tmp_path / "policy.yaml", user), (project / ".jev-gateway.yaml", repository)):
            path.unlink(missing_ok=True)
            if content is not None:
                text = yaml.safe_dump(content) if isinstance(content, dict) else content
                path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load(tmp_path / "policy.yaml", project / "src")

    return write_and_load
