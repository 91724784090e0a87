/* A script: what a scene file says, checked, with its names resolved. It never changes; a run
 * plays it. The tables here describe every key of a scene. */
#ifndef SHDF_SCRIPT_H
#define SHDF_SCRIPT_H

#include "json/document.h"
#include "scene/names.h"
#include "shudder/scene.h"

enum { MOST_STEPS = 1000000000 }; /* ticks in a scene, and firings of its cues */
enum { MOST_CUES = 1 << 21, MOST_ENTRIES = 1 << 20 }; /* in `cues`; in `cameras` and in a track */
#define SHORTEST_REPEAT 0.001                         /* seconds */

struct shot_keys {
    double position[3], subject[3];
    float rotation[3], fov;
    shd_bool has_subject;
    float quaternion[4]; /* from a path, in place of `rotation`; else all 0 */
};

static inline bool has_quaternion(const struct shot_keys *shot) {
    const float *q = shot->quaternion;
    return q[0] != 0 || q[1] != 0 || q[2] != 0 || q[3] != 0;
}

struct character_keys {
    double position[3];
    float velocity[3], heading;
    float up[3], ground_velocity[3], head_height;
    shd_bool grounded, crouching, sprinting, aiming, swimming, riding, sends_footsteps, absent;
    shd_bool has_position, has_heading;
};

enum { TRACK_LINEAR, TRACK_SMOOTH, TRACK_STEP };

struct track_key {
    double time;
    struct shot_keys shot;
    uint32_t blend;
};

struct track {
    const struct track_key *keys;
    uint32_t count;
    double rate; /* frames a second, if it comes from a path whose keys fall on frames; else 0 */
};

struct named_value {
    const char *name;
    float value;
};

struct event_shake {
    const char *event, *shake;
    float strength;
};

/* One entry of `cameras`, which is one family. */
struct camera_keys {
    const char *name, *rig, *handheld, *watches, *clock, *profile;
    const char *const *body;
    const struct event_shake *event_shakes;
    const struct named_value *values;
    const struct character_keys *character;
    const shd_comfort_def *comfort;
    const shd_move_limit_def *move_limit;
    uint32_t count, body_count, event_shake_count, value_count;
    shd_bool has_count, enabled, present;
    shd_camera_def def;
    struct shot_keys shot;

    struct track track;
    bool has_shot;
    uint32_t watched; /* a camera, or NO_CAMERA */
};

struct volume_keys {
    const char *name;
    shd_volume_def def;
};

struct cue {
    const struct verb *verb;
    double at, every, until, stagger;
    uint32_t one_in;
    const char *camera;

    const char
        *list;       /* where it stands, for messages: "cues", or a file; NULL if a stage made it */
    uint32_t number; /* its index in that list, or its line in that file */
    bool is_from_file;

    struct range cameras;
    uint32_t other; /* the camera to watch or aim at, or NO_CAMERA; in a volume's cue, its index */
    uint32_t given; /* the fields of `verb->merges` that the cue changes */

    const char *shake;
    float strength;
    double blend;
    union {
        struct {
            shd_play_def play;
            shd_place_def place;
        };
        struct {
            const char *event;
            double delay;
            float direction[3];
        };
        struct {
            const char *name;
            float value;
        };
        struct {
            const char *group, *source, *clock;
            double scale;
        };
        struct {
            const char *const *shakes;
            uint32_t shake_count;
        };
        struct {
            const char *timeline;
            double head;
            shd_bool playing;
        };
        struct {
            struct shot_keys shot;
            shd_bool cut;
        };
        double fade;
        double origin[3];
        const char *rig, *target, *profile;
        uint32_t tags;
        shd_mark mark;
        shd_angles angles;
        shd_aim_def aim;
        shd_comfort_def comfort;
        shd_move_limit_def move_limit;
        shd_interest_def interest;
        struct character_keys character;
        struct volume_keys volume;
        shd_thresholds_def thresholds;
        shd_mixer_def mixer;
        shd_shake_def shake_def;
        shd_rig_def rig_def;
        shd_timeline_def timeline_def;
        shd_profile_def profile_def;
    };
};

/* In the order of shdf_verbs. */
enum verb_id {
    DO_PLAY,
    DO_PLAY_AT,
    DO_STRENGTH,
    DO_STOP,
    DO_EVENT,
    DO_EVENT_SHAKE,
    DO_VALUE,
    DO_FOCUS,
    DO_TRAUMA,
    DO_PUSH_SCALE,
    DO_POP_SCALE,
    DO_COMFORT,
    DO_MOVE_LIMIT,
    DO_SHOT,
    DO_CHARACTER,
    DO_BODY,
    DO_RIG,
    DO_HANDHELD,
    DO_INTEREST,
    DO_CLEAR_INTEREST,
    DO_TIMELINE,
    DO_WATCH,
    DO_AIM,
    DO_HEAD,
    DO_MARK,
    DO_TAGS,
    DO_CLOCK,
    DO_PROFILE,
    DO_ENABLE,
    DO_DISABLE,
    DO_ADD_CAMERA,
    DO_REMOVE_CAMERA,
    DO_TIME_SCALE,
    DO_SHIFT_ORIGIN,
    DO_VOLUME,
    DO_REMOVE_VOLUME,
    DO_THRESHOLDS, /* this and those after it change the world's definitions */
    DO_MIXER,
    DO_ADD_SHAKE,
    DO_ADD_RIG,
    DO_ADD_TIMELINE,
    DO_ADD_PROFILE,
    VERB_COUNT
};

/* What a cue's `do` names. */
struct verb {
    struct def_type type; /* its name is the verb, and its fields are all the keys of such a cue */
    const char *about;
    const struct def_type *merges; /* or NULL: the state of a camera that it changes key by key */
};

extern const struct verb shdf_verbs[VERB_COUNT];

static inline enum verb_id verb_of(const struct cue *cue) {
    return (enum verb_id)(cue->verb - shdf_verbs);
}

/* When a cue first happens. */
struct cue_start {
    shd_time at;
    uint32_t index; /* in `cues` */
};

struct script {
    uint32_t version;
    shd_space space;
    shd_fov_axis fov_axis;
    float aspect;
    uint64_t seed;
    double duration, tick_rate;
    double start, track_rate; /* as in shd_scene_info */
    shd_thresholds_def thresholds;
    shd_mixer_def mixer;
    const shd_rig_def *rigs;
    const shd_timeline_def *timelines;
    shd_profile_def *profiles;
    shd_clock_def *clocks; /* with those that only cameras and cues name */
    const struct volume_keys *volumes;
    struct camera_keys *cameras;
    struct cue *cues;
    struct cue_start *starts; /* of every cue: by time, then in file order */
    struct stage *stages;     /* for staged shakes, one for each of `cameras`; else NULL */
    uint32_t rig_count, timeline_count, profile_count, clock_count;
    uint32_t volume_count, camera_count, cue_count;

    LIST(const shd_shake_def *) shakes;     /* the included first, so that the scene's own win */
    text_list library_shakes, library_rigs; /* the built-in ones that it names */
    uint32_t volume_slots;                  /* with the volumes that cues add */
};

extern const struct def_type shdf_scene_type, shdf_camera_type, shdf_shot_type, shdf_character_type,
    shdf_track_key_type, shdf_volume_type, shdf_mixer_type, shdf_profile_type, shdf_track_file_type;
extern const char *const shdf_rotation_order_names[7];

/* These have no fields, and stand for values of several forms: a cue is one of shdf_verbs, or the
 * path of a log; a track is a list of shdf_track_key_type, a path, or a shdf_track_file_type; a
 * target is a point or a camera's name; and a path is text. */
extern const struct def_type shdf_cue_type, shdf_track_type, shdf_target_type, shdf_path_type;

static inline struct camera_keys default_camera(const char *name) {
    struct camera_keys camera;
    shdi_def_init(&shdf_camera_type, &camera, sizeof camera);
    camera.name = name;
    camera.watched = NO_CAMERA;
    return camera;
}

/* Finds a verb in any letter case. */
shd_status shdf_find_verb(const char *word, const struct verb **verb, struct error *error);

enum { CUE_PLACE_SIZE = 440 };

/* Says where a cue stands, as in "cues[3]" or "events.csv: line 4". */
const char *shdf_cue_place(const struct cue *cue, char place[CUE_PLACE_SIZE]);

/* Sorts the script's `starts`. */
void shdf_sort_starts(struct script *script);

/* Says where a track is at `time`. `cut` says whether it jumped after `since`. */
struct shot_keys shdf_track_at(const struct track *track, shd_time since, shd_time time, bool *cut);

/* Says whether a track that came from a path cuts at this very time. */
bool shdf_path_cuts_at(const struct track *track, shd_time time);

/* Whether a track waits for a cut, without moving, all the way from `since` to `time`. */
bool shdf_track_waits(const struct track *track, shd_time since, shd_time time);

#endif
