#include "json/system.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <stdlib.h>
#include <windows.h>

#define SEEK_FILE _fseeki64
#define TELL_FILE _ftelli64

FILE *shdf_fopen(const char *path) {
    int length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, NULL, 0);
    wchar_t *wide = length ? malloc((size_t)length * sizeof *wide) : NULL;
    if (!wide) {
        errno = length ? ENOMEM : EILSEQ;
        return NULL;
    }
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, length);
    FILE *file = _wfopen(wide, L"rb");
    int error = errno;
    free(wide);
    errno = error;
    return file;
}
#else
#define SEEK_FILE fseeko
#define TELL_FILE ftello

FILE *shdf_fopen(const char *path) { return fopen(path, "rb"); }
#endif

bool shdf_seek_to(FILE *file, uint64_t offset) {
    return SEEK_FILE(file, (int64_t)offset, SEEK_SET) == 0;
}

bool shdf_file_size(FILE *file, uint64_t *size) {
    int64_t end = SEEK_FILE(file, 0, SEEK_END) == 0 ? TELL_FILE(file) : -1;
    *size = (uint64_t)end;
    return end >= 0;
}
