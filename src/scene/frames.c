/* Cutting a scene into frames. */
#include "scene/scene.h"

static shd_status check_frames(const void *def, struct error *error) {
    const shd_frames_def *frames = def;
    if (frames->fps / frames->speed <= 1e6) return SHD_OK;
    return FAIL(error, SHD_LIMIT, "fps: over speed, it passes the limit of a million a second");
}

#define OWNER shd_frames_def
static const struct field frames_fields[] = {
    {BOOLEAN(hold_peaks, 1)},         {DOUBLES(fps, 0.001, 1e6, 60)},
    {DOUBLES(speed, 0.001, 1000, 1)}, {DOUBLES(shutter, 0, 360, 180), .unit = "degrees"},
    {UNSIGNED(samples, 1, 1024, 1)},
};
static const struct def_type frames_type = DEF_TYPE("frames", true, frames_fields, check_frames);
#undef OWNER

void shd_frames_def_init(shd_frames_def *def, size_t size) {
    shdi_def_init(&frames_type, def, size);
}

static shd_status load_frames(shd_scene *scene, const shd_frames_def *given, const void *out,
                              shd_frames_def *frames, struct pace *pace) {
    if (!scene) return SHD_INVALID;
    if (!out) return FAIL(&scene->error, SHD_INVALID, "an argument is NULL");
    TRY(shdi_def_check(&frames_type, given, &scene->error));
    shdi_def_load(&frames_type, given, frames);
    *pace = pace_of(frames->fps, frames->speed);
    return SHD_OK;
}

static shd_status warn_of_gaps(shd_scene *scene, const shd_frames_def *frames, struct pace pace) {
    double covered = frames->shutter / 360 * (frames->samples - 1) / frames->samples;
    double gap = pace.counts / SHD_SECOND * MAX(1 - covered, covered / MAX(frames->samples - 1, 1));
    if (!frames->hold_peaks || gap <= LONGEST_WINDOW * (1 + 1e-9)) return SHD_OK;
    return shdf_warn(&scene->reading,
                     "frames are up to %.3g s of the scene apart, and peaks are held for only %g "
                     "s, so short kicks can be missed; raise the frame rate or lower the speed",
                     gap, LONGEST_WINDOW);
}

shd_status shd_scene_find_frames(shd_scene *scene, const shd_frames_def *frames, shd_time start,
                                 shd_time end, uint64_t *first, uint64_t *count) {
    shd_frames_def whole;
    struct pace pace;
    TRY(load_frames(scene, frames, first ? count : NULL, &whole, &pace));
    end = MIN(end, scene->duration);
    start = MIN(start, scene->duration + 1);
    *first = start > 0 ? pace_index(pace, start - 1) + 1 : 0;
    *count = end >= MAX(start, 0) ? pace_index(pace, end) + 1 - *first : 0;
    return warn_of_gaps(scene, &whole, pace);
}

shd_status shd_scene_count_frames(shd_scene *scene, const shd_frames_def *frames, uint64_t *count) {
    return shd_scene_find_frames(scene, frames, 0, INT64_MAX, &(uint64_t){0}, count);
}

/* Returns how long after its frame's time a sample is taken. */
static shd_time sample_delay(const shd_frames_def *frames, struct pace pace, uint32_t sample) {
    return nearest_count(pace.counts * frames->shutter * sample / (360.0 * frames->samples));
}

shd_status shd_scene_time_frame(shd_scene *scene, const shd_frames_def *frames, uint64_t frame,
                                uint32_t sample, shd_sample_def *def) {
    shd_frames_def whole;
    struct pace pace;
    TRY(load_frames(scene, frames, def, &whole, &pace));
    if (frame > pace_index(pace, scene->duration) || sample >= whole.samples)
        return FAIL(&scene->error, SHD_INVALID, "frame: it, or its sample, is past the last");
    shd_time start = pace_time(pace, frame), time = start + sample_delay(&whole, pace, sample);
    shd_time before = sample ? start : frame ? pace_time(pace, frame - 1) : -pace_time(pace, 1);
    before += sample_delay(&whole, pace, (sample ? sample : whole.samples) - 1);

    def->time = MIN(time, scene->duration);
    def->window = MAX(0, MIN(def->time - before, shd_time_from_seconds(LONGEST_WINDOW)));
    if (!whole.hold_peaks) def->window = 0;
    return SHD_OK;
}
