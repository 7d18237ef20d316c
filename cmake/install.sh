#!/bin/sh
# Builds libail, and installs it with ail.h, ail.pc and the licence notices of what it includes.
#
#   cmake/install.sh [PREFIX]      by default /usr/local
#
# DESTDIR stages the files under another root. GOAIL_BACKEND is default, pulse, oto, sdl or null.
# GOOS, GOARCH and CC cross-build, as for go build.
set -eu

fail() {
	echo "install.sh: $1" >&2
	exit 1
}

prefix=${1:-/usr/local}
case $#:$prefix in
[01]:/*) ;;
[01]:[!-]*) prefix=$PWD/$prefix ;;
*) fail "usage: [DESTDIR=DIR] [GOAIL_BACKEND=default|pulse|oto|sdl|null] $0 [PREFIX]" ;;
esac
case ${GOAIL_BACKEND:=default} in
default) tags= ;;
pulse | oto | sdl | null) tags=ail_$GOAIL_BACKEND ;;
*) fail "GOAIL_BACKEND is \"$GOAIL_BACKEND\", but must be one of: default, pulse, oto, sdl, null" ;;
esac
command -v go >/dev/null || fail "Go was not found: install Go 1.26 or later"

case $(go env GOOS) in
windows) folder=bin library=ail.dll ldflags= ;; # MinGW links to the DLL itself
darwin) folder=lib library=libail.dylib ldflags=-extldflags=-Wl,-install_name,@rpath/$library ;;
*) folder=lib library=libail.so ldflags=-extldflags=-Wl,-soname,$library ;;
esac

root=$(dirname "$0")/..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# Go records a Git clone's commit as goail's version, but fails if Git refuses to read the clone.
stamp=false
if [ -d "$root/.git" ] && git -C "$root" rev-parse HEAD >/dev/null 2>&1; then stamp=true; fi
CGO_ENABLED=1 GOWORK=off go build -C "$root" -buildvcs=$stamp -trimpath -buildmode=c-shared \
	-tags="$tags" -ldflags="$ldflags" -o "$work/$library" ./cmd/libail

cat "$root/cmd/libail/notices/common.txt" >"$work/NOTICES.txt"
case $GOAIL_BACKEND in
pulse | null) ;;
*) cat "$root/cmd/libail/notices/apache.txt" >>"$work/NOTICES.txt" ;;
esac

cat >"$work/ail.pc" <<END
prefix=$(printf %s "$prefix" | sed 's/[ #"'\''\\]/\\&/g')
libdir=\${prefix}/$folder
includedir=\${prefix}/include

Name: ail
Description: goail, the sound system of Little Big Adventure 2
Version: 0
Cflags: -I\${includedir}
Libs: -L\${libdir} -lail
END

# Installs a file: put MODE FILE FOLDER.
put() {
	(umask 022 && mkdir -p "${DESTDIR:-}$prefix/$3")
	install -m "$1" "$2" "${DESTDIR:-}$prefix/$3/"
	echo "installed ${DESTDIR:-}$prefix/$3/${2##*/}"
}
put 755 "$work/$library" "$folder"
put 644 "$root/include/ail.h" include
put 644 "$work/ail.pc" lib/pkgconfig
put 644 "$work/NOTICES.txt" share/doc/ail
