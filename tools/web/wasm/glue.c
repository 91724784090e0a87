/* What JavaScript cannot make for itself: a C pointer to one of its own functions. */
#include <shudder/recording.h>

shd_bool shdw_write(const void *bytes, size_t size, void *user)
#ifdef __wasm__
    __attribute__((import_module("host"), import_name("write")))
#endif
    ;

shd_write_fn shdw_writer(void) { return shdw_write; }
