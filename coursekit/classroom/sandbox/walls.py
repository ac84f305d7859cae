"""The walls of the sandbox: what bubblewrap shows a student's process, and the system calls it is denied."""

import ctypes
import errno
import site
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any

import numpy as np

from ...resources import DATA, NOTEBOOKS

DISK = 16_000_000
PACKAGE = Path(__file__).resolve().parents[2]
_DENIED = {
    # A limit on their number would not hold for root, as in a container.
    "processes and threads": "clone clone3 fork vfork unshare",
    "the network": "socket io_uring_setup",
    "memory that no limit counts": "shmget semget msgget memfd_create memfd_secret",
    "the kernel's keys": "add_key request_key keyctl",
    "other processes": "ptrace process_vm_writev pidfd_getfd",
}
# These could change the rights on the real /dev/null. Libraries make them, so they do nothing and succeed.
_IGNORED = "chmod fchmod fchmodat fchmodat2"
_TOO_NEW_FOR_SOME = {"fchmodat2": 452}  # a new call has one number on every processor
_ALLOW, _RETURN_ERRNO = 0x7FFF0000, 0x00050000  # from seccomp.h


def write_system_call_filter(file: IO[bytes]) -> None:
    """Have libseccomp write the filter for this processor."""
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(_ALLOW))
    errors = dict.fromkeys(" ".join(_DENIED.values()).split(), errno.EPERM) | dict.fromkeys(
        _IGNORED.split(), 0
    )
    for name, error in errors.items():
        number = _TOO_NEW_FOR_SOME.get(name) or seccomp.seccomp_syscall_resolve_name(name.encode())
        if seccomp.seccomp_rule_add(rules, _RETURN_ERRNO | error, number, 0):
            raise OSError(f"libseccomp cannot deny the system call {name}")
    failure = seccomp.seccomp_export_bpf(rules, file.fileno())
    seccomp.seccomp_release(rules)
    if failure:
        raise OSError("libseccomp could not write its filter")


def libraries() -> list[str]:
    """The folders of installed packages."""
    folders = [Path(np.__file__).parents[1], *map(Path, site.getsitepackages())]
    return list(dict.fromkeys(str(folder.resolve()) for folder in folders))


def python() -> str:
    return str(Path(sys.executable).resolve())


def _show(path: Path | str) -> list[str]:
    return ["--ro-bind-try", str(path), str(path)]


def _hide(path: Path) -> list[str]:
    if path.is_dir():
        return ["--tmpfs", str(path), "--remount-ro", str(path)]
    return ["--ro-bind", "/dev/null", str(path)]


def _without_solutions() -> Iterator[str]:
    """The course's package, in which no lesson has any exercise."""
    exercises = PACKAGE / "exercises"
    yield from ["--tmpfs", str(exercises)]
    for module in exercises.glob("*.py"):
        if not module.name.startswith("lesson"):
            yield from _show(module)
    yield from ["--remount-ro", str(exercises)]


def arguments(font_cache: Path, private: Sequence[Path], writable: bool) -> Iterator[str]:
    """For bubblewrap. It shows Python, its libraries and the course's data; only /tmp can be `writable`."""
    base = Path(sys.base_prefix).resolve()
    system = ["/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache", base / "lib", python()]
    shown: list[Any] = [
        *system,
        Path(sysconfig.get_path("stdlib")).resolve(),
        *libraries(),
        PACKAGE,
        DATA.resolve(),
    ]
    yield from ["--unshare-all", "--unshare-user", "--uid", "65534", "--gid", "65534", "--cap-drop", "ALL"]
    yield from ["--die-with-parent", "--new-session", "--dev-bind", "/dev/null", "/dev/null"]
    yield from ["--size", str(DISK), "--tmpfs", "/tmp"] if writable else ["--dir", "/tmp"]
    for place in dict.fromkeys(shown):
        yield from _show(place)
    yield from _without_solutions()
    other_copies = {
        *base.glob("lib/python*/*-packages/coursekit"),
        *Path("/usr/lib").glob("python*/*-packages/coursekit"),
    }
    secrets = {path.resolve() for path in [NOTEBOOKS, *other_copies, *private]} - {PACKAGE}
    for path in sorted(secrets):
        if any(map(path.is_relative_to, shown)) and secrets.isdisjoint(path.parents):
            yield from _hide(path)
    # matplotlib would need a thread to list the fonts afresh.
    for listing in font_cache.glob("fontlist-*.json"):
        yield from ["--ro-bind", str(listing), f"/tmp/.matplotlib/{listing.name}"]
    yield from ["--remount-ro", "/", "--chdir", "/tmp"]
