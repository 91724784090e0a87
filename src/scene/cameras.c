#include "scene/cameras.h"

enum { CHUNK = 256 }; /* cameras whose records are made at once */

static const struct firing everyone = {.step = 1};

/* Returns the offset of the span's first copy that takes part. */
static uint32_t first_part(const struct span *span, const struct firing *firing) {
    return (firing->first + firing->step - span->copy % firing->step) % firing->step;
}

size_t shdf_gather(struct run *run, struct range cameras, const struct firing *firing) {
    if (!firing) firing = &everyone;
    shd_camera *batch = run->batch;
    struct span span;
    FOR_EACH_SPAN (span, &run->active, cameras) {
        const shd_camera *handles = run->handles + span.index;
        for (size_t i = first_part(&span, firing), step = firing->step; i < span.count; i += step)
            if (is_present(handles[i])) *batch++ = handles[i];
    }
    return (size_t)(batch - run->batch);
}

shd_camera shdf_handle_of(const struct run *run, uint32_t camera) {
    uint32_t index = shdf_index_of(&run->active, camera);
    return index == NO_CAMERA ? (shd_camera){0, 0} : run->handles[index];
}

size_t shdf_leave_out(struct run *run, size_t count, shd_camera camera) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!is_present(camera) || run->batch[i].slot != camera.slot)
            run->batch[kept++] = run->batch[i];
    return kept;
}

static shd_shot make_shot(const struct run *run, const struct shot_keys *keys, bool cut) {
    shd_shot shot = {.fov = keys->fov};
    memcpy(shot.position, keys->position, sizeof shot.position);
    memcpy(shot.subject, keys->subject, sizeof shot.subject);
    to_world(run, shot.position);
    if (keys->has_subject) to_world(run, shot.subject);
    shot.flags = (cut ? SHD_SHOT_CUT : 0) | (keys->has_subject ? SHD_SHOT_HAS_SUBJECT : 0);
    const float *angles = keys->rotation;
    shd_rotation_from_angles(run->script->space, angles[0], angles[1], angles[2], shot.rotation);
    if (has_quaternion(keys)) memcpy(shot.rotation, keys->quaternion, sizeof shot.rotation);
    return shot;
}

static shd_character make_character(const struct run *run, const struct character_keys *keys) {
    shd_character character = {.heading = keys->heading};
    memcpy(character.position, keys->position, sizeof character.position);
    memcpy(character.velocity, keys->velocity, sizeof character.velocity);
    if (keys->has_position) to_world(run, character.position);
    character.flags =
        keys->riding * SHD_CHARACTER_RIDING | keys->grounded * SHD_CHARACTER_GROUNDED |
        keys->crouching * SHD_CHARACTER_CROUCHING | keys->sprinting * SHD_CHARACTER_SPRINTING |
        keys->aiming * SHD_CHARACTER_AIMING | keys->swimming * SHD_CHARACTER_SWIMMING |
        keys->has_position * SHD_CHARACTER_HAS_POSITION |
        keys->has_heading * SHD_CHARACTER_HAS_HEADING |
        keys->sends_footsteps * SHD_CHARACTER_SENDS_FOOTSTEPS | keys->absent * SHD_CHARACTER_ABSENT;
    return character;
}

static shd_ground make_ground(const struct character_keys *keys) {
    shd_ground ground;
    memcpy(ground.up, keys->up, sizeof ground.up);
    memcpy(ground.velocity, keys->ground_velocity, sizeof ground.velocity);
    return ground;
}

static bool has_ground(const struct character_keys *keys) {
    for (int axis = 0; axis < 3; axis++)
        if (keys->up[axis] != 0 || keys->ground_velocity[axis] != 0) return true;
    return false;
}

/* Whether a cue that changes a camera key by key gives this key. */
static bool gives(const struct cue *cue, const char *key) {
    const struct def_type *type = cue->verb->merges;
    return cue->given >> (shdf_find_field(type, key) - type->fields) & 1;
}

/* Gives the batch one shot, which later shot cues then change. */
static shd_status place(struct run *run, size_t count, const struct shot_keys *keys, bool cut) {
    if (run->shots)
        for (size_t i = 0; i < count; i++) run->shots[run->batch[i].slot] = *keys;
    shd_shot shot = make_shot(run, keys, cut);
    return count ? shd_set_shots(run->world, run->batch, count, &shot, 0) : SHD_OK;
}

/* Leaves in the batch the cameras that a shot cue has moved from `keys`, and returns how many. */
static size_t keep_displaced(struct run *run, size_t count, const struct shot_keys *keys) {
    shd_shot wanted = make_shot(run, keys, false);
    size_t kept = 0;
    for (size_t i = 0; run->shots && i < count; i++) {
        shd_shot shot = make_shot(run, &run->shots[run->batch[i].slot], false);
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a shot has no padding. */
        if (memcmp(&shot, &wanted, sizeof shot) != 0) run->batch[kept++] = run->batch[i];
    }
    return kept;
}

shd_status shdf_follow_tracks(struct run *run, shd_time since, shd_time time) {
    for (uint32_t t = 0; t < run->tracked_count; t++) {
        const struct track *track = &run->script->cameras[run->tracked[t]].track;
        if (since >= shd_time_from_seconds(track->keys[track->count - 1].time)) continue;
        size_t count = shdf_gather(run, run->names->families[run->tracked[t]].cameras, NULL);
        bool cut;
        struct shot_keys shot =
            shdf_track_at(track, since, time - shdf_path_cuts_at(track, time), &cut);
        /* A path has ended where it waits for a cut. Giving its shot again would make that a crash.
         */
        if (shdf_track_waits(track, since, time)) count = keep_displaced(run, count, &shot);
        TRY(place(run, count, &shot, cut));
    }
    return SHD_OK;
}

shd_status shdf_take_cuts(struct run *run, shd_time now) {
    bool any = false, unused;
    for (uint32_t t = 0; t < run->tracked_count; t++) {
        const struct track *track = &run->script->cameras[run->tracked[t]].track;
        if (!shdf_path_cuts_at(track, now)) continue;
        struct shot_keys shot = shdf_track_at(track, now, now, &unused);
        size_t count = shdf_gather(run, run->names->families[run->tracked[t]].cameras, NULL);
        TRY(place(run, count, &shot, true));
        any = true;
    }
    return any ? shd_step_time(run->world, 0) : SHD_OK;
}

static shd_status change_shots(struct run *run, const struct cue *cue, const shd_camera *cameras,
                               size_t count) {
    shd_shot shots[CHUNK];
    bool turns = gives(cue, "rotation");
    for (size_t i = 0; i < count; i++) {
        struct shot_keys *keys = &run->shots[cameras[i].slot];
        shdf_merge(&shdf_shot_type, cue->given, &cue->shot, keys);
        if (turns) memset(keys->quaternion, 0, sizeof keys->quaternion);
        shots[i] = make_shot(run, keys, cue->cut);
    }
    return shd_set_shots(run->world, cameras, count, shots, sizeof *shots);
}

static shd_status change_characters(struct run *run, const struct cue *cue,
                                    const shd_camera *cameras, size_t count) {
    shd_character characters[CHUNK];
    shd_ground grounds[CHUNK];
    for (size_t i = 0; i < count; i++) {
        struct character_keys *keys = &run->characters[cameras[i].slot];
        shdf_merge(&shdf_character_type, cue->given, &cue->character, keys);
        keys->absent = cue->character.absent;
        characters[i] = make_character(run, keys);
        grounds[i] = make_ground(keys);
    }
    if (gives(cue, "up") || gives(cue, "ground_velocity"))
        TRY(shd_set_grounds(run->world, cameras, count, grounds, sizeof *grounds));
    if (gives(cue, "head_height"))
        TRY(shd_set_head_heights(run->world, cameras, count, &cue->character.head_height, 0));
    return shd_set_characters(run->world, cameras, count, characters, sizeof *characters);
}

static void overlay_scales(const shd_mixer_def *mixer, const shd_comfort_def *comfort,
                           shd_group_scale *scales) {
    for (uint32_t i = 0; i < comfort->group_count; i++)
        scales[shdi_group_index(mixer, comfort->groups[i].group)].scale = comfort->groups[i].scale;
}

static shd_status change_comfort(struct run *run, const struct cue *cue, shd_camera camera) {
    const shd_mixer_def *mixer = shd_get_mixer(run->world);
    shd_group_scale scales[SHD_MAX_GROUPS];
    for (uint32_t g = 0; g < mixer->group_count; g++)
        scales[g] = (shd_group_scale){mixer->groups[g].name, 1};
    shd_comfort_def comfort;
    shd_comfort_def_init(&comfort, sizeof comfort);
    TRY(shd_get_comfort(run->world, camera, &comfort));
    overlay_scales(mixer, &comfort, scales);
    overlay_scales(mixer, &cue->comfort, scales);
    shdf_merge(&shdi_comfort_type, cue->given, &cue->comfort, &comfort);
    comfort.at_once = cue->comfort.at_once;
    comfort.groups = scales;
    comfort.group_count = 0;
    for (uint32_t g = 0; g < mixer->group_count; g++)
        if (scales[g].scale != 1) scales[comfort.group_count++] = scales[g];
    return shd_set_comfort(run->world, &camera, 1, &comfort);
}

shd_status shdf_change_cameras(struct run *run, const struct cue *cue, size_t count) {
    if (verb_of(cue) == DO_COMFORT) {
        if (run->comfort) return SHD_OK; /* The host's comfort overrides the script's. */
        for (size_t i = 0; i < count; i++) TRY(change_comfort(run, cue, run->batch[i]));
        return SHD_OK;
    }
    for (size_t i = 0; i < count; i += CHUNK)
        TRY((verb_of(cue) == DO_SHOT ? change_shots : change_characters)(run, cue, run->batch + i,
                                                                         MIN(CHUNK, count - i)));
    return SHD_OK;
}

shd_status shdf_set_body(struct run *run, size_t count, const char *const *names, uint32_t shakes) {
    shd_shake body[MOST_HELD];
    for (uint32_t i = 0; i < shakes; i++) body[i] = shake_named(names[i]);
    return shd_set_body(run->world, run->batch, count, body, shakes);
}

static shd_status give_sources(struct run *run, const struct camera_keys *keys, size_t count) {
    shd_world *world = run->world;
    const shd_camera *batch = run->batch;
    if (keys->body_count) TRY(shdf_set_body(run, count, keys->body, keys->body_count));
    if (keys->rig) TRY(shd_set_rig(world, batch, count, keys->rig, 0));
    if (keys->handheld) TRY(shd_set_handheld(world, batch, count, shake_named(keys->handheld), 0));
    for (uint32_t i = 0; i < keys->event_shake_count; i++) {
        const struct event_shake *pair = &keys->event_shakes[i];
        TRY(shd_set_event_shake(world, batch, count, pair->event, shake_named(pair->shake),
                                pair->strength));
    }
    return SHD_OK;
}

static shd_status give_character(struct run *run, const struct character_keys *keys, size_t count) {
    shd_character character = make_character(run, keys);
    shd_ground ground = make_ground(keys);
    if (has_ground(keys)) TRY(shd_set_grounds(run->world, run->batch, count, &ground, 0));
    if (keys->head_height != 0)
        TRY(shd_set_head_heights(run->world, run->batch, count, &keys->head_height, 0));
    return shd_set_characters(run->world, run->batch, count, &character, 0);
}

/* Signals come before sources, whose plays begin with their drivers at their value. */
static shd_status set_up(struct run *run, const struct camera_keys *keys, size_t count,
                         shd_time now) {
    shd_world *world = run->world;
    const shd_camera *batch = run->batch;
    bool cut;
    struct shot_keys shot =
        keys->track.count ? shdf_track_at(&keys->track, now, now, &cut) : keys->shot;
    struct character_keys character = {.grounded = 1};
    if (keys->character) character = *keys->character;
    for (size_t i = 0; i < count; i++) {
        if (run->shots) run->shots[batch[i].slot] = shot;
        if (run->characters) run->characters[batch[i].slot] = character;
    }
    if (keys->clock) TRY(shd_set_clock(world, batch, count, keys->clock));
    if (keys->profile) TRY(shd_set_profile(world, batch, count, keys->profile, 0));
    if (keys->has_shot) TRY(place(run, count, &shot, true));
    if (keys->character) TRY(give_character(run, keys->character, count));
    for (uint32_t i = 0; i < keys->value_count; i++)
        TRY(shd_set_values(world, batch, count, keys->values[i].name, &keys->values[i].value, 0));

    if (run->comfort || keys->comfort) {
        shd_comfort_def comfort = run->comfort ? *run->comfort : *keys->comfort;
        comfort.at_once = 1;
        TRY(shd_set_comfort(world, batch, count, &comfort));
    }
    if (keys->move_limit) TRY(shd_set_move_limits(world, batch, count, keys->move_limit, 0));
    if (run->rumble) TRY(shd_set_rumble_strength(world, batch, count, 1));
    if (!keys->enabled) TRY(shd_set_enabled(world, batch, count, 0));
    return give_sources(run, keys, count);
}

/* A copy's seed comes from its own name, so that it moves alike alone and in its crowd. */
static shd_camera_def camera_def(const struct run *run, const struct span *span, uint32_t offset) {
    uint32_t camera = span->camera + offset, copy = span->copy + offset;
    shd_camera_def def = run->script->cameras[span->family].def;
    char name[CAMERA_NAME_SIZE];
    def.seed += copy;
    if (!def.has_seed) def.seed = (uint32_t)shd_name_id(shdf_camera_name(run->names, camera, name));
    def.has_seed = 1;
    return def;
}

void shdf_record_name(struct run *run, uint32_t camera) {
    shd_camera handle = run->handles[camera];
    shd_recorder *recorder = shd_recorder_of(run->world);
    char name[CAMERA_NAME_SIZE];
    /* The recorder keeps a failure, and reports it when it is finished. */
    if (recorder && is_present(handle) && handle.slot != camera)
        shd_recorder_name_camera(recorder, handle, shdf_camera_name(run->names, camera, name));
}

/* Adds the absent cameras of a span that take part, and leaves `added` of them in the batch. */
static shd_status add_span(struct run *run, const struct firing *firing, const struct span *span,
                           size_t *added) {
    for (uint32_t i = first_part(span, firing); i < span->count;) {
        shd_camera_def defs[CHUNK];
        uint32_t indices[CHUNK], count = 0;
        for (; i < span->count && count < CHUNK; i += firing->step) {
            if (is_present(run->handles[span->index + i])) continue;
            indices[count] = span->index + i;
            defs[count++] = camera_def(run, span, i);
        }
        if (!count) break;
        TRY(shd_camera_add_many(run->world, run->batch + *added, count, defs, sizeof *defs));
        for (uint32_t k = 0; k < count; k++) {
            run->handles[indices[k]] = run->batch[(*added)++];
            shdf_record_name(run, indices[k]);
        }
    }
    return SHD_OK;
}

/* Has the batch watch what its family does. One of several copies may be the target itself. */
static shd_status start_watching(struct run *run, uint32_t family, size_t count) {
    shd_camera target = shdf_handle_of(run, run->script->cameras[family].watched);
    if (!is_present(target)) return SHD_OK;
    if (run->names->families[family].cameras.count > 1) count = shdf_leave_out(run, count, target);
    return count ? shd_watch(run->world, run->batch, count, target, 0) : SHD_OK;
}

shd_status shdf_add_cameras(struct run *run, const struct firing *firing, shd_time now) {
    struct range cameras = firing ? firing->cue->cameras : (struct range){0, SHD_MAX_CAMERAS};
    struct span span;
    FOR_EACH_SPAN (span, &run->active, cameras) {
        const struct camera_keys *keys = &run->script->cameras[span.family];
        size_t added = 0;
        if (firing || keys->present) TRY(add_span(run, firing ? firing : &everyone, &span, &added));
        if (added) TRY(set_up(run, keys, added, now));
        if (firing) TRY(start_watching(run, span.family, added));
    }
    if (firing) return SHD_OK;
    for (uint32_t f = 0; f < run->names->family_count; f++)
        TRY(start_watching(run, f, shdf_gather(run, run->names->families[f].cameras, NULL)));
    return SHD_OK;
}

shd_status shdf_remove_cameras(struct run *run, const struct firing *firing, size_t count) {
    struct span span;
    FOR_EACH_SPAN (span, &run->active, firing->cue->cameras) {
        for (size_t i = first_part(&span, firing); i < span.count; i += firing->step)
            run->handles[span.index + i] = (shd_camera){0, 0};
    }
    return shd_camera_remove_many(run->world, run->batch, count);
}
