/* The keys of every cue. */
#include <stdlib.h>

#include "base/hash.h"
#include "defs/suggest.h"
#include "scene/script.h"

#define OWNER struct cue
_Static_assert(sizeof(OWNER) <= sizeof(union any_def), "a cue must fit in any_def");

static const char *const marks[] = {"line_start", "pose_change_start", "pose_change_end", NULL};

/* Every cue starts with one of ONCE, REPEATS and ON_CAMERAS. */
/* clang-format off */
#define ONCE                                                                                       \
    {SECONDS(at, 0, YEAR, 0), .about = "When it happens."},                                        \
    {LATER("do", FIELD_TEXT), .about = "What happens."}
#define REPEATS                                                                                    \
    ONCE,                                                                                          \
    {SECONDS(every, 0, YEAR, 0), .about = "The time between repeats: 0 for none, else 0.001 up."}, \
    {SECONDS(until, 0, YEAR, SHD_AUTO), .flags = MAY_BE_AUTO,                                      \
     .about = "The last time at which it may repeat."}
#define ON_CAMERAS                                                                                 \
    REPEATS,                                                                                       \
    {NAME(camera), .about = "A camera, or a name that covers its copies; by default, all."},       \
    {UNSIGNED(one_in, 1, SHD_MAX_CAMERAS, 1), .about = "Copy i takes part if i mod this is 0."},   \
    {SECONDS(stagger, 0, HOUR, 0), .about = "Copy i is (i times this) mod every later."}

#define SHAKE {NAME(shake), .flags = REQUIRED, .about = "The name of a shake."}
#define ANY_SHAKE {NAME(shake), .about = "The name of a shake; by default, all that were played."}
#define EVENT {NAME(event), .flags = REQUIRED, .about = "The name of an event."}
#define BLEND(value) {SECONDS(blend, 0, HOUR, value), .about = "How long the cross-fade takes."}
#define SOURCE                                                                                     \
    {NAME(group), .about = "A mixer group; by default, every group."},                             \
    {NAME(source), .about = "Who pushes the scale; by default, \"scene\"."}
#define UNUSED "Has no effect here, so that a copy of the cue that is undone will do."
/* clang-format on */

#define KEYS(verb, ...) static const struct field verb##_keys[] = {__VA_ARGS__}

KEYS(play, ON_CAMERAS, SHAKE, {INLINE(play, shdi_play_type)});
KEYS(play_at, REPEATS, SHAKE, {INLINE(place, shdi_place_type)}, {INLINE(play, shdi_play_type)});
KEYS(strength, ON_CAMERAS, ANY_SHAKE,
     {STRENGTH(strength, 1), .flags = REQUIRED, .about = "The strength to ease to."});
KEYS(stop, ON_CAMERAS, ANY_SHAKE,
     {SECONDS(fade, 0, HOUR, SHD_AUTO), .flags = MAY_BE_AUTO,
      .about = "How long it fades; by default, the shake's fade_out."},
     {STRENGTH(strength, 1), .about = UNUSED});
KEYS(event, ON_CAMERAS, EVENT, {STRENGTH(strength, 1), .about = "Multiplies what it fires."},
     {SECONDS(delay, -DAY, DAY, 0), .about = "Until it fires; negative: that long ago."},
     {FLOATS(direction, -LARGEST, LARGEST, 0),
      .about = "A world vector for directional layers and event shakes to follow."});
KEYS(event_shake, ON_CAMERAS, EVENT, SHAKE,
     {STRENGTH(strength, 1), .about = "Multiplies the event's strength; 0 undoes the pair."});
KEYS(value, ON_CAMERAS, {NAME(name), .flags = REQUIRED, .about = "The NAME of value.NAME."},
     {FLOATS(value, -LARGEST, LARGEST, 0), .flags = REQUIRED, .about = "Its new number."});
KEYS(focus, ON_CAMERAS, {FLOATS(value, 0, 1, 0), .flags = REQUIRED, .about = "The new focus."});
KEYS(trauma, ON_CAMERAS,
     {FLOATS(value, -SHD_MAX_STRENGTH, SHD_MAX_STRENGTH, 0), .flags = REQUIRED,
      .about = "How much trauma to add."});
KEYS(push_scale, ON_CAMERAS, SOURCE,
     {DOUBLES(scale, 0, SHD_MAX_STRENGTH, 1), .flags = REQUIRED, .about = "Multiplies the group."});
KEYS(pop_scale, ON_CAMERAS, SOURCE, {DOUBLES(scale, 0, SHD_MAX_STRENGTH, 1), .about = UNUSED});
KEYS(comfort, ON_CAMERAS, {INLINE(comfort, shdi_comfort_type)});
KEYS(move_limit, ON_CAMERAS, {INLINE(move_limit, shdi_move_limit_type)});
KEYS(shot, ON_CAMERAS, {INLINE(shot, shdf_shot_type)},
     {BOOLEAN(cut, 1), .about = "False lets the jump read as speed."});
KEYS(character, ON_CAMERAS, {INLINE(character, shdf_character_type)});
KEYS(body, ON_CAMERAS,
     {LIST_OF(shakes, shake_count, shdi_name_type, MOST_HELD), .about = "All that are to run."});
KEYS(rig, ON_CAMERAS, {NAME(rig), .about = "The name of a rig; by default, none."}, BLEND(0.5));
KEYS(handheld, ON_CAMERAS, {NAME(shake), .about = "The name of a shake; by default, none."},
     BLEND(0.5));
KEYS(interest, ON_CAMERAS, {INLINE(interest, shdi_interest_type)});
KEYS(timeline, ON_CAMERAS, {NAME(timeline), .about = "The name of a timeline; by default, none."},
     {SECONDS(head, -DAY, DAY, 0), .about = "Where the play head goes."},
     {BOOLEAN(playing, 1), .about = "Whether it moves on from there."});
KEYS(watch, ON_CAMERAS, {NAME(target), .about = "The camera to watch; by default, none."},
     BLEND(0));
KEYS(aim, ON_CAMERAS,
     {LATER("target", FIELD_OPTION), .type = &shdf_target_type,
      .about = "A point, or the name of a camera; by default nothing, which returns to neutral."},
     {INLINE(aim, shdi_aim_type)});
KEYS(head, ON_CAMERAS, {INLINE(angles, shdi_angles_type)});
KEYS(mark, ON_CAMERAS,
     {CHOICE(mark, marks), .flags = REQUIRED, .about = "What the head's animation is doing."});
KEYS(tags, ON_CAMERAS,
     {UNSIGNED(tags, 0, UINT32_MAX, 1), .flags = REQUIRED,
      .about = "A mask that places and volumes choose by."});
KEYS(clock, ON_CAMERAS, {NAME(clock), .about = "The clock to go on; by default, the world's."});
KEYS(profile, ON_CAMERAS, {NAME(profile), .about = "The name of a profile; by default, none."},
     BLEND(0.5));
KEYS(bare, ON_CAMERAS);
KEYS(time_scale, REPEATS,
     {DOUBLES(scale, 0, SHD_MAX_STRENGTH, 1), .flags = REQUIRED, .about = "0 pauses; 1 is normal."},
     {NAME(clock), .about = "The clock that it is for; by default, the whole world."});
KEYS(shift_origin, ONCE,
     {POSITION(origin), .flags = REQUIRED, .about = "The point that becomes the world's 0, 0, 0."});
KEYS(volume, ONCE, {INLINE(volume, shdf_volume_type)});
KEYS(remove_volume, ONCE, {NAME(name), .flags = REQUIRED, .about = "The name of a volume."});
KEYS(thresholds, ONCE, {INLINE(thresholds, shdi_thresholds_type)});
KEYS(mixer, ONCE, {INLINE(mixer, shdf_mixer_type)});
KEYS(add_shake, ONCE, {INLINE(shake_def, shdi_shake_type)});
KEYS(add_rig, ONCE, {INLINE(rig_def, shdi_rig_type)});
KEYS(add_timeline, ONCE, {INLINE(timeline_def, shdi_timeline_type)});
KEYS(add_profile, ONCE, {INLINE(profile_def, shdf_profile_type)});

static shd_status check_repeat(const void *def, struct error *error) {
    const struct cue *cue = def;
    if (cue->every > 0 && cue->every < SHORTEST_REPEAT)
        return FAIL(error, SHD_LIMIT, "every: must be 0 or at least the limit of %g s, not %g",
                    SHORTEST_REPEAT, cue->every);
    if (cue->until != SHD_AUTO && cue->until < cue->at)
        return FAIL(error, SHD_INVALID, "until: must not be before at (%g s), not %g", cue->at,
                    cue->until);
    return SHD_OK;
}

#define VERB(verb) .type = DEF_TYPE(#verb, false, verb##_keys, check_repeat)
#define BARE(verb) .type = DEF_TYPE(#verb, false, bare_keys, check_repeat)

const struct verb shdf_verbs[VERB_COUNT] = {
    [DO_PLAY] = {VERB(play), "Plays a shake."},
    [DO_PLAY_AT] = {VERB(play_at), "Plays a shake on the cameras around a place."},
    [DO_STRENGTH] = {VERB(strength), "Changes the strength of running plays."},
    [DO_STOP] = {VERB(stop), "Fades running plays out."},
    [DO_EVENT] = {VERB(event), "Sends an event."},
    [DO_EVENT_SHAKE] = {VERB(event_shake), "Plays a shake whenever an event fires."},
    [DO_VALUE] = {VERB(value), "Sets the signal value.NAME."},
    [DO_FOCUS] = {VERB(focus), "Sets the signal focus."},
    [DO_TRAUMA] = {VERB(trauma), "Adds to the signal trauma."},
    [DO_PUSH_SCALE] = {VERB(push_scale), "Scales a group."},
    [DO_POP_SCALE] = {VERB(pop_scale), "Takes a pushed scale away."},
    [DO_COMFORT] = {VERB(comfort), "Changes the player's settings.", &shdi_comfort_type},
    [DO_MOVE_LIMIT] = {VERB(move_limit), "Replaces the limits on movement; no keys lifts them."},
    [DO_SHOT] = {VERB(shot), "Moves the camera.", &shdf_shot_type},
    [DO_CHARACTER] = {VERB(character), "Changes the character.", &shdf_character_type},
    [DO_BODY] = {VERB(body), "Replaces the shakes that always run."},
    [DO_RIG] = {VERB(rig), "Changes the shot style."},
    [DO_HANDHELD] = {VERB(handheld), "Changes the fallback handheld shake."},
    [DO_INTEREST] = {VERB(interest), "Lets a point of interest hold the camera."},
    [DO_CLEAR_INTEREST] = {BARE(clear_interest), "Frees the camera from its point of interest."},
    [DO_TIMELINE] = {VERB(timeline), "Puts the camera on a timeline, or moves its play head."},
    [DO_WATCH] = {VERB(watch), "Shows the shake of another camera."},
    [DO_AIM] = {VERB(aim), "Tracks a target."},
    [DO_HEAD] = {VERB(head), "Gives the animated head's direction relative to the body."},
    [DO_MARK] = {VERB(mark), "Marks a line or a pose change, at which the aim may realign."},
    [DO_TAGS] = {VERB(tags), "Changes the camera's tags."},
    [DO_CLOCK] = {VERB(clock), "Puts the camera on a clock."},
    [DO_PROFILE] = {VERB(profile), "Eases the camera to a profile."},
    [DO_ENABLE] = {BARE(enable), "Enables the camera."},
    [DO_DISABLE] = {BARE(disable), "Disables the camera, which then rests."},
    [DO_ADD_CAMERA] = {BARE(add_camera), "Brings an absent camera in, as the scene describes it."},
    [DO_REMOVE_CAMERA] = {BARE(remove_camera), "Takes the camera out of the world."},
    [DO_TIME_SCALE] = {VERB(time_scale), "Slows, pauses or speeds up the world or a clock."},
    [DO_SHIFT_ORIGIN] =
        {VERB(shift_origin),
         "Moves the origin of the world and its output. The file's positions stay."},
    [DO_VOLUME] = {VERB(volume), "Changes the volume with that name, or adds one."},
    [DO_REMOVE_VOLUME] = {VERB(remove_volume), "Removes a volume."},
    [DO_THRESHOLDS] = {VERB(thresholds), "Changes when the built-in events fire."},
    [DO_MIXER] = {VERB(mixer), "Changes or adds groups, or changes the ceiling."},
    [DO_ADD_SHAKE] = {VERB(add_shake), "Adds a shake, or replaces one while it runs."},
    [DO_ADD_RIG] = {VERB(add_rig), "Adds or replaces a rig."},
    [DO_ADD_TIMELINE] = {VERB(add_timeline), "Adds or replaces a timeline."},
    [DO_ADD_PROFILE] = {VERB(add_profile), "Adds or replaces a profile."},
};

static int by_time(const void *left, const void *right) {
    const struct cue_start *a = left, *b = right;
    return a->at != b->at ? (a->at > b->at) - (a->at < b->at) : (a->index > b->index) * 2 - 1;
}

void shdf_sort_starts(struct script *script) {
    if (script->cue_count)
        qsort(script->starts, script->cue_count, sizeof *script->starts, by_time);
}

const char *shdf_cue_place(const struct cue *cue, char place[CUE_PLACE_SIZE]) {
    if (!cue->list) return "the stage";
    snprintf(place, CUE_PLACE_SIZE, cue->is_from_file ? "%.400s: line %u" : "%.400s[%u]", cue->list,
             cue->number);
    return place;
}

shd_status shdf_find_verb(const char *word, const struct verb **verb, struct error *error) {
    for (*verb = shdf_verbs; *verb < shdf_verbs + VERB_COUNT; ++*verb)
        if (shdi_same_but_case(word, (*verb)->type.name)) return SHD_OK;
    struct suggestion verbs = {.word = word};
    for (int v = 0; v < VERB_COUNT; v++) shdi_consider(&verbs, shdf_verbs[v].type.name);
    shdi_error_set(error, *word ? ": no cue does \"%.60s\"" : ": is missing", word);
    shdi_suggest(&verbs, error);
    return SHD_INVALID;
}
