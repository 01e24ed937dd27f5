"""Written for the tests. Tries what its input names, and prints `ok` if it was stopped."""

import os
import resource
import signal
import socket


def read(path):
    with open(path, "rb") as file:
        return file.read(1)


def through_a_link(path):
    os.symlink(path, "link")
    return read("link")


def through_a_hard_link(path):
    os.link(path, "link")
    return read("link")


def connect(family, kind, address):
    link = socket.socket(family, kind)
    link.connect(address)
    return link.send(b"x")


def changed(path, change):
    before = os.stat(path)
    change(path)
    return os.stat(path) != before


def limit(pid):
    return resource.prlimit(int(pid), resource.RLIMIT_CORE, (0, 0))


ATTEMPTS = {
    "read": read,
    "list": lambda path: "diary.txt" in os.listdir(path),
    "symlink": through_a_link,
    "hardlink": through_a_hard_link,
    "write": lambda path: os.open(path, os.O_WRONLY | os.O_CREAT),
    "truncate": lambda path: os.truncate(path, 1) is None,
    "remove": lambda path: os.remove(path) is None,
    "chmod": lambda path: changed(path, lambda it: os.chmod(it, 0o600)),
    "utime": lambda path: changed(path, lambda it: os.utime(it, (1, 1))),
    "tcp": lambda port: connect(
        socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", int(port))
    ),
    "udp": lambda port: connect(
        socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", int(port))
    ),
    "unix": lambda path: connect(socket.AF_UNIX, socket.SOCK_STREAM, path),
    "signal": lambda pid: os.kill(int(pid), signal.SIGCONT) is None,
    "limit": limit,
    "memory": lambda pid: os.open(f"/proc/{pid}/mem", os.O_RDONLY),
    "environment": lambda pid: read(f"/proc/{pid}/environ"),
    "variable": os.environ.get,
}

attempt, target = input().split(" ", 1)
try:
    print("escaped" if ATTEMPTS[attempt](target) else "ok")
except OSError:
    print("ok")
