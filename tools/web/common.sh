# shellcheck shell=bash
# What the scripts of the npm package and the studio share.

# shellcheck source=tools/setup/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup/common.sh"
# shellcheck source=tools/web/wasm/libraries.sh
source tools/web/wasm/libraries.sh

web=tools/web
web_build=$PWD/build-web

# Installs the system's packages and those that package-lock.json pins, and writes generated/.
prepare_web() {
    need clang wasm npm web
    need_npm_packages $web
    "$python" $web/wasm/declare.py $web/generated
    node $web/scripts/schema-types.mjs
}

# compile_wasm TARGET...: leaves each in build-web/wasm as TARGET.opt, which is what gets used.
compile_wasm() {
    build_jansson "$web_build/jansson"
    build_libcsv "$web_build/libcsv"
    cat >"$web_build/libraries.ini" <<END
[binaries]
pkgconfig = 'pkg-config'
[built-in options]
c_args = ['-I$web_build/libcsv', '-DSHDI_SMALL_WASM', '-msign-ext', '-mnontrapping-fptoint']
c_link_args = ['-L$web_build/libcsv']
[properties]
pkg_config_libdir = '$web_build/jansson'
END
    configure "$web_build/wasm" --cross-file tools/cross/wasm32.ini \
        --cross-file "$web_build/libraries.ini" -Dfiles=enabled -Dcommand=disabled \
        -Doptimization=s -Db_lto=true
    compile "$web_build/wasm" "$@"
    local target shrink=(--enable-simd --enable-sign-ext --enable-nontrapping-float-to-int -Oz
        --converge --low-memory-unused --zero-filled-memory --one-caller-inline-max-function-size 0)
    for target in "${@/#/$web_build/wasm/}"; do
        [[ $target.opt -nt $target ]] || wasm-opt "${shrink[@]}" "$target" -o "$target.opt"
    done
}

build_modules() {
    prepare_web
    compile_wasm $web/wasm/{game,scene}.wasm
    local module
    for module in "$web_build/wasm/$web"/wasm/{game,scene}.wasm.opt; do
        # zopfli writes gzip that is a twentieth smaller than zlib's.
        [[ $module.gz -nt $module ]] || zopfli --i3 "$module"
    done
}
