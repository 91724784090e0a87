# shellcheck shell=bash
# What the scripts in tools/ share. Sourcing it moves to the top of the checkout.
set -euo pipefail
caller_dir=$PWD
script=$(cd "$(dirname "$0")" && pwd)/${0##*/}
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
export caller_dir

case $(uname -m) in
aarch64 | arm64) other_cpu=x86_64 other_arch=amd64 ;;
*) other_cpu=aarch64 other_arch=arm64 ;;
esac

# Debian's Python modules are for Debian's interpreter, which another on the PATH may hide.
python=python3
if [[ -f /etc/debian_version ]]; then python=/usr/bin/python3; fi
export python

# Prints the comment at the top of the running script.
usage() {
    sed -n '2,/^$/s/^# \{0,1\}//p' "$script"
}

packages_in() {
    local groups=" $* " group package _
    while read -r group package _; do
        [[ -n $group && $groups == *" $group "* ]] || continue
        package=${package/OTHER_TRIPLET/${other_cpu/_/-}-linux-gnu}
        echo "${package/OTHER_ARCH/$other_arch}"
    done <tools/setup/packages.txt
}

# Every name that an installed package answers to, the foreign ones as NAME:ARCH.
installed_packages() {
    dpkg-query --show --showformat '${db:Status-Status} ${Package} ${Architecture} ${Provides}\n' |
        awk -v native="$(dpkg --print-architecture)" '$1 == "installed" {
            gsub(/\([^)]*\)|,/, "")
            suffix = $3 == native || $3 == "all" ? "" : ":" $3
            for (i = 2; i <= NF; i++) if (i != 3) print $i suffix
        }'
}

# need GROUP...: installs what is missing of those groups of packages.txt, or names them where
# there is no apt.
need() {
    local wanted missing as_root=(env DEBIAN_FRONTEND=noninteractive)
    wanted=$(packages_in build "$@")
    if ! command -v apt-get >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: ${wanted//$'\n'/ }" >&2
        return
    fi
    missing=$(grep -vxFf <(installed_packages) <<<"$wanted") || return 0
    echo "Installing ${missing//$'\n'/ }" >&2
    if ((EUID != 0)); then as_root=(sudo "${as_root[@]}"); fi
    if [[ $missing == *:$other_arch* ]]; then "${as_root[@]}" dpkg --add-architecture "$other_arch"; fi
    local apt=("${as_root[@]}" apt-get -qq -o DPkg::Lock::Timeout=300)
    "${apt[@]}" update >&2
    # shellcheck disable=SC2086 # one word for each package
    "${apt[@]}" install --no-install-recommends $missing >/dev/null
    installed_more=true
}

# need_npm_packages FOLDER: installs what its package-lock.json pins, unless that is there.
need_npm_packages() {
    local folder=$1
    [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] ||
        npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund --loglevel=error >&2
}

# configure DIR [MESON OPTION]...: quiet unless it fails.
configure() {
    local dir=$1 again=() log
    shift
    if [[ -f $dir/meson-private/coredata.dat ]]; then
        again=(--reconfigure)
        # Meson remembers what it did not find. With this file empty it looks for everything again
        # and keeps the options, as with --wipe, which would also delete what tools/demo left.
        if ${installed_more:-false}; then : >"$dir/meson-private/coredata.dat"; fi
    fi
    log=$(meson setup ${again[@]+"${again[@]}"} "$dir" "$@" 2>&1) || {
        echo "$log" >&2
        return 1
    }
    # Or ninja, going by its log, would configure all over again.
    ninja -C "$dir" -t restat build.ninja >/dev/null
}

# compile DIR [TARGET]...: shows progress on a terminal; in a log, only what the compiler says.
compile() {
    if [[ -t 2 ]]; then
        ninja -C "$@" >&2
    else
        ninja -C "$@" | sed '/^\[[0-9]*\/[0-9]*\] /d; /^ninja: \(Entering\|no work\)/d' >&2
    fi
}

# A Meson option for builds that are only run here: avx512 is the slowest file to compile.
avx512_if_it_runs() {
    if grep -qsw avx512dq /proc/cpuinfo; then echo -Davx512=true; else echo -Davx512=false; fi
}
