/* One YAML document as a tree of JSON values. A plain scalar that reads as a number becomes one. */
#ifndef SHUDDER_YAML_TREE_H
#define SHUDDER_YAML_TREE_H

#include "json/json.h"

/* The caller releases the tree, after a failure too. */
shd_status read_yaml(const char *text, size_t size, json_t **tree, struct error *error);

#endif
