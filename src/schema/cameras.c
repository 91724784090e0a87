#include "schema/cameras.h"

_Static_assert((int)CAMERA_PARTS <= MOST_PARTS, "a table has a bit for each part");

#define ADD_ONE(name, type, rows, part) shdi_schema_add(schema, ROWS_OF(rows), part, 0);
#define ADD_ALL_IN(name, type, rows, part, count)                                                  \
    for (uint32_t i = 0; i < (count); i++) shdi_schema_add(schema, ROWS_OF(rows), part, i);
#define ADD_EACH_IN(name, type, rows, part, count)                                                 \
    for (uint32_t i = 0; i < (count); i++) shdi_schema_add(schema, ROWS_OF(rows), (part) + i, i);

void shdi_camera_schema(struct camera_schema *cameras, const struct space *space) {
    struct schema *schema = &cameras->schema;
    *schema = (struct schema){cameras->columns, cameras->by_key, .shows_defaults = true};
    CAMERA_MEMBERS(ADD_ONE, ADD_ALL_IN, ADD_EACH_IN)
    shdi_schema_sort(schema);
    for (size_t copy = 0; copy < SHOT_COPIES; copy++) {
        size_t rotation = offsetof(struct cameras, shots[0].rotation) + copy * sizeof(struct shot);
        for (size_t k = 0; k < 4; k++)
            cameras->columns[rotation / sizeof(void *) + k].fallback.number = space->level[k];
    }
}
