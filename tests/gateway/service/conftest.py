from tests.agents.user import user

__all__ = ["user"]
