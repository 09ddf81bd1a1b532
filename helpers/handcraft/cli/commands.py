"""The `handcraft` command. Exit 0 is success, 1 a wrong answer or program, 2 bad input or usage."""

import argparse
import atexit
import gc
import json
import math
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from handcraft.cli.streams import Progress, checked_output
from handcraft.errors import InputError, plural, visible
from handcraft.games import PUZZLES, game_of
from handcraft.inputs.generator import COURSE_SEED, generate
from handcraft.inputs.readers import print_warning

_USUAL_COPY = "my-lessons"

# Each command imports what only it needs, so that the others start quickly.


def _report(options: argparse.Namespace, data: dict[str, Any], words: str) -> None:
    print(json.dumps(data) if options.json else words)


def _open(options: argparse.Namespace) -> int:
    from handcraft.course import workspace

    for note in workspace.copy_lessons(options.folder):
        print(note, file=sys.stderr)
    print(f"Your lessons are in {visible(str(options.folder.resolve()))}", flush=True)
    return 0 if options.copy_only else workspace.run_lab(options.folder, options.rest)


def _solve(options: argparse.Namespace) -> int:
    game, switches = game_of(options.puzzle), {"wheel": False} if options.no_wheel else {}
    if not set(switches) <= set(game.switches):
        raise InputError("--no-wheel is for poker only")
    # The fast path does no linear algebra, so NumPy need not start threads for it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)  # a last search for garbage would only delay the exit
    with Progress() as progress:

        def warn(message: str) -> None:
            progress.wipe()
            print_warning(message)

        answer = game.solve(game.reader(options.file, warn), progress, **switches)
    _report(options, answer, game.in_words(answer))
    return 0


def _generate(options: argparse.Namespace) -> int:
    sys.stdout.write(generate(options.puzzle, options.seed, options.size))
    return 0


def _explain(options: argparse.Namespace) -> int:
    from handcraft.tutor import explain

    with Progress(in_logs=True) as progress:
        found = explain(
            options.puzzle,
            options.file,
            options.answer,
            options.part,
            options.reveal,
            progress=progress,
        )
    _report(options, found.as_json(), str(found))
    return 0 if found.correct else 1


def _debug(options: argparse.Namespace) -> int:
    from handcraft.tutor import debug

    with Progress(patience=0, in_logs=True, log_every=math.inf) as progress:
        found = debug(
            options.puzzle,
            options.rest,
            part=options.part,
            input_name=options.input_name,
            both_parts=options.both_parts,
            timeout=options.timeout,
            progress=progress,
        )
    _report(options, found.as_json(), str(found))
    return 0 if found.status == "passed" else 1


def _mark(options: argparse.Namespace) -> int:
    from handcraft.cli.teaching import mark
    from handcraft.course import workspace

    return mark(options, options.paths or [workspace.own_copy(_USUAL_COPY)])


def _handout(options: argparse.Namespace) -> int:
    from handcraft.classroom.handout import write_handout

    names = write_handout(options.folder, options.lessons, options.exercises)
    print(f"Wrote {plural(len(names), 'notebook')} and the data to {visible(str(options.folder))}")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("handcraft", description="A course on ranking hands of cards.")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(run: Any, summary: str, epilog: str | None = None) -> argparse.ArgumentParser:
        added = commands.add_parser(
            run.__name__[1:], help=summary, description=summary, epilog=epilog
        )
        added.set_defaults(run=run)
        return added

    lab = command(_open, "open a working copy of the lessons", "Options after -- go to JupyterLab.")
    lab.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=_USUAL_COPY,
        metavar="DIR",
        help="%(default)s by default",
    )
    lab.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")

    solve = command(_solve, "answer a puzzle for an input file")
    solve.add_argument("puzzle", choices=list(PUZZLES))
    solve.add_argument("--no-wheel", action="store_true", help="A 2 3 4 5 is not a straight")

    explain = command(_explain, "find the mistakes that give a wrong answer")
    explain.add_argument("puzzle", choices=["camel", "poker"])
    for each in solve, explain:
        each.add_argument("file", metavar="FILE", help="the input, or - for standard input")
    explain.add_argument("answer", metavar="ANSWER", help="the number that your program gave")
    explain.add_argument("--reveal", action="store_true", help="show the right answer too")

    debug = command(
        _debug,
        "test your own program and find its faults",
        'Put your command after --, as in: handcraft debug camel -- python solve.py "{}". '
        "{} becomes the path of the input; without it, the input arrives on standard input.",
    )
    debug.add_argument("puzzle", choices=list(PUZZLES))
    debug.add_argument("--input-name", metavar="NAME", help="the file that your program opens")
    debug.add_argument("--both-parts", action="store_true", help="it prints both; judge both")
    debug.add_argument("--timeout", type=float, default=5, metavar="SECONDS", help="for each run")
    for each in explain, debug:
        each.add_argument("--part", type=int, choices=[1, 2], default=1, help="2 is with jokers")
    for each in solve, explain, debug:
        each.add_argument("--json", action="store_true", help="print the result as JSON")

    make = command(_generate, "print an input made from a seed")
    make.add_argument("puzzle", choices=list(PUZZLES))
    make.add_argument("--seed", default=COURSE_SEED, help="any text, such as a student's name")
    make.add_argument("--size", type=int, help="how many hands, rounds or cases")

    mark = command(
        _mark,
        "mark the exercises in students' notebooks, or in your own",
        "This runs the notebooks' code with your permissions. Mark other people's work in a "
        "container or a virtual machine: see docs/teaching.md.",
    )
    mark.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="a Canvas or Moodle download, or one student's work; by default, your working copy",
    )
    mark.add_argument(
        "--timeout", type=float, default=30, metavar="SECONDS", help="for each statement or call"
    )
    mark.add_argument("--csv", type=Path, metavar="FILE", help="write the marks for a spreadsheet")
    mark.add_argument(
        "--gradebook", type=Path, metavar="FILE", help="the platform's sheet, to fill in as --csv"
    )
    mark.add_argument("--column", metavar="NAME", help="the sheet's column for the grades")
    mark.add_argument("--weights", metavar="LIST", help="such as lowest_cap=2,count_houses=0.5")
    mark.add_argument(
        "--feedback",
        type=Path,
        metavar="PATH",
        help="a .zip for the platform, or a folder of texts",
    )
    mark.add_argument("--json", action="store_true", help="print the result as JSON")

    handout = command(_handout, "write lessons without their solutions, to give to students")
    handout.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    for each in mark, handout:
        each.add_argument("--lessons", metavar="LIST", help="such as 04,05; all by default")
        each.add_argument("--exercises", type=Path, metavar="FILE", help="your own, in Python")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit code."""
    given = list(sys.argv[1:] if arguments is None else arguments)
    passes_on = given[:1] in (["open"], ["debug"]) and "--" in given
    split = given.index("--") if passes_on else len(given)
    options = _parser().parse_args(given[:split], argparse.Namespace(rest=given[split + 1 :]))
    try:
        with checked_output():
            code: int = options.run(options)
    except InputError as error:
        print(f"handcraft: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `handcraft generate camel | head`
        return 2 if options.run is _mark else 0  # for mark, 0 says that everything passed
    except OSError as error:
        print(f"handcraft: the output is not complete: {visible(str(error))}", file=sys.stderr)
        return 2
    return code
