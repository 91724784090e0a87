#include <stdlib.h>

#include "input.h"

/* Seconds of wall time, but for the warm-up's first limit, which is the scene's. */
#define WARM_UP 1.0
#define LONGEST_WARM_UP 7.0
#define BATCH 0.25
#define ENOUGH 2.5    /* with FEWEST_BATCHES done */
#define TOO_LONG 12.0 /* since the start, with any done */
enum { FEWEST_BATCHES = 5, MOST_BATCHES = 200, FEWEST_TICKS = 4 };

struct bench {
    struct input input;
    shd_pose *poses;
    double began, warm_seconds;
    uint64_t tick, warm_ticks, last_tick, batch_ticks;
    double batches[MOST_BATCHES]; /* ns a camera and step */
    int batch_count;
    uint64_t bytes;
};

/* A game reads the poses of the cameras that it has. */
static shd_status read_poses(struct bench *bench) {
    shd_world *world = shd_scene_world(bench->input.scene);
    const shd_camera *cameras = shd_scene_cameras(bench->input.scene);
    uint32_t count = bench->input.info.camera_count;
    shd_status status = shd_camera_pose_many(world, cameras, count, bench->poses, sizeof(shd_pose));
    if (status != SHD_STALE) return status;
    for (uint32_t i = 0; i < count; i++) shd_camera_pose(world, cameras[i], &bench->poses[i]);
    return SHD_OK;
}

static bool step(struct bench *bench) {
    bench->tick++;
    return input_ok(&bench->input, shd_scene_tick(bench->input.scene)) &&
           (!read_poses(bench) || fail("cannot read the poses"));
}

/* Lets the world grow to its load, and sizes the batches. A short scene is timed whole in each, so
 * that the best batch is not merely its quietest part. */
static bool warm_up(struct bench *bench) {
    const shd_scene_info *info = &bench->input.info;
    double duration = shd_time_to_seconds(info->duration), began = seconds_now();
    uint64_t wanted = (uint64_t)(MIN(WARM_UP, duration / 4) * info->tick_rate);
    do {
        if (!step(bench)) return false;
    } while (bench->tick < wanted && seconds_now() - bench->began < LONGEST_WARM_UP);
    bench->warm_ticks = bench->tick;
    bench->warm_seconds = seconds_now() - bench->began;
    bench->last_tick = MAX(bench->tick + 1, (uint64_t)(duration * info->tick_rate));
    double fit = BATCH * (double)bench->tick / (seconds_now() - began);
    fit = MAX(fit, FEWEST_TICKS);
    uint64_t rest = bench->last_tick - bench->tick;
    bench->batch_ticks = (double)rest < 3 * fit ? rest : (uint64_t)fit;
    return true;
}

static bool must_start_over(const struct bench *bench) {
    return bench->tick + bench->batch_ticks > bench->last_tick;
}

static bool start_over(struct bench *bench) {
    if (!input_ok(&bench->input, shd_scene_seek(bench->input.scene, 0, SHD_SEEK_ACCURATE, NULL)))
        return false;
    for (bench->tick = 1; bench->tick < bench->warm_ticks;)
        if (!step(bench)) return false;
    return true;
}

static bool time_batch(struct bench *bench) {
    if (must_start_over(bench) && !start_over(bench)) return false;
    double began = seconds_now();
    uint64_t ticks = 0;
    /* A scene that gets far heavier than its warm-up must still end in time. */
    uint64_t look_every = 1 + 65536 / bench->input.info.camera_count;
    for (; ticks < bench->batch_ticks; ticks++) {
        if (ticks && ticks % look_every == 0 && seconds_now() - began > 16 * BATCH) break;
        if (!step(bench)) return false;
    }
    bench->batches[bench->batch_count++] =
        (seconds_now() - began) * 1e9 / (double)ticks / bench->input.info.camera_count;
    shd_world_info world = {.size = sizeof world};
    shd_world_get_info(shd_scene_world(bench->input.scene), &world);
    bench->bytes = MAX(bench->bytes, world.bytes);
    return true;
}

static bool measure(struct bench *bench) {
    bench->poses = allocate(bench->input.info.camera_count, sizeof *bench->poses);
    if (!warm_up(bench)) return false;
    for (double began = seconds_now(); bench->batch_count < MOST_BATCHES;) {
        if (!time_batch(bench)) return false;
        double now = seconds_now();
        double next = now + (must_start_over(bench) ? bench->warm_seconds : 0);
        double done = MIN((now - began) / ENOUGH, (double)bench->batch_count / FEWEST_BATCHES);
        if (done >= 1 || next - bench->began > TOO_LONG) break;
        show_progress("timing", done);
    }
    end_progress();
    return true;
}

/* Linux names an x86 processor, and gives an ARM one's part number. */
static void find_processor(char *name, size_t size) {
    snprintf(name, size, "unknown");
    FILE *file = fopen("/proc/cpuinfo", "r");
    char line[256], value[128];
    while (file && fgets(line, sizeof line, file)) {
        if (sscanf(line, "CPU part : %99s", value) == 1) snprintf(name, size, "ARM part %s", value);
        if (sscanf(line, "model name : %127[^\"\\\t\n]", value) != 1) continue;
        snprintf(name, size, "%s", value);
        break;
    }
    if (file) fclose(file);
}

static int by_value(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static void report(struct bench *bench, bool json) {
    qsort(bench->batches, (size_t)bench->batch_count, sizeof *bench->batches, by_value);
    double best = bench->batches[0], median = bench->batches[bench->batch_count / 2];
    uint32_t cameras = bench->input.info.camera_count;
    const struct {
        const char *key;
        int decimals;
        double value;
    } figures[] = {
        {"ns_per_camera_step", 2, best},
        {"spread", 3, median / best - 1},
        {"ms_per_step", 6, best * cameras * 1e-6},
        {"bytes_per_camera", 1, (double)bench->bytes / cameras},
        {"cameras", 0, cameras},
        {"threads", 0, bench->input.world.workers},
        {"batches", 0, bench->batch_count},
        {"steps_per_batch", 0, (double)bench->batch_ticks},
    };
    shd_world_info world = {.size = sizeof world};
    shd_world_get_info(shd_scene_world(bench->input.scene), &world);
    char processor[160];
    find_processor(processor, sizeof processor);
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        printf(json ? "%s\"%s\": %.*f" : "%s%-19s %.*f\n",
               !json ? ""
               : i   ? ", "
                     : "{",
               figures[i].key, figures[i].decimals, figures[i].value);
    printf(json ? ", \"backend\": \"%s\", \"processor\": \"%s\"}\n"
                : "backend             %s\nprocessor           %s\n",
           world.backend, processor);
}

static bool run(int argc, char **argv) {
    struct bench bench = {.began = seconds_now()};
    struct input *input = &bench.input;
    input_init(input);
    input->def.hold_peaks = 1;
    bool json = false;
    const struct flag flags[] = {
        {"cameras", 0, "N", "in place of the scene's count", read_count, &input->def.copies},
        {"json", 0, NULL, "report as JSON", read_switch, &json},
        MACHINE_FLAGS(input),
        {0},
    };
    const char *name = *read_flags(argc, argv, flags);
    if (input->def.copies > SHD_MAX_CAMERAS)
        return fail("--cameras: the limit is %d cameras", SHD_MAX_CAMERAS);
    bool ok = input_open(input, name) && measure(&bench);
    if (ok) report(&bench, json);
    free(bench.poses);
    input_close(input);
    return ok;
}

const struct subcommand bench_subcommand = {
    "bench",
    "SCENE",
    1,
    1,
    "Time a scene as a game would run it.",
    "Each step issues the cues, steps with peaks held, and reads every pose. After a warm-up it\n"
    "reports the wall time of the best batch; spread is the median batch over that, minus 1.",
    run};
