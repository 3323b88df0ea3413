from gateway.calls import Call
from gateway.project import Place
from gateway.rules import Context, check
from gateway.shell import parse
from policies.schema import Rules

SHOP = Place("/home/dev/shop", "/home/dev/shop", "/home/dev")
ISSUED = "[REDACTED_PASSWORD_1]"


def hits(given, tool="bash", place=SHOP, home="/home/dev/.jev-gateway", **rules):
    """`given` is a shell command or a tool's input."""
    call = Call(tool, {"command": given} if isinstance(given, str) else given, place.cwd)
    context = Context(
        place,
        Rules(**rules),
        str(home),
        holds_known_secret=lambda text: "hunter2-known" in text,
        issued_in=lambda text: [ISSUED] if ISSUED in text else [],
    )
    return check(call, None if call.any_command is None else parse(call.any_command), context)


def fired(*arguments, **options):
    return [hit.rule for hit in hits(*arguments, **options)]


def project_in(folder):
    """A real project inside a real home."""
    project = folder / "dev" / "shop"
    (project / "src").mkdir(parents=True)
    return project, Place(str(project), str(project), str(project.parent))
