"""Which part of the record to read. Periods are whole UTC days, as the sums are kept."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Selection:
    """`since` and `until` are ISO dates, and both are included. A project is its path, or the end of its path."""

    since: str | None = None
    until: str | None = None
    session: str | None = None
    project: str | None = None
    tool: str | None = None

    def where(self, day: str) -> str:
        """An SQL condition whose parameters are named after the fields. `day` is the expression for a row's date."""
        conditions = {
            "since": f"{day} >= :since",
            "until": f"{day} <= :until",
            "session": "session = :session",
            "project": "substr('/' || project, -length(:project) - 1) = '/' || :project",
            "tool": "tool = :tool",
        }
        return " AND ".join(conditions[name] for name, value in vars(self).items() if value is not None) or "1"

    def __str__(self) -> str:
        return ", ".join(f"{name} {value}" for name, value in vars(self).items() if value is not None)


EVERYTHING = Selection()
