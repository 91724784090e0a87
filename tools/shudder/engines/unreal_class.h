/* FModel's JSON of an Unreal Blueprint, which is a flat list of exports, as one tree. */
#ifndef SHUDDER_UNREAL_CLASS_H
#define SHUDDER_UNREAL_CLASS_H

#include "oscillators.h"

struct unreal_class {
    char name[SHD_MAX_NAME + 1];   /* without its _C */
    char parent[SHD_MAX_NAME + 1]; /* empty if the file does not say */
    bool has_blueprint_parent;
    bool has_functions;

    /* The default object's properties, which the class owns. Each reference to a pattern is
     * replaced by that pattern's Type, Name and Properties. */
    json_t *properties;
    uint32_t unused_patterns; /* those in the file that nothing refers to */
};

/* The caller releases the class, after a failure too. */
shd_status read_unreal_class(const char *text, size_t size, struct unreal_class *blueprint,
                             struct error *error);
void release_unreal_class(struct unreal_class *blueprint);

/* A file holds only what differs from its parent. This fills `whole` with `blueprint` on top of its
 * Blueprint ancestors, which must be among `others`. The caller releases it, after a failure too.
 */
shd_status inherit_unreal_class(const struct unreal_class *blueprint,
                                const struct unreal_class *others, size_t count,
                                struct unreal_class *whole, struct error *error);

#endif
