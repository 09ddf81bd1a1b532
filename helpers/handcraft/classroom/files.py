"""The marker's work on the disk: safe names, writing a whole file, and unpacking a zip."""

import os
import re
import shutil
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from handcraft.errors import InputError, visible
from handcraft.tutor.running.scratch import is_a_shortage

_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")  # no file's name, on Windows
_LONGEST_NAME = 240  # bytes; most disks allow 255
# Windows forbids these signs. Their wide forms read the same, and keep different names apart.
_WIDE = {ord(sign): ord(sign) + 0xFEE0 for sign in '<>:"|?*'} | dict.fromkeys(range(32), ord(" "))
_TOOLS_OWN = "__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"
_HAS_A_PASSWORD = 0x1  # a flag of a file in a zip


def safe_name(name: str) -> str:
    """A name for a file, changed only as far as some system requires.

    >>> safe_name("aux.py"), safe_name("notes..."), "?" in safe_name("why?.ipynb")
    ('_aux.py', 'notes', False)
    """
    name = name.translate(_WIDE).rstrip(". ")
    if len(encoded := name.encode(errors="replace")) > _LONGEST_NAME:
        name = (encoded[: _LONGEST_NAME - 40] + encoded[-40:]).decode(errors="ignore")
    return f"_{name}" if _DEVICE.match(name) else name


def file_names(names: Iterable[str], ending: str) -> Iterator[str]:
    """A plain and different name for each student's file.

    >>> list(file_names(["a/Zoë", "A:zoë", "nul", ".."], ".txt"))
    ['a_Zoë.txt', 'A_zoë-2.txt', '_nul.txt', '_.txt']
    """
    taken = set[str]()
    for name in names:
        stem = safe_name(re.sub(r"[^\w .-]", "_", name)[:60].strip(" .-") or "_")
        choices = (f"{stem}-{n}{ending}" if n > 1 else stem + ending for n in count(1))
        choice = next(each for each in choices if each.casefold() not in taken)
        taken.add(choice.casefold())
        yield choice


def is_hidden(name: str) -> bool:
    """Whether a file or folder is some tool's own. A student's name may start with a dot too.

    >>> is_hidden(".git"), is_hidden("._a.ipynb")
    (True, True)
    >>> is_hidden(".a.ipynb"), is_hidden(". Li_3_assignsubmission_file")
    (False, False)
    """
    is_work = name.endswith(".ipynb") or "_assignsubmission_" in name
    return name in _TOOLS_OWN or name.startswith(("._", ".~") if is_work else ".")


def holds_earlier_work(path: Path) -> bool:
    """Whether a file that is to be written has content. One that cannot be written is refused."""
    shown, exists = visible(str(path)), os.path.exists(path)
    if (exists and not os.path.isfile(path)) or not os.path.isdir(path.parent):
        raise InputError(f"cannot write {shown}: name a file in a folder that exists")
    if not os.access(path.resolve().parent, os.W_OK) or (exists and not os.access(path, os.W_OK)):
        raise InputError(f"cannot write {shown}: permission denied")
    return exists and path.stat().st_size > 0


def check_new_folder(folder: Path) -> None:
    """Refuse a folder in which something could be overwritten, or nothing could be written."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not os.path.isdir(nearest):
        raise InputError(f"{visible(str(nearest))} is not a folder")
    if not os.access(nearest, os.R_OK | os.W_OK):
        raise InputError(f"cannot write in {visible(str(nearest))}: permission denied")
    if nearest == folder and any(folder.iterdir()):
        raise InputError(f"{visible(str(folder))} is not empty; name a new folder")


def write_whole(path: Path, content: bytes) -> None:
    """Write all of a file or none of it, so that a full disk leaves the earlier one as it was."""
    real = path.resolve()
    draft = real.with_name(f".handcraft-{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            with suppress(FileNotFoundError):
                shutil.copymode(real, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(real)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


class Limit(NamedTuple):
    """How much may be unpacked."""

    files: int
    bytes: int

    def __str__(self) -> str:
        return f"{self.files:,} files or {self.bytes // 2**20:,} MB"

    def is_passed_by(self, members: list[zipfile.ZipInfo]) -> bool:
        """Whether these files of a zip are too many, or too large together."""
        return len(members) > self.files or sum(each.file_size for each in members) > self.bytes


def is_zip(path: Path) -> bool:
    """Whether a file is named as a zip."""
    return path.suffix.lower() == ".zip" and os.path.isfile(path)


@contextmanager
def _opened(archive: Path, encoding: str | None) -> Iterator[zipfile.ZipFile]:
    """Open a zip. Any fault of it becomes an InputError, whose words can follow its name."""
    try:
        with zipfile.ZipFile(archive, metadata_encoding=encoding) as opened:
            yield opened
    except UnicodeError:
        raise InputError("has names that are not in UTF-8; unzip it first") from None
    except Exception as error:  # a damaged zip can raise almost anything
        if is_a_shortage(error):
            raise
        raise InputError(f"cannot be unzipped ({visible(str(error)[:100])})") from None


def members_of(archive: Path, limit: Limit, encoding: str | None = None) -> list[zipfile.ZipInfo]:
    """The files of a zip, under safe names, except the hidden ones. Its names are in `encoding`."""
    members = []
    with _opened(archive, encoding) as opened:
        for member in opened.infolist():
            name = member.filename.replace("\\", "/")  # some tools of Windows write backslashes
            parts = [*filter(None, map(safe_name, name.split("/")))]
            if parts and not name.endswith("/") and not any(map(is_hidden, parts)):
                member.filename = "/".join(parts)
                members.append(member)
    if limit.is_passed_by(members):
        raise InputError(f"holds over {limit}, and is not unpacked")
    # For the other methods, `zipfile` may fill the memory before it sees the size.
    if {each.compress_type for each in members} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise InputError("is compressed in an unusual way; unzip it first")
    if any(each.flag_bits & _HAS_A_PASSWORD for each in members):
        raise InputError("needs a password; unzip it first")
    return members


def unpack(archive: Path, folder: Path, limit: Limit, encoding: str | None = None) -> None:
    """Write the files that `members_of` lists in a folder.

    `zipfile` keeps every name inside the folder, makes no links, and stops at a file's stated size.
    """
    members = members_of(archive, limit, encoding)
    with _opened(archive, encoding) as opened:
        opened.extractall(folder, members)
