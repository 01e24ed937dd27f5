#!/bin/sh
# Written by `judge export gradescope`. Gradescope runs it once, as root, to build the image.
set -eu
cd "$(dirname "$0")"
chmod +x judge

if ! ./judge --version; then
    cat >&2 <<MESSAGE
The judge in this zip cannot start here. It was built for @ARCH@ Linux, and needs a C library
as new as the one it was built with. This image is $(uname -m), with $(getconf GNU_LIBC_VERSION 2>/dev/null || echo "no glibc").
Choose a newer base image, or build the judge on a system like this image and export again.
MESSAGE
    exit 1
fi

# need PROGRAM PACKAGE...: the network is used only when the image lacks the program.
need() {
    program=$1
    shift
    command -v "$program" >/dev/null && return
    if ! { apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y "$@"; }; then
        echo "This image lacks $program, and could not install: $*" >&2
        exit 1
    fi
}
@NEEDS@

# For the build log only: submissions may be graded on another kernel.
./judge doctor || true
