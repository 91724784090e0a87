/* A run's cameras: adding them, moving them, and changing them key by key. */
#include "scene/run.h"

enum { CHUNK = 256 }; /* cameras whose records are made at once */

static const struct firing everyone = {.step = 1};

/* How far into a span its first copy that takes part is. */
static uint32_t first_part(const struct span *span, const struct firing *firing) {
    return (firing->first + firing->step - span->copy % firing->step) % firing->step;
}

size_t shdf_gather(struct run *run, struct range cameras, const struct firing *firing) {
    shd_camera *batch = run->batch;
    struct span span;
    FOR_EACH_SPAN (span, &run->roster, cameras) {
        const shd_camera *handles = run->handles + span.slot;
        for (size_t i = first_part(&span, firing), step = firing->step; i < span.count; i += step)
            if (is_present(handles[i])) *batch++ = handles[i];
    }
    return (size_t)(batch - run->batch);
}

shd_camera shdf_handle_of(const struct run *run, uint32_t camera) {
    uint32_t slot = camera == NO_CAMERA ? NO_CAMERA : shdf_slot_of(&run->roster, camera);
    return slot == NO_CAMERA ? (shd_camera){0, 0} : run->handles[slot];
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
    shot.flags = (cut ? SHD_SHOT_CUT : 0) | (keys->has_subject ? SHD_SHOT_HAS_SUBJECT : 0);
    const float *angles = keys->rotation;
    shd_rotation_from_angles(run->script->space, angles[0], angles[1], angles[2], shot.rotation);
    return shot;
}

static shd_character make_character(const struct character_keys *keys) {
    shd_character character = {.heading = keys->heading};
    memcpy(character.position, keys->position, sizeof character.position);
    memcpy(character.velocity, keys->velocity, sizeof character.velocity);
    character.flags =
        keys->grounded * SHD_CHARACTER_GROUNDED | keys->crouching * SHD_CHARACTER_CROUCHING |
        keys->sprinting * SHD_CHARACTER_SPRINTING | keys->aiming * SHD_CHARACTER_AIMING |
        keys->swimming * SHD_CHARACTER_SWIMMING | keys->has_position * SHD_CHARACTER_HAS_POSITION |
        keys->has_heading * SHD_CHARACTER_HAS_HEADING |
        keys->sends_footsteps * SHD_CHARACTER_SENDS_FOOTSTEPS | keys->absent * SHD_CHARACTER_ABSENT;
    return character;
}

/* Gives the batch one shot, which later shot cues then change. */
static shd_status place(struct run *run, size_t count, const struct shot_keys *keys, bool cut) {
    for (size_t i = 0; run->shots && i < count; i++) run->shots[run->batch[i].slot] = *keys;
    shd_shot shot = make_shot(run, keys, cut);
    return count ? shd_set_shots(run->world, run->batch, count, &shot, 0) : SHD_OK;
}

shd_status shdf_follow_tracks(struct run *run, shd_time since, shd_time time) {
    for (uint32_t t = 0; t < run->tracked_count; t++) {
        const struct track *track = &run->script->cameras[run->tracked[t]].track;
        if (since >= shd_time_from_seconds(track->keys[track->count - 1].time)) continue;
        size_t count = shdf_gather(run, run->cast->families[run->tracked[t]].cameras, &everyone);
        bool cut;
        struct shot_keys shot = shdf_track_at(track, since, time, &cut);
        TRY(place(run, count, &shot, cut));
    }
    return SHD_OK;
}

static shd_status change_shots(struct run *run, const struct cue *cue, const shd_camera *cameras,
                               size_t count) {
    shd_shot shots[CHUNK];
    for (size_t i = 0; i < count; i++) {
        struct shot_keys *keys = &run->shots[cameras[i].slot];
        shdf_merge(&shdf_shot_type, cue->given, &cue->shot, keys);
        shots[i] = make_shot(run, keys, cue->cut);
    }
    return shd_set_shots(run->world, cameras, count, shots, sizeof *shots);
}

static shd_status change_characters(struct run *run, const struct cue *cue,
                                    const shd_camera *cameras, size_t count) {
    shd_character characters[CHUNK];
    for (size_t i = 0; i < count; i++) {
        struct character_keys *keys = &run->characters[cameras[i].slot];
        shdf_merge(&shdf_character_type, cue->given, &cue->character, keys);
        keys->absent = cue->character.absent;
        characters[i] = make_character(keys);
    }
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
    comfort.at_once = cue->comfort.at_once, comfort.groups = scales, comfort.group_count = 0;
    for (uint32_t g = 0; g < mixer->group_count; g++)
        if (scales[g].scale != 1) scales[comfort.group_count++] = scales[g];
    return shd_set_comfort(run->world, &camera, 1, &comfort);
}

shd_status shdf_change_cameras(struct run *run, const struct cue *cue, size_t count) {
    if (verb_of(cue) == DO_COMFORT) {
        for (size_t i = 0; !run->comfort && i < count; i++)
            TRY(change_comfort(run, cue, run->batch[i]));
        return SHD_OK;
    }
    for (size_t i = 0; i < count; i += CHUNK)
        TRY((verb_of(cue) == DO_SHOT ? change_shots : change_characters)(run, cue, run->batch + i,
                                                                         MIN(CHUNK, count - i)));
    return SHD_OK;
}

static shd_status give_sources(struct run *run, const struct camera_keys *keys, size_t count) {
    shd_world *world = run->world;
    const shd_camera *batch = run->batch;
    shd_shake body[MOST_HELD];
    for (uint32_t i = 0; i < keys->body_count; i++) body[i] = shake_named(keys->body[i]);
    if (keys->body_count) TRY(shd_set_body(world, batch, count, body, keys->body_count));
    if (keys->rig) TRY(shd_set_rig(world, batch, count, keys->rig, 0));
    if (keys->handheld) TRY(shd_set_handheld(world, batch, count, shake_named(keys->handheld), 0));
    for (uint32_t i = 0; i < keys->event_shake_count; i++) {
        const struct event_shake *pair = &keys->event_shakes[i];
        TRY(shd_set_event_shake(world, batch, count, pair->event, shake_named(pair->shake),
                                pair->strength));
    }
    return SHD_OK;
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
    if (keys->has_shot) TRY(place(run, count, &shot, true));
    shd_character record = make_character(&character);
    if (keys->character) TRY(shd_set_characters(world, batch, count, &record, 0));
    for (uint32_t i = 0; i < keys->value_count; i++)
        TRY(shd_set_values(world, batch, count, keys->values[i].name, &keys->values[i].value, 0));

    if (run->comfort || keys->comfort) {
        shd_comfort_def comfort = run->comfort ? *run->comfort : *keys->comfort;
        comfort.at_once = 1;
        TRY(shd_set_comfort(world, batch, count, &comfort));
    }
    if (!keys->enabled) TRY(shd_set_enabled(world, batch, count, 0));
    return give_sources(run, keys, count);
}

/* A copy's seed comes from its own name, so that it moves alike alone and in its crowd. */
static shd_camera_def camera_def(const struct run *run, uint32_t family, uint32_t copy) {
    shd_camera_def def = run->script->cameras[family].def;
    char name[CAMERA_NAME_SIZE];
    def.seed =
        def.has_seed
            ? def.seed + copy
            : (uint32_t)shd_name_id(shdf_copy_name(&run->cast->families[family], copy, name));
    def.has_seed = 1;
    return def;
}

/* The world gives out its lowest free slot. So that each camera gets its own, stand-ins fill the
 * gaps before it while it is added. */
struct adding {
    uint32_t slot;         /* every one before this is taken */
    shd_camera *stand_ins; /* they fill the batch from its end */
    size_t joined;         /* and a span's new cameras from its start */
    size_t waiting;
    shd_camera_def defs[CHUNK];
};

static shd_status add_waiting(struct run *run, struct adding *adding) {
    shd_camera *added = run->batch + adding->joined;
    size_t count = adding->waiting;
    if (count)
        TRY(shd_camera_add_many(run->world, added, count, adding->defs, sizeof *adding->defs));
    for (size_t i = 0; i < count; i++) run->handles[added[i].slot] = added[i];
    adding->joined += count, adding->waiting = 0;
    return SHD_OK;
}

/* Leaves the span's new cameras in the batch. */
static shd_status add_span(struct run *run, const struct firing *firing, const struct span *span,
                           struct adding *adding) {
    adding->joined = 0;
    for (uint32_t i = first_part(span, firing); i < span->count; i += firing->step) {
        if (is_present(run->handles[span->slot + i])) continue;
        size_t gaps = 0;
        while (adding->slot < span->slot + i) gaps += !is_present(run->handles[adding->slot++]);
        if (gaps || adding->waiting == CHUNK) TRY(add_waiting(run, adding));
        if (gaps) TRY(shd_camera_add_many(run->world, adding->stand_ins -= gaps, gaps, NULL, 0));
        adding->defs[adding->waiting++] = camera_def(run, span->family, span->copy + i);
        adding->slot++;
    }
    return add_waiting(run, adding);
}

/* Has the batch watch what its family does. */
static shd_status join_watching(struct run *run, const struct camera_keys *keys, size_t count) {
    shd_camera target = shdf_handle_of(run, keys->watched);
    count = shdf_leave_out(run, count, target);
    return count && is_present(target) ? shd_watch(run->world, run->batch, count, target, 0)
                                       : SHD_OK;
}

static shd_status start_watching(struct run *run) {
    for (uint32_t f = 0; f < run->cast->family_count; f++) {
        shd_camera target = shdf_handle_of(run, run->script->cameras[f].watched);
        if (!is_present(target)) continue;
        struct range cameras = run->cast->families[f].cameras;
        size_t count = shdf_gather(run, cameras, &everyone);
        if (cameras.count > 1) count = shdf_leave_out(run, count, target);
        if (count) TRY(shd_watch(run->world, run->batch, count, target, 0));
    }
    return SHD_OK;
}

/* With no firing, adds those that are present from the start. */
shd_status shdf_add_cameras(struct run *run, const struct firing *which, shd_time now) {
    uint32_t slots = run->roster.slot_count;
    while (run->first_gap < slots && is_present(run->handles[run->first_gap])) run->first_gap++;
    struct adding adding = {.slot = run->first_gap, .stand_ins = run->batch + slots};
    struct range cameras = which ? which->cue->cameras : (struct range){0, SHD_MAX_CAMERAS};
    struct span span;
    FOR_EACH_SPAN (span, &run->roster, cameras) {
        const struct camera_keys *keys = &run->script->cameras[span.family];
        if (!which && !keys->present) continue;
        TRY(add_span(run, which ? which : &everyone, &span, &adding));
        if (adding.joined) TRY(set_up(run, keys, adding.joined, now));
        if (which) TRY(join_watching(run, keys, adding.joined));
    }
    size_t stand_ins = (size_t)(run->batch + slots - adding.stand_ins);
    if (stand_ins) TRY(shd_camera_remove_many(run->world, adding.stand_ins, stand_ins));
    return which ? SHD_OK : start_watching(run);
}
