/* This stands in for yaml_tree.c where libyaml is missing. */
#include "yaml_tree.h"

shd_status read_yaml(const char *text, size_t size, json_t **tree, struct error *error) {
    (void)text;
    (void)size;
    *tree = NULL;
    return FAIL(error, SHD_UNSUPPORTED, ": cannot be read, as shudder was built without libyaml");
}
