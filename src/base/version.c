#include "base/common.h"

#define TEXT(x) #x
#define VERSION(major, minor, patch) TEXT(major) "." TEXT(minor) "." TEXT(patch)

const char *shd_version(void) {
    return VERSION(SHD_VERSION_MAJOR, SHD_VERSION_MINOR, SHD_VERSION_PATCH);
}

uint32_t shd_motion_version(void) { return SHD_MOTION_VERSION; }
