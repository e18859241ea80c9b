"""The command line of an agent."""

from __future__ import annotations

import argparse
import json
import re
import sys
from typing import Any

from .answer import PaddockError
from .client import Paddock
from .encoding import read_file
from .seat import Seat

# For take_seat: the game of each seat, and the opponent's seat if there is one.
_SEATS = {
    "truck": ("wildfire", "wumpus"),
    "wumpus": ("wildfire", "truck"),
    "driver": ("valet", None),
    "robot": ("pursuit", None),
}


def _read_rules(text: str) -> Any:
    """Takes a file too, because Windows shells remove the quotes from JSON."""
    try:
        return json.loads(read_file(text).data if text.lower().endswith(".json") else text)
    except (OSError, ValueError) as error:
        raise argparse.ArgumentTypeError(f"give JSON, or the name of a .json file ({error})") from None


def _read_command_line(name: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=f"Plays the {name} in a match on a Paddock server.")
    parser.add_argument("url", nargs="?", default="http://localhost:8080", help="a server's, or a seat's to join")
    parser.add_argument("token", nargs="?", help="the seat's")
    new = parser.add_argument_group("for a new match")
    new.add_argument("--seed", type=int)
    new.add_argument("--speed", type=lambda text: text if text == "max" else float(text), help='a number, or "max"')
    new.add_argument("--against", metavar="AGENT", help="in Wildfire: classic, expert or remote")
    new.add_argument("--rules", type=_read_rules, metavar="JSON", help="those to change, or a .json file with them")
    new.add_argument("--untimed", action="store_true", help="have the match wait for ever, as for a debugger")
    return parser.parse_args()


def _join_or_start(name: str, args: argparse.Namespace) -> Seat:
    joining = re.fullmatch(r"(.*)/v1/matches/([^/]+)/seats/([^/]+)/?", args.url)
    if joining and joining[3] != name:
        raise SystemExit(f"This program plays the {name}, and that seat is the {joining[3]}'s.")
    if joining:
        return Paddock(joining[1]).seat(joining[2], name, args.token)

    agents = {name: {"agent": "remote", "untimed": args.untimed}}
    game, opponent = _SEATS.get(name, _SEATS["driver"])
    if opponent:
        agents[opponent] = {"agent": args.against}
    paddock = Paddock(args.url, token=args.token)
    match = paddock.start_match(game, seed=args.seed, speed=args.speed, rules=args.rules, agents=agents)
    print("Watch at", match.watch_url, flush=True)
    if opponent in match.seats:
        print(f"The {opponent} joins with:", match.seats[opponent].url, match.seats[opponent].token, flush=True)
    return paddock.seat(match, name)


def _omit_traceback(expected: Exception) -> None:
    """If nobody catches this error, only its message is printed: the cause is not in the program."""
    print_traceback = sys.excepthook

    def report(kind: type[BaseException], error: BaseException, traceback: Any) -> None:
        if error is expected:
            print(error, file=sys.stderr)
        else:
            print_traceback(kind, error, traceback)

    sys.excepthook = report


def take_seat_on_server(name: str) -> Seat:
    args = _read_command_line(name)
    try:
        return _join_or_start(name, args)
    except (PaddockError, ConnectionError) as error:
        _omit_traceback(error)
        raise
