import io
import os
import subprocess
import sys

import pytest

from handcraft.cli.streams import Progress
from handcraft.inputs import DATA
from support import CAMEL, SAMPLES


@pytest.mark.parametrize("puzzle", SAMPLES)
def test_solve_the_samples(cli, puzzle):
    path = DATA / f"{puzzle.replace('-', '_')}_sample.txt"
    assert cli("solve", puzzle, path, "--json") == (0, SAMPLES[puzzle][1], "")


def test_standard_input_with_a_title(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(f"Day 7\n{CAMEL}".encode())))
    assert cli("solve", "camel", "-") == (
        0,
        "5 hands\nPart 1: 6440\nPart 2: 5905\n",
        "warning: standard input, line 1: skipped 'Day 7' as a title\n",
    )


def test_the_wheel_switch(cli, tmp_path):
    (path := tmp_path / "wheel.txt").write_text("AH 2C 3D 4S 5H KH KD KS 7C 8C\n")
    assert cli("solve", "poker", path, "--json")[1]["wins"] == [1, 0]
    assert cli("solve", "poker", path, "--json", "--no-wheel")[1]["wins"] == [0, 1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "camel", "nowhere.txt"], "nowhere.txt: no such file"),
        (["solve", "camel", "red\x1b[31m"], "red\\x1b[31m: no such file"),
        (["solve", "camel", DATA], "this is a folder"),
        (["solve", "camel", DATA / "camel.txt", "--no-wheel"], "poker only"),
        (["explain", "camel", DATA / "camel.txt", "12x"], "not a whole number"),
        (["explain", "poker", DATA / "poker.txt", "1", "--part", "2"], "no part 2"),
        (["debug", "camel"], "after --"),
        (["generate", "camel", "--size", "0"], "size must be"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(cli, arguments, cause):
    code, out, err = cli(*arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_generate_gives_each_seed_its_own_input(cli):
    ada, again, bo = (cli("generate", "poker", "--seed", seed)[1] for seed in ("Ada", "Ada", "Bo"))
    assert ada == again != bo


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    "arguments", [["generate", "poker"], ["solve", "camel", str(DATA / "camel.txt")]]
)
def test_output_that_does_not_fit_is_an_error(cli, tmp_path, arguments, unbuffered):
    resource = pytest.importorskip("resource")
    whole, path = cli(*arguments)[1], tmp_path / "out.txt"

    def run(room):
        with path.open("wb") as file:
            return subprocess.run(
                [sys.executable, "-B", "-m", "handcraft", *arguments],
                stdout=file,
                stderr=subprocess.PIPE,
                text=True,
                env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
            )

    for room in 0, len(whole) // 2, len(whole) - 1:
        done = run(room)
        assert (done.returncode, done.stderr.count("\n")) == (2, 1)
        assert "the output is not complete" in done.stderr
    assert (run(len(whole)).returncode, path.read_text()) == (0, whole)


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as a failed write")
def test_a_reader_that_stops_early_is_no_error():
    command = [sys.executable, "-m", "handcraft", "generate", "camel", "--size", "30000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as writer:
        writer.stdout.readline()
        writer.stdout.close()
        assert (writer.stderr.read(), writer.wait()) == (b"", 0)


@pytest.mark.parametrize(
    ("puzzle", "copies", "loaded"),
    [("camel", 1, []), ("poker", 1, []), ("camel", 30, ["numpy"]), ("poker", 10, ["numpy"])],
)
def test_only_a_large_file_loads_numpy(puzzle, copies, loaded):
    code = (
        f"import sys; from handcraft.cli import main; main(['solve', '{puzzle}', '-']);"
        "print([name for name in ('numpy', 'matplotlib', 'ipywidgets') if name in sys.modules])"
    )
    content = (DATA / f"{puzzle}.txt").read_bytes() * copies
    run = subprocess.run([sys.executable, "-c", code], input=content, capture_output=True)
    assert run.stdout.decode().splitlines()[-1] == str(loaded)


@pytest.mark.parametrize(
    ("terminal", "patience", "shown"),
    [(True, 0, "\r5 lines\r       \r"), (False, 0, ""), (True, 99, "")],
)
def test_progress_is_for_long_runs_on_a_terminal(capsys, monkeypatch, terminal, patience, shown):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    with Progress(patience) as progress:
        progress("5 lines")
    assert capsys.readouterr().err == shown
