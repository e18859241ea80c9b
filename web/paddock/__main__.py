"""The command `python3 -m paddock`, which tries or uploads a student's program."""

from __future__ import annotations

import argparse
import re
import sys

from .answer import Answer, PaddockError
from .client import Paddock
from .practice import print_run, print_text


def _assignment_url(text: str) -> tuple[str, str]:
    """The server's address, and the assignment's id."""
    found = re.fullmatch(r"(.+?)(?:/v1/assignments/|/assignment\?(?:.*&)?id=)([^/?#&]+).*", text.strip())
    if not found:
        raise argparse.ArgumentTypeError("give the address of the assignment's page, as in HOST/assignment?id=ID")
    return found[1], found[2]


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 86400:
        raise argparse.ArgumentTypeError("give a whole number from 1 to 86400")
    return int(text)


def _make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python3 -m paddock", epilog="Your token comes from the variable PADDOCK_TOKEN.")
    commands = parser.add_subparsers(dest="command", required=True)
    trying = commands.add_parser("try", help="run a program here, on the practice problems; it uses no attempt")
    upload = commands.add_parser("upload", help="hand in a program, and wait for its marks")
    for command in (trying, upload):
        command.add_argument("url", type=_assignment_url, help="the address of the assignment's page")
    trying.add_argument("program", nargs="+", help="a .py file, or a command; write -- before one that has options")
    trying.add_argument("--problems", type=_positive, metavar="N", help="try only the first N")
    trying.add_argument("--seconds", type=_positive, help="how long to wait for the program, on each problem")
    upload.add_argument("program", nargs="+", help="files, a folder or a zip")
    upload.add_argument("--practice", action="store_true", help="use no attempt, and run only the practice problems")
    return parser


def _print_upload(server: Paddock, upload: Answer) -> None:
    if upload.status == "failed":
        print_text(upload.build_log)
        raise SystemExit(f"{upload.failure} No attempt was used.")
    for run in upload.problems:
        has_failed = run.status != "answered" and run.get("has_output")
        print_run(server.request("GET", f"/v1/programs/{upload.id}/problems/{run.name}") if has_failed else run)
    if upload.practice_score is not None:
        print_text(f"Practice: {upload.practice_score:.1f} of 100.")
    print_text("No attempt was used." if upload.score is None else f"Score: {upload.score:.1f} of 100.")


def _run_command(args: argparse.Namespace) -> None:
    address, assignment = args.url
    server = Paddock(address)
    if args.command == "try":
        server.try_program(assignment, args.program, problems=args.problems, seconds=args.seconds)
        return
    upload = server.upload_program(assignment, *args.program, practice=args.practice, wait=False)
    print_text(f"It is handed in, and you need not wait: {upload.watch_url}")
    if "trouble" in upload:
        print_text(f"The server cannot grade it yet. {upload.trouble}")
    _print_upload(server, server.wait_for_program(upload))


if __name__ == "__main__":
    try:
        _run_command(_make_parser().parse_args())
    except (PaddockError, OSError, ValueError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
