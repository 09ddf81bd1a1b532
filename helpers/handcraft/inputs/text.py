"""From bytes to text, and from a file to blocks of whole lines, whatever the line ending."""

import codecs
import io
import math
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import chain
from typing import BinaryIO

from charset_normalizer import CharsetMatch, from_bytes

from handcraft.errors import InputError, quote, visible

MAX_FILE = 2**30
MAX_LINE = 2**20
BLOCK = 2**19  # less than MAX_LINE, so only a line that spans two reads can be too long

Source = str | os.PathLike[str] | bytes  # a path, "-" for standard input, or the content itself

_ENDINGS = (b"\n", b"\r", b"\f", b"\v", *(char.encode() for char in "\x85\u2028\u2029"))
_ENDING = re.compile(b"|".join(_ENDINGS))
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
_WITH_NO_MARK = ["utf_16_le", "utf_16_be"]
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook, a document or a zip archive",
    b"\xd0\xcf\x11\xe0": "a workbook or a document",
    b"{\\rtf": "a rich-text document",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "a compressed file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
# Control characters, and what LF and CR become if UTF-16 is read in the wrong byte order.
_GARBLED = re.compile(r"[\x00-\x06\x0e-\x19\u0a00\u0d00]")


class LongLineError(InputError):
    """The next line is past the limit. Whoever counts the lines adds its number."""


def _reading(content: bytes) -> CharsetMatch:
    """The one place that chooses an encoding. Latin-1 takes any bytes, so there is always one.

    The library judges a sample by how much it looks like prose, and misjudges rows of cards. So it
    gets a sample only if there are zero bytes, as in UTF-16. With none, it goes by a byte-order
    mark, else takes valid UTF-8, else Windows-1252.
    """
    sample, more = (512, _WITH_NO_MARK) if b"\0" in content else (0, [])
    return from_bytes(
        content,
        steps=1,
        chunk_size=sample,
        threshold=math.inf,
        cp_isolation=_ENCODINGS + more,
        preemptive_behaviour=False,
    )[0]


def decode(content: bytes) -> str:
    r"""The text of a file, without its byte-order mark.

    >>> decode(b"Caf\xe9"), decode("Café".encode("utf-8-sig")), decode("Café".encode("utf-16"))
    ('Café', 'Café', 'Café')
    """
    return str(_reading(content))


def check_is_text(content: bytes, text: str) -> None:
    """Refuse a file that is not plain text, given the bytes that it starts with and their text."""
    for start, kind in _NOT_TEXT.items():
        if content.startswith(start):
            raise InputError(f"this is {kind}, not plain text; save it as .txt or .csv")
    if _GARBLED.search(text, 0, 4096):
        raise InputError(
            "this is a binary file, a damaged one, or UTF-16 that needs a byte-order mark; "
            "save it as plain text in UTF-8"
        )


def source_name(source: Source) -> str:
    """What messages call a source."""
    if isinstance(source, bytes):
        return "the input"
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"expected the path of a file, not {quote(repr(source))}")
    if isinstance(source, str) and "\n" in source.strip() and not os.path.exists(source):
        raise InputError(f"{quote(source)} is the text of an input, and not the name of a file")
    name = visible(os.fspath(source)[-200:])
    return "standard input" if source == "-" else name


def size_of(stream: BinaryIO) -> int:
    """The size of a regular file, or 0 for a pipe or a stream in memory."""
    try:
        status = os.fstat(stream.fileno())
    except OSError:
        return 0
    return status.st_size if stat.S_ISREG(status.st_mode) else 0


def _open(source: Source) -> AbstractContextManager[BinaryIO]:
    if isinstance(source, bytes):
        return io.BytesIO(source)
    if source == "-":
        return nullcontext(sys.stdin.buffer)
    if os.path.isdir(source):
        raise InputError("this is a folder; name the file inside it")
    try:
        return open(source, "rb")
    except (FileNotFoundError, ValueError):
        raise InputError("no such file; check the name and the folder that it is in") from None


def _chunks(source: Source) -> Iterator[bytes]:
    try:
        with _open(source) as stream:
            size, read = size_of(stream), 0
            for chunk in iter(partial(stream.read, BLOCK), b""):
                read += len(chunk)
                if max(size, read) > MAX_FILE:
                    raise InputError("the file is too large; the limit is 1 GiB")
                yield chunk
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror}") from None


def _whole_characters(chunk: bytes) -> bytes:
    """A chunk without the character that its end may have cut in two."""
    if len(chunk) < BLOCK:  # the file ends here
        return chunk
    ends = range(len(chunk) // 4 * 4, 0, -4)  # UTF-16 and UTF-32 need a multiple of 4
    return chunk[: next((end for end in ends if chunk[end - 1] < 128), None)]


def _as_utf_8(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """A file's chunks in UTF-8. The first decides the encoding, so that memory stays bounded."""
    first = next(chunks, b"")
    reading = _reading(_whole_characters(first))
    check_is_text(first, str(reading))
    chunks = chain([first], chunks)
    if reading.encoding == "utf_8":
        yield from chunks
    else:
        yield from map(str.encode, codecs.iterdecode(chunks, reading.encoding, errors="replace"))


def _last_line_end(chunk: bytes) -> int:
    # A final \r may be half of a \r\n, so it waits for the next chunk.
    end, stop = 0, len(chunk) - chunk.endswith(b"\r")
    for ending in _ENDINGS:
        if (found := chunk.rfind(ending, end, stop)) >= 0:
            end = found + len(ending)
    return end


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    rest = b""
    for chunk in chunks:
        if len(rest) + len(chunk) > MAX_LINE:
            chunk, rest = rest + chunk, b""
            if not _ENDING.search(chunk, 0, MAX_LINE + 1):
                start = quote(chunk[:100].decode(errors="replace"), 20)
                raise LongLineError(f"the line that starts {start} is too long; the limit is 1 MiB")
        if cut := _last_line_end(chunk):
            yield rest + memoryview(chunk)[:cut]
            rest = b""
        rest += chunk[cut:]
        if len(rest) > 1 and (cut := _last_line_end(rest)):  # an ending between two chunks
            yield rest[:cut]
            rest = rest[cut:]
    if rest := rest.rstrip(b"\x1a"):  # old Windows tools end a file with Ctrl-Z
        yield rest


def blocks(source: Source) -> Iterator[bytes]:
    """The source in UTF-8, in pieces of bounded size that end where a line ends."""
    return _whole_lines(_as_utf_8(_chunks(source)))


def lines(block: bytes) -> list[str]:
    """The lines of one of those blocks."""
    return block.decode(errors="replace").splitlines()
