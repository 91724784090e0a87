/* Scenes, in the library shudder-files: a world that plays by itself, with named cameras, to be
 * sampled at any time or frame. One comes from a scene file, from a recording, or from shakes that
 * are staged so that they show. docs/command.md is the guide.
 *
 * Times are on the scene's clock, from 0 to its duration. One thread uses a scene at a time. */
#ifndef SHUDDER_SCENE_H
#define SHUDDER_SCENE_H

#include "files.h"
#include "pose.h"
#include "recording.h"

/* Qt makes `signals` a macro, which is set aside until the end of this header. */
#pragma push_macro("signals")
#undef signals

#ifdef __cplusplus
extern "C" {
#endif

typedef struct shd_scene shd_scene;

typedef uint32_t shd_origin;
enum {
    SHD_ORIGIN_SCENE = 0,
    SHD_ORIGIN_STAGED = 1, /* a shake file, or the name of a built-in shake or rig */
    SHD_ORIGIN_RECORDING = 2
};

typedef uint32_t shd_seek;
enum {
    SHD_SEEK_ACCURATE = 0, /* the same bits as a whole run */
    SHD_SEEK_FAST = 1      /* long steps and then 2 s of ticks: close. Recordings stay accurate. */
};

/* A signal and the value to hold it at. Fixed. */
typedef struct shd_staged_signal {
    const char *signal; /* such as "character.speed" or "value.NAME" */
    double value;
} shd_staged_signal;

/* What to send, when and how hard. Fixed. */
typedef struct shd_staged_event {
    const char *event;
    double at; /* seconds */
    float strength;
    uint32_t reserved; /* 0 */
} shd_staged_event;

/* The axes and units of a track's file. docs/command.md describes them. */
typedef uint32_t shd_track_space;
enum {
    SHD_TRACK_SPACE_AUTO = 0, /* the usual one of its format */
    SHD_TRACK_SPACE_UNREAL = 1,
    SHD_TRACK_SPACE_UNITY = 2,
    SHD_TRACK_SPACE_GLTF = 3,
    SHD_TRACK_SPACE_BLENDER = 4,
    SHD_TRACK_SPACE_2D = 5,
    SHD_TRACK_SPACE_OPTICAL = 6,
    SHD_TRACK_SPACE_EUROC = 7
};

/* The order of the turns about the fixed axes. */
typedef uint32_t shd_rotation_order;
enum {
    SHD_ORDER_XYZ = 0,
    SHD_ORDER_XZY = 1,
    SHD_ORDER_YXZ = 2,
    SHD_ORDER_YZX = 3,
    SHD_ORDER_ZXY = 4,
    SHD_ORDER_ZYX = 5
};

typedef uint32_t shd_up_axis;
enum {
    SHD_UP_Z = 0,
    SHD_UP_Y = 1,
    SHD_UP_X = 2,
    SHD_UP_MINUS_Z = 3,
    SHD_UP_MINUS_Y = 4,
    SHD_UP_MINUS_X = 5
};

/* A camera's path in a file: .chan, TUM, CSV, glTF, or a scene's list of keys. */
typedef struct shd_track_def {
    uint32_t size;
    shd_track_space space;
    const char *file;
    const char *camera;    /* NULL: the only one; else its name in a CSV, or any node's in glTF */
    const char *animation; /* NULL: all of a glTF file's */
    const char *columns;   /* NULL: as the header says; else names with commas between them */
    double fps;            /* 0: 24, with a warning; for a file that has frames and no times */
    double start;          /* of its first key; SHD_AUTO: as in the file, but not before 0 */
    /* 8: a jump that is this many times as fast as the motion beside it is a cut; 0: none is. */
    double cut_ratio;
    shd_rotation_order rotation_order; /* SHD_ORDER_XYZ */
    shd_up_axis up;                    /* SHD_UP_Z: of the world, in the spaces optical and euroc */
} shd_track_def;

typedef struct shd_scene_def {
    uint32_t size;
    shd_bool hold_peaks; /* 0; 1 makes each tick's own result hold peaks, as a game's does */
    /* NULL: the defaults. Gives the backend, allocator, workers and parallel_for; the rest comes
     * from the scene. */
    const shd_world_def *world;
    /* NULL: as in the scene. Else every camera has had this comfort all along. */
    const shd_comfort_def *comfort;
    /* None: all. Else the scene shows only these, in its own order and to the same bits, and runs
     * only them and those that they watch or aim at. A name covers its copies. */
    const char *const *cameras;
    uint32_t camera_count;
    /* 0: as in the file. Else the `count` of each camera that has one, or of the first if none
     * has. Not for recordings. */
    uint32_t copies;
    /* 0: seeking back starts again from 0. Else the bytes to spend on snapshots of a scene as it
     * plays, which make that quick. A recording has its own. */
    uint64_t snapshot_bytes;

    /* These steer staged shakes, and are refused for anything else. */
    double duration;                  /* SHD_AUTO: long enough to show them; up to 600 s */
    const shd_staged_signal *signals; /* held at a value, where they would have been swept */
    const shd_staged_event *events;   /* sent in place of those that would have been */
    uint32_t signal_count;
    uint32_t event_count;
    float strength;             /* 1: of each play. A rig takes neither this nor a burst. */
    uint32_t seed;              /* 0: the world's */
    const shd_track_def *track; /* NULL; else the camera follows this path, for its length */
    double burst_interval;      /* 0.1: the seconds from one play to the next */
    uint32_t burst_count;       /* 1; up to 1,000 plays */

    shd_bool rumble; /* 0; 1: every camera has had rumble on all along, for shd_scene_get_rumble */
    /* NULL, or the path of a shake file. Its shakes stand in for the input's with the same names.
     */
    const char *shakes;
} shd_scene_def;

typedef struct shd_scene_info {
    uint32_t size;
    shd_origin origin;
    shd_space space;
    uint32_t camera_count; /* those that it shows */
    shd_time duration;
    shd_time step_end;     /* where the world's last step ends */
    double tick_rate;      /* 0 for a recording */
    shd_fov_axis fov_axis; /* unstated only for a game's recording that does not say */
    float aspect;          /* 0: unknown */
    shd_time start;        /* 0; on a stage with a track, the time of its first key */
    double track_rate; /* 0, or the frames a second of the first track whose keys fall on frames */
} shd_scene_info;

/* How a scene is cut into frames. Frame n is at n * speed / fps, up to and with the duration. */
typedef struct shd_frames_def {
    uint32_t size;
    shd_bool hold_peaks; /* 1: shows a peak that fell since the sample before, up to 1/8 s ago */
    double fps;          /* 60; 23.976, 29.97, 59.94 and the like mean 24000/1001 and so on */
    double speed;        /* 1; 0.25 is slow motion */
    double shutter;      /* 180: the degrees of a frame, from its time on, that its samples cover */
    uint32_t samples;    /* 1; up to 1,024 a frame, for motion blur */
    uint32_t reserved;   /* 0 */
} shd_frames_def;

SHD_API void shd_scene_def_init(shd_scene_def *def, size_t size);
SHD_API void shd_track_def_init(shd_track_def *def, size_t size);
SHD_API void shd_scene_info_init(shd_scene_info *info, size_t size);
SHD_API void shd_frames_def_init(shd_frames_def *def, size_t size);

/* `input` is the path of a scene, a shake file or a recording; or, where there is no such file, the
 * name of a built-in shake or rig. One staged shake plays on the camera "main"; several play on a
 * camera each, named after them. `def` may be NULL. The scene then stands at time 0. */
SHD_API shd_status shd_scene_open(const char *input, const shd_scene_def *def, shd_scene **scene,
                                  shd_message *error);

/* The same for JSON in memory. `path` (may be NULL) names it in messages, and its folder is where
 * includes and tracks are looked for. */
SHD_API shd_status shd_scene_parse(const char *text, size_t size, const char *path,
                                   const shd_scene_def *def, shd_scene **scene, shd_message *error);
SHD_API void shd_scene_destroy(shd_scene *scene); /* NULL is fine */

/* Why the last refused call was refused. Valid until the next call. */
SHD_API const char *shd_scene_error(const shd_scene *scene);

/* What was odd about the input, such as an event that nothing waits for or a recording cut short;
 * NULL past the last. Counting frames and playing can add to these. */
SHD_API const char *shd_scene_warning(const shd_scene *scene, uint32_t index);

/* The files that were read, the input first, for a host that reloads; NULL past the last. */
SHD_API const char *shd_scene_file(const shd_scene *scene, uint32_t index);

/* For staged shakes, the one that camera `index` plays; else null. */
SHD_API shd_shake shd_scene_staged_shake(const shd_scene *scene, uint32_t index);

SHD_API shd_status shd_scene_get_info(const shd_scene *scene, shd_scene_info *info);

/* The world, to read but not to change, and the handles of the cameras that the scene shows. A
 * handle is null while its camera is not in the world. Ask again after each call that moves the
 * scene, which may replace both; after one that failed, the world may be NULL. */
SHD_API shd_world *shd_scene_world(shd_scene *scene);
SHD_API const shd_camera *shd_scene_cameras(shd_scene *scene);

/* Valid until this is next called; NULL past the last. A camera that a game did not name is
 * "camera.SLOT". Later holders of a slot, and second bearers of a name, end in "#2", "#3" and so
 * on. */
SHD_API const char *shd_scene_camera_name(shd_scene *scene, uint32_t index);

/* A note that a game stored in its recording, valid until the next call on the scene; SHD_NOT_FOUND
 * past the last. A 0 follows the bytes. */
SHD_API shd_status shd_scene_note(shd_scene *scene, uint32_t index, const char **key,
                                  const void **bytes, size_t *size);

/* Brings the world to the step that holds `time`, forward or backward. A boundary belongs to the
 * step that starts there. `sample_time` (may be NULL) is that instant on the world's clock. */
SHD_API shd_status shd_scene_seek(shd_scene *scene, shd_time time, shd_seek how,
                                  shd_time *sample_time);

/* Seeks to `def->time`, and does what shd_sample does for every camera that the scene shows. One
 * that is not in the world rests at the origin. */
SHD_API shd_status shd_scene_sample(shd_scene *scene, shd_seek how, const shd_sample_def *def);

/* Does what shd_get_rumble does for every camera that the scene shows, as of the step that it
 * stands in. One that is not in the world is still. */
SHD_API shd_status shd_scene_get_rumble(shd_scene *scene, shd_rumble *levels, size_t stride);

/* `frames` may be NULL. The second sets the `time` and `window` of `def` for one sample of a frame;
 * a sample past the duration is taken at the duration. */
SHD_API shd_status shd_scene_count_frames(shd_scene *scene, const shd_frames_def *frames,
                                          uint64_t *count);
SHD_API shd_status shd_scene_time_frame(shd_scene *scene, const shd_frames_def *frames,
                                        uint64_t frame, uint32_t sample, shd_sample_def *def);

/* The frames from `start` to `end` on the scene's clock, both included, whatever the speed. `count`
 * is 0 if there are none. */
SHD_API shd_status shd_scene_find_frames(shd_scene *scene, const shd_frames_def *frames,
                                         shd_time start, shd_time end, uint64_t *first,
                                         uint64_t *count);

/* Issues the next tick's cues and takes its step, as a game would, past the duration too. It
 * allocates only as the world does, and for snapshots. Not for recordings. */
SHD_API shd_status shd_scene_tick(shd_scene *scene);

/* Finds what only playing can: a cue that the world refuses, or damage in a recording. */
SHD_API shd_status shd_scene_verify(shd_scene *scene);

/* Goes back to time 0 and starts a recording that also holds the names of the cameras. Seek forward
 * to the duration, then finish and destroy the recorder. Not for recordings, nor for a scene that
 * shows only some of its cameras. `def` may be NULL. */
SHD_API shd_status shd_scene_record(shd_scene *scene, const shd_recorder_def *def,
                                    shd_write_fn write, void *user, shd_recorder **recorder);

#ifdef __cplusplus
}
#endif

#pragma pop_macro("signals")
#endif
