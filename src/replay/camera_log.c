#include "replay/camera_log.h"

#include "shudder/camera.h"

static shd_status append(struct camera_log *log, struct camera_entry entry, const char *name) {
    TRY(shdi_buffer_reserve(&log->entries, sizeof entry + entry.name_size));
    TRY(shdi_append(&log->entries, &entry, sizeof entry));
    return shdi_append(&log->entries, name, entry.name_size);
}

shd_status shdi_log_name(struct camera_log *log, shd_camera camera, const char *name) {
    struct camera_entry entry = {0, camera.slot, 1, camera.generation, (uint32_t)strlen(name)};
    return append(log, entry, name);
}

shd_status shdi_log_cameras(struct camera_log *log, shd_world *world, shd_time time) {
    size_t count;
    TRY(shd_camera_list(world, NULL, 0, &count));
    if (!LIST_RESERVE(log->entries.allocator, log->listed, count)) return SHD_OUT_OF_MEMORY;
    TRY(shd_camera_list(world, log->listed.items, count, &count));
    uint32_t slots = count ? log->listed.items[count - 1].slot + 1 : 0;
    if (!LIST_RESERVE(log->entries.allocator, log->generations, slots)) return SHD_OUT_OF_MEMORY;
    while (log->generations.count < slots) log->generations.items[log->generations.count++] = 0;

    struct camera_entry run = {.time = time};
    for (uint32_t slot = 0, next = 0; slot < log->generations.count; slot++) {
        bool is_held = next < count && log->listed.items[next].slot == slot;
        uint32_t generation = is_held ? log->listed.items[next++].generation : 0;
        if (generation == log->generations.items[slot]) continue;
        log->generations.items[slot] = generation;
        if (slot != run.slot + run.count || generation != run.generation) {
            if (run.count) TRY(append(log, run, ""));
            run = (struct camera_entry){time, slot, 0, generation, 0};
        }
        run.count++;
    }
    return run.count ? append(log, run, "") : SHD_OK;
}

void shdi_camera_log_release(struct camera_log *log) {
    shdi_buffer_release(&log->entries);
    LIST_RELEASE(log->entries.allocator, log->generations);
    LIST_RELEASE(log->entries.allocator, log->listed);
}
