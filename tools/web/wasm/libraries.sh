# shellcheck shell=bash
# Debian has no Jansson or libcsv for WebAssembly, so these build them from its source packages.

# fetch_debian_source PACKAGE DIR: apt checks its signature, with lists of its own in DIR, so that
# this needs neither root nor a change to the system's sources.
fetch_debian_source() {
    local dir=$2
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$dir/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$dir/lists" -o "Dir::Cache=$dir/lists" -o APT::Sandbox::User=)
    local keyring=/usr/share/keyrings/debian-archive-keyring.gpg
    mkdir -p "$dir/lists/partial"
    echo "deb-src [signed-by=$keyring] http://deb.debian.org/debian bookworm main" >"$dir/sources.list"
    "${apt[@]}" update >&2
    (cd "$dir" && "${apt[@]}" source --download-only "$1" >&2)
    tar -xf "$dir/$1"_*.orig.tar.[gxb]z* -C "$dir" --strip-components=1
    rm -rf "$dir/lists"
}

# build_jansson DIR: leaves a library and its jansson.pc in DIR, which is absolute.
build_jansson() {
    local dir=$1 version
    [[ -f $dir/jansson.pc ]] && return
    [[ -d $dir/src ]] || fetch_debian_source jansson "$dir"
    sed 's/@json_inline@/inline/; s/@json_have_long_long@/1/; s/@json_have_[a-z_]*@/0/' \
        "$dir/src/jansson_config.h.in" >"$dir/src/jansson_config.h"
    : >"$dir/src/jansson_private_config.h"
    (cd "$dir/src" &&
        clang --target=wasm32-wasi -Os -w -DNDEBUG -DHAVE_STDINT_H -DHAVE_UNISTD_H -I. -c ./*.c &&
        llvm-ar rcs ../libjansson.a ./*.o)
    version=$(sed -n 's/^#define JANSSON_VERSION *"\(.*\)"/\1/p' "$dir/src/jansson.h")
    cat >"$dir/jansson.pc" <<END
Name: Jansson
Description: JSON, for WebAssembly
Version: $version
Cflags: -I\${pcfiledir}/src
Libs: \${pcfiledir}/libjansson.a
END
}

# build_libcsv DIR: leaves libcsv.a beside its header in DIR.
build_libcsv() {
    [[ -f $1/libcsv.a ]] && return
    [[ -f $1/libcsv.c ]] || fetch_debian_source libcsv "$1"
    (cd "$1" && clang --target=wasm32-wasi -Os -w -c libcsv.c && llvm-ar rcs libcsv.a libcsv.o)
}
