#!/bin/sh
# Installs the Debian or Ubuntu packages that the given make goals need and this machine lacks.
set -eu

missing=
note() { case " $missing " in *" $1 "*) ;; *) missing="$missing $1" ;; esac; }

# A program counts wherever it came from. Arguments: the program, and the package that has it.
need_program() { command -v "$1" >/dev/null || note "$2"; }

need_packages() {
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || note "$package"
    done
}

need_node() {
    need_program node nodejs
    need_program npm npm
    need_packages ca-certificates
    uses_node=yes
}

need_test_tools() {
    need_packages check libgeos-dev python3-matplotlib python3-pip python3-venv nginx
    need_program git git
    need_program openssl openssl
    need_program curl curl
    need_node
}

# Arguments: the browser, its package in Debian, and the package that installs its snap in Ubuntu.
need_browser() {
    "$(dirname "$0")/browser.sh" "$1" >/dev/null && return
    if grep -qs '^ID=ubuntu' /etc/os-release; then note "$3"; else note "$2"; fi
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

if ! command -v apt-get >/dev/null; then
    echo "setup: this works on Debian and Ubuntu only. README.md lists what to install elsewhere." >&2
    exit 1
fi

need_program cc gcc
need_program pkg-config pkg-config
need_packages libc6-dev libmicrohttpd-dev libuv1-dev libjansson-dev libsodium-dev libyaml-dev libpng-dev libjpeg-dev libsqlite3-dev
need_packages libarchive-dev libseccomp-dev python3 python3-setuptools python3-wheel
# For students' programs.
need_packages bubblewrap g++ python3-numpy
for goal in "$@"; do
    case $goal in
    test | test-asan | test-web | run/tests/browser/*)
        need_test_tools
        # The tests run twice as fast in Chromium's headless shell, so on Debian install it even beside the full browser.
        if [ -z "${CHROMIUM:-}" ] && grep -qs '^ID=debian' /etc/os-release; then
            need_program chromium-headless-shell chromium-headless-shell
        else
            need_browser chromium chromium chromium-browser
        fi
        need_browser firefox firefox-esr firefox
        ;;
    test-* | run/* | soak* | shake) need_test_tools ;;
    lint*)
        need_packages check libgeos-dev
        need_program clang-format clang-format
        need_program clang-tidy clang-tidy
        need_program mypy mypy
        wants_ruff=yes
        need_node
        ;;
    bench)
        need_packages wrk nginx libnginx-mod-nchan
        need_node
        wants_ompl=yes
        ;;
    fuzz*) need_program clang clang; need_packages libclang-rt-dev ;;
    run) need_program curl curl ;; # for the first request in README.md
    dist) need_program git git ;;
    deb) need_packages build-essential debhelper ;;
    format) need_program clang-format clang-format; wants_ruff=yes ;;
    esac
done

if [ -n "$missing" ]; then
    echo "setup: installing$missing"
    as_root apt-get update -qq
    # shellcheck disable=SC2086 # a list of words
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
else
    echo "setup: nothing to install"
fi

# Debian's OMPL is an older and much slower release, which would flatter us.
if [ "${wants_ompl:-}" ] && [ -z "${OMPL:-}" ] && [ ! -d build/ompl ] && command -v micromamba >/dev/null; then
    echo "setup: installing OMPL from conda-forge into build/ompl"
    micromamba create -y -q -p "$PWD/build/ompl" --override-channels -c conda-forge ompl=1.7 libboost-devel eigen
fi

# Debian 12 has no ruff. Without micromamba, `make lint` says how else to get it.
if [ "${wants_ruff:-}" ] && [ ! -x build/ruff/bin/ruff ] && ! command -v "${RUFF:-ruff}" >/dev/null &&
    command -v micromamba >/dev/null; then
    echo "setup: installing ruff from conda-forge into build/ruff"
    micromamba create -y -q -p "$PWD/build/ruff" --override-channels -c conda-forge ruff=0.16
fi

if [ "${uses_node:-}" ] && [ "$(node -p 'parseInt(process.versions.node)')" -lt 18 ]; then
    echo "setup: tests and lint need Node.js 18 or later, and this is $(node --version)." >&2
    exit 1
fi
