import shutil
import subprocess
import sys

import pytest

from support import NOTEBOOKS, ROOT, importing_from


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def as_git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in ["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "All"]:
        run("git", *command, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.slow
def test_installed_elsewhere_it_opens_lessons_that_run(tmp_path):
    """From a git URL, pip builds the wheel, and it has only the files that git does not ignore."""
    source, site = tmp_path / "source", tmp_path / "site"
    for name in "helpers", "notebooks", "data":
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in "pyproject.toml", "README.md", "LICENSE", ".gitignore":
        shutil.copy(ROOT / name, source)
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    run(sys.executable, "-m", "pip", "install", *offline, "--target", site, as_git_url(source))

    there = {"cwd": tmp_path, "env": importing_from(site)}
    data = run(sys.executable, "-c", "from handcraft.inputs import DATA; print(DATA)", **there)
    assert data.strip() == str(site.resolve() / "handcraft" / "data")
    run(sys.executable, "-m", "handcraft", "open", "--copy-only", **there)
    copies = sorted((tmp_path / "my-lessons").glob("*.ipynb"))
    assert [path.name for path in copies] == [path.name for path in NOTEBOOKS]
    assert " passed" in run(sys.executable, "-m", "pytest", "--nbval", copies[0], **there)
