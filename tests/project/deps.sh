#!/bin/sh
# deps.sh PACKAGE...: on Debian and Ubuntu, installs those that are missing; elsewhere, names them.
if ! command -v apt-get > /dev/null || ! command -v dpkg-query > /dev/null; then
    echo "This system has no apt-get. Install what Debian calls: $*"
    exit 0
fi

missing=
for package in "$@"; do
    case $(dpkg-query --show --showformat '${db:Status-Status} ' "$package" 2> /dev/null) in
    installed* | *' installed'*) ;;
    *) missing="$missing $package" ;;
    esac
done
[ -n "$missing" ] || exit 0

as_root=
if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo > /dev/null; then
        echo "There is no sudo here. As root, run: apt-get install$missing" >&2
        exit 1
    fi
    as_root=sudo
fi
echo "Installing$missing"
# One source that cannot be reached fails the update, though the others may have all that is needed.
$as_root apt-get -qq update
$as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq --no-install-recommends install $missing
