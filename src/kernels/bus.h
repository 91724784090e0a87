/* Poses across lanes, and the buses that sum them. */
#ifndef SHDI_KERNELS_BUS_H
#define SHDI_KERNELS_BUS_H

#include "kernels/backend.h"
#include "simd/geometry.h"

/* Takes an array of `type` from a scratch, with an element for each vector of `count` lanes. */
#define TAKE(scratch, type, count) ((type *)take_bytes(scratch, vectors_in(count) * sizeof(type)))

typedef struct {
    vec3 move, tilt;
    vf lens;
} vpose;

INLINE vpose pose_zero(void) { return (vpose){vec3_zero(), vec3_zero(), v_splat(0)}; }
INLINE vpose pose_add(vpose a, vpose b) {
    return (vpose){vec3_add(a.move, b.move), vec3_add(a.tilt, b.tilt), a.lens + b.lens};
}
INLINE vpose pose_scale(vpose a, vf k) {
    return (vpose){vec3_scale(a.move, k), vec3_scale(a.tilt, k), a.lens * k};
}
INLINE vpose pose_flush(vpose a) {
    return (vpose){vec3_flush_tiny(a.move), vec3_flush_tiny(a.tilt), v_flush_tiny(a.lens)};
}

INLINE vpose pose_splat(const float axes[AXES]) {
    return (vpose){vec3_splat(axes + FORWARD), vec3_splat(axes + PITCH), v_splat(axes[LENS])};
}

INLINE vpose pose_at(const struct pose *pose, size_t v) {
    return (vpose){vec3_at(pose->axes + FORWARD, v), vec3_at(pose->axes + PITCH, v),
                   v_at(pose->axes[LENS], v)};
}

INLINE void pose_put(const struct pose *pose, size_t v, vpose value) {
    vec3_put(pose->axes + FORWARD, v, value.move);
    vec3_put(pose->axes + PITCH, v, value.tilt);
    v_put(pose->axes[LENS], v, value.lens);
}

INLINE struct bus take_bus(struct scratch *scratch, size_t count) {
    return (struct bus){TAKE(scratch, vpose, count), 0};
}

INLINE vpose bus_at(struct bus bus, size_t v) {
    const vpose *sum = (const vpose *)bus.vectors + v;
    vpose pose = pose_zero();
    if (bus.channels & MOVE_CHANNEL) pose.move = sum->move;
    if (bus.channels & TILT_CHANNEL) pose.tilt = sum->tilt;
    if (bus.channels & LENS_CHANNEL) pose.lens = sum->lens;
    return pose;
}

/* The first axis of one lane. Its others follow, LANES floats apart. */
INLINE float *bus_lane(struct bus bus, size_t lane) {
    return (float *)bus.vectors + lane + lane / LANES * LANES * (AXES - 1);
}

static inline void read_bus(struct bus bus, uint32_t lane, float pose[AXES]) {
    for (size_t axis = 0; axis < AXES; axis++)
        pose[axis] = bus.channels >> axis / 3 & 1 ? bus_lane(bus, lane)[axis * LANES] : 0;
}

static inline vpose bus_gather(struct bus bus, const uint32_t *lanes) {
    vpose pose;
    for (size_t lane = 0; lane < LANES; lane++) {
        float axes[AXES];
        read_bus(bus, lanes[lane], axes);
        for (size_t axis = 0; axis < AXES; axis++) *v_lane((vf *)&pose + axis, lane) = axes[axis];
    }
    return pose;
}

/* One pass that adds to some channels of a bus. It writes those that held nothing. */
struct outlet {
    vpose *sums;
    uint32_t writes, adds;
};

INLINE struct outlet open_outlet(struct bus *bus, uint32_t channels) {
    struct outlet outlet = {bus->vectors, channels & ~bus->channels, channels & bus->channels};
    bus->channels |= channels;
    return outlet;
}

INLINE void emit(struct outlet outlet, size_t v, vpose pose) {
    vpose *sum = outlet.sums + v;
    if (outlet.adds & MOVE_CHANNEL) {
        sum->move = vec3_add(sum->move, pose.move);
    } else if (outlet.writes & MOVE_CHANNEL) {
        sum->move = pose.move;
    }
    if (outlet.adds & TILT_CHANNEL) {
        sum->tilt = vec3_add(sum->tilt, pose.tilt);
    } else if (outlet.writes & TILT_CHANNEL) {
        sum->tilt = pose.tilt;
    }
    if (outlet.adds & LENS_CHANNEL) {
        sum->lens += pose.lens;
    } else if (outlet.writes & LENS_CHANNEL) {
        sum->lens = pose.lens;
    }
}

/* Starts these channels at 0, unless they are in use already. */
static inline void open_bus(struct bus *bus, uint32_t channels, size_t count) {
    struct outlet outlet = open_outlet(bus, channels & ~bus->channels);
    if (!outlet.writes) return;
    FOR_VECTORS (v, count) emit(outlet, v, pose_zero());
}

INLINE void add_lane(float *to, const float *from, uint32_t channels) {
    for (size_t axis = 0; axis < AXES; axis++)
        if (channels >> axis / 3 & 1) to[axis * LANES] += from[axis * LANES];
}

INLINE void scatter_channels(struct bus to, const uint32_t *index, struct bus from, size_t count,
                             uint32_t channels) {
    FOR_VECTORS (v, count) {
        vu lanes = u_at(index, v);
        vu offsets = lanes + (lanes & -(uint32_t)LANES) * (AXES - 1);
        const float *first = (const float *)((const vpose *)from.vectors + v);
        for (size_t lane = 0; lane < MIN(LANES, count - v * LANES); lane++)
            add_lane((float *)to.vectors + *u_lane(&offsets, lane), first + lane, channels);
    }
}

/* Adds each of `count` lanes to the lane of `to` that `index` gives it. They go in order, which
 * fixes the order of summing. `to` has `to_count` lanes. */
OUTLINE void scatter(struct bus *to, size_t to_count, const uint32_t *index, struct bus from,
                     size_t count) {
    open_bus(to, from.channels, to_count);
    switch (from.channels) {
    case 0: break;
    case TILT_CHANNEL: scatter_channels(*to, index, from, count, TILT_CHANNEL); break;
    case MOVE_CHANNEL | TILT_CHANNEL:
        scatter_channels(*to, index, from, count, MOVE_CHANNEL | TILT_CHANNEL);
        break;
    case ALL_CHANNELS: scatter_channels(*to, index, from, count, ALL_CHANNELS); break;
    default: scatter_channels(*to, index, from, count, from.channels); break;
    }
}

#endif
