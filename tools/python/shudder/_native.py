# Written by tools/bindings/generate.py from include/shudder, which is the reference.
"""The C declarations, for ctypes."""
import ctypes as c
from typing import Any


class shd_camera(c.Structure):
    _fields_ = [("slot", c.c_uint32), ("generation", c.c_uint32)]


class shd_shake(c.Structure):
    _fields_ = [("id", c.c_uint64)]


class shd_playback(c.Structure):
    _fields_ = [("camera", shd_camera), ("shake", c.c_uint32), ("serial", c.c_uint32)]


class shd_volume(c.Structure):
    _fields_ = [("slot", c.c_uint32), ("generation", c.c_uint32)]


class shd_angles(c.Structure):
    _fields_ = [("pitch", c.c_float), ("yaw", c.c_float)]


class shd_aim_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("at", c.c_uint32), ("point", c.c_double * 3), ("camera", shd_camera),
        ("offset", c.c_float * 3), ("speed", c.c_float), ("pitch_limit", c.c_float),
        ("yaw_limit", c.c_float), ("delay", c.c_double), ("duration", c.c_double),
        ("realign_at_start", c.c_uint32), ("realign_continuously", c.c_uint32)]


class shd_world_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("space", c.c_uint32), ("seed", c.c_uint64),
        ("hold_peaks", c.c_uint32), ("workers", c.c_uint32), ("backend", c.c_char_p),
        ("allocate", c.c_void_p), ("release", c.c_void_p), ("allocator_user", c.c_void_p),
        ("parallel_for", c.c_void_p), ("parallel_for_user", c.c_void_p), ("fov_axis", c.c_uint32),
        ("aspect", c.c_float)]


class shd_world_info(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("space", c.c_uint32), ("seed", c.c_uint64), ("time", c.c_int64),
        ("last_step", c.c_int64), ("world_time", c.c_int64), ("time_scale", c.c_double),
        ("bytes", c.c_uint64), ("backend", c.c_char_p), ("camera_count", c.c_uint32),
        ("shake_count", c.c_uint32), ("play_count", c.c_uint64), ("plays_refused", c.c_uint64),
        ("fov_axis", c.c_uint32), ("aspect", c.c_float)]


class shd_clock_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("real_time_shots", c.c_uint32), ("name", c.c_char_p),
        ("time_scale", c.c_double)]


class shd_camera_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("tags", c.c_uint32), ("seed", c.c_uint32), ("has_seed", c.c_uint32)]


class shd_shot(c.Structure):
    _fields_ = [
        ("position", c.c_double * 3), ("subject", c.c_double * 3), ("rotation", c.c_float * 4),
        ("fov", c.c_float), ("flags", c.c_uint32)]


class shd_character(c.Structure):
    _fields_ = [
        ("position", c.c_double * 3), ("velocity", c.c_float * 3), ("heading", c.c_float),
        ("flags", c.c_uint32), ("reserved", c.c_uint32)]


class shd_ground(c.Structure):
    _fields_ = [("up", c.c_float * 3), ("velocity", c.c_float * 3)]


class shd_thresholds_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("walk_speed", c.c_float), ("step_length", c.c_float),
        ("step_time", c.c_float), ("land_speed", c.c_float), ("land_full_at", c.c_float),
        ("jump_speed", c.c_float), ("jolt_acceleration", c.c_float), ("jolt_speed", c.c_float),
        ("jolt_full_at", c.c_float), ("whip_pan_rate", c.c_float), ("whip_pan_full_at", c.c_float)]


class shd_fired_event(c.Structure):
    _fields_ = [
        ("name", c.c_uint64), ("time", c.c_int64), ("camera", shd_camera), ("strength", c.c_float),
        ("reserved", c.c_uint32)]


class shd_duck_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("by", c.c_float), ("quietens", c.c_char_p),
        ("full_at_move", c.c_float), ("full_at_tilt", c.c_float), ("arrives_at", c.c_float),
        ("lets_go_at", c.c_float)]


class shd_group_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("slider", c.c_uint32), ("name", c.c_char_p), ("volume", c.c_float),
        ("keep_framed", c.c_float), ("knee", c.c_float * 3), ("limit", c.c_float * 3),
        ("held_down_by", c.c_float), ("held_down_at", c.c_float), ("let_back_up_at", c.c_float),
        ("duck_count", c.c_uint32), ("ducks", c.c_void_p), ("zoom_compensation", c.c_float),
        ("reserved", c.c_uint32)]


class shd_ceiling(c.Structure):
    _fields_ = [("knee", c.c_float * 3), ("limit", c.c_float * 3), ("reserved", c.c_uint32 * 4)]


class shd_mixer_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("group_count", c.c_uint32), ("groups", c.c_void_p),
        ("ceiling", shd_ceiling)]


class shd_profile_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("group_count", c.c_uint32), ("name", c.c_char_p),
        ("groups", c.c_void_p), ("ceiling", c.c_void_p), ("thresholds", c.c_void_p)]


class shd_group_scale(c.Structure):
    _fields_ = [("group", c.c_char_p), ("scale", c.c_float)]


class shd_comfort_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("handheld", c.c_float), ("shake", c.c_float),
        ("level_horizon", c.c_uint32), ("at_once", c.c_uint32), ("group_count", c.c_uint32),
        ("groups", c.c_void_p), ("move", c.c_float), ("tilt", c.c_float), ("lens", c.c_float),
        ("reserved", c.c_uint32)]


class shd_move_limit_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("radius", c.c_float), ("forward", c.c_float), ("back", c.c_float),
        ("right", c.c_float), ("left", c.c_float), ("up", c.c_float), ("down", c.c_float)]


class shd_key(c.Structure):
    _fields_ = [("time", c.c_float), ("value", c.c_float), ("blend", c.c_uint32)]


class shd_channel(c.Structure):
    _fields_ = [
        ("amount", c.c_float * 3), ("speed", c.c_float), ("on", c.c_uint32),
        ("phase", c.c_float * 3), ("keys", c.c_void_p * 3), ("key_count", c.c_uint32 * 3),
        ("reserved", c.c_uint32 * 4)]


class shd_variation(c.Structure):
    _fields_ = [
        ("strength", c.c_float), ("speed", c.c_float), ("delay", c.c_float),
        ("overshoot", c.c_float), ("direction", c.c_float), ("reserved", c.c_uint32 * 4)]


class shd_driver_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("power", c.c_uint32), ("signal", c.c_char_p),
        ("starts_at", c.c_float), ("full_at", c.c_float), ("strength_at_start", c.c_float),
        ("strength_at_full", c.c_float), ("rises_over", c.c_double), ("falls_over", c.c_double),
        ("reacts_after", c.c_double)]


class shd_layer_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("kind", c.c_uint32), ("name", c.c_char_p), ("group", c.c_char_p),
        ("delay", c.c_double), ("move", shd_channel), ("tilt", shd_channel), ("lens", shd_channel),
        ("event", c.c_char_p), ("every", c.c_double), ("every_cm", c.c_float), ("when", c.c_uint32),
        ("duration", c.c_double), ("fade_in", c.c_double), ("fade_out", c.c_double),
        ("settles_in", c.c_double), ("rises_in", c.c_double), ("overshoot", c.c_float),
        ("roughness", c.c_float), ("shape", c.c_uint32), ("random_phase", c.c_uint32),
        ("loop", c.c_uint32), ("lags", c.c_uint32), ("follows", c.c_char_p), ("full_at", c.c_float),
        ("pick", c.c_uint32), ("decay", c.c_float), ("walk", c.c_uint32), ("returns_at", c.c_float),
        ("variation", shd_variation), ("drivers", c.c_void_p), ("driver_count", c.c_uint32),
        ("padding", c.c_uint32), ("fade_shape", c.c_uint32), ("random_axis_phase", c.c_uint32),
        ("directional", c.c_uint32), ("reserved", c.c_uint32)]


class shd_shake_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("plays", c.c_uint32), ("name", c.c_char_p), ("about", c.c_char_p),
        ("group", c.c_char_p), ("duration", c.c_double), ("fade_in", c.c_double),
        ("fade_out", c.c_double), ("only_one", c.c_uint32), ("most_at_once", c.c_uint32),
        ("priority", c.c_int32), ("same_every_time", c.c_uint32), ("unscaled_time", c.c_uint32),
        ("layer_count", c.c_uint32), ("layers", c.c_void_p), ("fade_shape", c.c_uint32),
        ("reserved", c.c_uint32)]


class shd_shake_info(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("plays", c.c_uint32), ("duration", c.c_double), ("def", c.c_void_p)]


class shd_layer_info(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("when", c.c_uint32), ("group", c.c_uint32), ("speed", c.c_float * 3),
        ("length", c.c_double)]


class shd_rig_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("transient_scale", c.c_float), ("name", c.c_char_p),
        ("about", c.c_char_p), ("handheld", c.c_char_p), ("also_running", c.c_void_p),
        ("also_running_count", c.c_uint32)]


class shd_volume_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("shape", c.c_uint32), ("position", c.c_double * 3),
        ("rotation", c.c_float * 4), ("half_size", c.c_float * 3), ("radius", c.c_float),
        ("blend", c.c_float), ("strength", c.c_float), ("shake", c.c_char_p),
        ("on_enter", c.c_char_p), ("on_exit", c.c_char_p), ("scales", c.c_void_p),
        ("scale_count", c.c_uint32), ("tags", c.c_uint32)]


class shd_interest_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("strength", c.c_float), ("position", c.c_double * 3),
        ("shake", c.c_char_p), ("suppresses", c.c_void_p), ("suppress_count", c.c_uint32),
        ("aims", c.c_uint32), ("speed", c.c_float)]


class shd_clip_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("strength", c.c_float), ("shake", c.c_char_p), ("start", c.c_double),
        ("end", c.c_double), ("keys", c.c_void_p), ("key_count", c.c_uint32)]


class shd_timeline_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("clip_count", c.c_uint32), ("clips", c.c_void_p),
        ("name", c.c_char_p)]


class shd_message(c.Structure):
    _fields_ = [("text", c.c_char * 1024)]


class shd_play_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("strength", c.c_float), ("delay", c.c_double),
        ("duration", c.c_double), ("plays", c.c_uint32), ("direction", c.c_float * 3),
        ("seed", c.c_uint32), ("has_seed", c.c_uint32)]


class shd_place_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("tags", c.c_uint32), ("position", c.c_double * 3),
        ("inner", c.c_float), ("outer", c.c_float), ("falloff", c.c_float), ("speed", c.c_float),
        ("directional", c.c_uint32)]


class shd_pose(c.Structure):
    _fields_ = [
        ("forward", c.c_float), ("right", c.c_float), ("up", c.c_float), ("pitch", c.c_float),
        ("yaw", c.c_float), ("roll", c.c_float), ("lens", c.c_float)]


class shd_view(c.Structure):
    _fields_ = [
        ("position", c.c_double * 3), ("rotation", c.c_float * 4), ("fov", c.c_float),
        ("zoom", c.c_float)]


class shd_rumble(c.Structure):
    _fields_ = [("low", c.c_float), ("high", c.c_float)]


class shd_sample_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("reserved", c.c_uint32), ("time", c.c_int64), ("window", c.c_int64),
        ("poses", c.c_void_p), ("pose_stride", c.c_size_t), ("views", c.c_void_p),
        ("view_stride", c.c_size_t), ("shots", c.c_void_p), ("shot_stride", c.c_size_t),
        ("aims", c.c_void_p), ("aim_stride", c.c_size_t)]


class shd_compose_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("level_horizon", c.c_uint32), ("aim", shd_angles),
        ("up", c.c_float * 3)]


class shd_camera_readout(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("enabled", c.c_uint32), ("watching", shd_camera),
        ("locomotion", c.c_uint32), ("stride", c.c_float), ("stride_weight", c.c_float),
        ("effort", c.c_float), ("play_count", c.c_uint32), ("clock", c.c_char_p),
        ("profile", c.c_char_p), ("time", c.c_int64), ("time_scale", c.c_double)]


class shd_group_readout(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("sum", shd_pose), ("meter", c.c_float * 3), ("scale", c.c_float),
        ("comfort", c.c_float), ("duck", c.c_float)]


class shd_play_readout(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("source", c.c_uint32), ("playback", shd_playback),
        ("shake", shd_shake), ("age", c.c_double), ("strength", c.c_float),
        ("stopping", c.c_uint32), ("layer_count", c.c_uint32), ("levels", c.c_float * 32),
        ("layers", shd_pose * 32)]


class shd_recorder_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("hash_every", c.c_uint32), ("snapshot_every", c.c_double),
        ("flush_every", c.c_double), ("longest_rollback", c.c_double), ("keep_last", c.c_double)]


class shd_recorder_info(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("status", c.c_int32), ("duration", c.c_int64),
        ("step_count", c.c_uint64), ("written", c.c_uint64)]


class shd_player_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("check_hashes", c.c_uint32), ("memory_limit", c.c_uint64),
        ("world", c.c_void_p)]


class shd_player_info(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("cut_short", c.c_uint32), ("duration", c.c_int64),
        ("step_count", c.c_uint64), ("step", c.c_uint64), ("step_end", c.c_int64),
        ("slot_count", c.c_uint32), ("reserved", c.c_uint32), ("format_version", c.c_uint32),
        ("motion_version", c.c_uint32), ("bytes_left_out", c.c_uint64),
        ("can_check_hashes", c.c_uint32), ("padding", c.c_uint32)]


class shd_camera_stay(c.Structure):
    _fields_ = [
        ("camera", shd_camera), ("start", c.c_int64), ("end", c.c_int64), ("name", c.c_char_p)]


class shd_staged_signal(c.Structure):
    _fields_ = [("signal", c.c_char_p), ("value", c.c_double)]


class shd_staged_event(c.Structure):
    _fields_ = [
        ("event", c.c_char_p), ("at", c.c_double), ("strength", c.c_float),
        ("reserved", c.c_uint32)]


class shd_track_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("space", c.c_uint32), ("file", c.c_char_p), ("camera", c.c_char_p),
        ("animation", c.c_char_p), ("columns", c.c_char_p), ("fps", c.c_double),
        ("start", c.c_double), ("cut_ratio", c.c_double), ("rotation_order", c.c_uint32),
        ("up", c.c_uint32)]


class shd_scene_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("hold_peaks", c.c_uint32), ("world", c.c_void_p),
        ("comfort", c.c_void_p), ("cameras", c.c_void_p), ("camera_count", c.c_uint32),
        ("copies", c.c_uint32), ("snapshot_bytes", c.c_uint64), ("duration", c.c_double),
        ("signals", c.c_void_p), ("events", c.c_void_p), ("signal_count", c.c_uint32),
        ("event_count", c.c_uint32), ("strength", c.c_float), ("seed", c.c_uint32),
        ("track", c.c_void_p), ("burst_interval", c.c_double), ("burst_count", c.c_uint32),
        ("rumble", c.c_uint32), ("shakes", c.c_char_p)]


class shd_scene_info(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("origin", c.c_uint32), ("space", c.c_uint32),
        ("camera_count", c.c_uint32), ("duration", c.c_int64), ("step_end", c.c_int64),
        ("tick_rate", c.c_double), ("fov_axis", c.c_uint32), ("aspect", c.c_float),
        ("start", c.c_int64), ("track_rate", c.c_double)]


class shd_frames_def(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("hold_peaks", c.c_uint32), ("fps", c.c_double),
        ("speed", c.c_double), ("shutter", c.c_double), ("samples", c.c_uint32),
        ("reserved", c.c_uint32)]


# For each field of a dataclass: its C type, and the field that counts it.
FIELDS: dict[str, dict[str, tuple[str, str | None]]] = {
    "shd_camera": {"slot": ("uint32_t", None), "generation": ("uint32_t", None)},
    "shd_shake": {"id": ("uint64_t", None)},
    "shd_playback": {
        "camera": ("shd_camera", None), "shake": ("uint32_t", None), "serial": ("uint32_t", None)},
    "shd_volume": {"slot": ("uint32_t", None), "generation": ("uint32_t", None)},
    "shd_aim_def": {
        "at": ("shd_aim_at", None), "point": ("double", None), "camera": ("shd_camera", None),
        "offset": ("float", None), "speed": ("float", None), "pitch_limit": ("float", None),
        "yaw_limit": ("float", None), "delay": ("double", None), "duration": ("double", None),
        "realign_at_start": ("shd_bool", None), "realign_continuously": ("shd_bool", None)},
    "shd_world_def": {
        "space": ("shd_space", None), "seed": ("uint64_t", None), "hold_peaks": ("shd_bool", None),
        "backend": ("char", None), "fov_axis": ("shd_fov_axis", None), "aspect": ("float", None)},
    "shd_world_info": {
        "space": ("shd_space", None), "seed": ("uint64_t", None), "time": ("shd_time", None),
        "last_step": ("shd_time", None), "world_time": ("shd_time", None),
        "time_scale": ("double", None), "bytes": ("uint64_t", None), "backend": ("char", None),
        "camera_count": ("uint32_t", None), "shake_count": ("uint32_t", None),
        "play_count": ("uint64_t", None), "plays_refused": ("uint64_t", None),
        "fov_axis": ("shd_fov_axis", None), "aspect": ("float", None)},
    "shd_clock_def": {
        "real_time_shots": ("shd_bool", None), "name": ("char", None),
        "time_scale": ("double", None)},
    "shd_camera_def": {
        "tags": ("uint32_t", None), "seed": ("uint32_t", None), "has_seed": ("shd_bool", None)},
    "shd_thresholds_def": {
        "walk_speed": ("float", None), "step_length": ("float", None), "step_time": ("float", None),
        "land_speed": ("float", None), "land_full_at": ("float", None),
        "jump_speed": ("float", None), "jolt_acceleration": ("float", None),
        "jolt_speed": ("float", None), "jolt_full_at": ("float", None),
        "whip_pan_rate": ("float", None), "whip_pan_full_at": ("float", None)},
    "shd_duck_def": {
        "by": ("float", None), "quietens": ("char", None), "full_at_move": ("float", None),
        "full_at_tilt": ("float", None), "arrives_at": ("float", None),
        "lets_go_at": ("float", None)},
    "shd_group_def": {
        "slider": ("shd_slider", None), "name": ("char", None), "volume": ("float", None),
        "keep_framed": ("float", None), "knee": ("float", None), "limit": ("float", None),
        "held_down_by": ("float", None), "held_down_at": ("float", None),
        "let_back_up_at": ("float", None), "ducks": ("shd_duck_def", "duck_count"),
        "zoom_compensation": ("float", None)},
    "shd_ceiling": {"knee": ("float", None), "limit": ("float", None)},
    "shd_mixer_def": {"groups": ("shd_group_def", "group_count"), "ceiling": ("shd_ceiling", None)},
    "shd_profile_def": {
        "name": ("char", None), "groups": ("shd_group_def", "group_count"),
        "ceiling": ("shd_ceiling", None), "thresholds": ("shd_thresholds_def", None)},
    "shd_group_scale": {"group": ("char", None), "scale": ("float", None)},
    "shd_comfort_def": {
        "handheld": ("float", None), "shake": ("float", None), "level_horizon": ("shd_bool", None),
        "at_once": ("shd_bool", None), "groups": ("shd_group_scale", "group_count"),
        "move": ("float", None), "tilt": ("float", None), "lens": ("float", None)},
    "shd_move_limit_def": {
        "radius": ("float", None), "forward": ("float", None), "back": ("float", None),
        "right": ("float", None), "left": ("float", None), "up": ("float", None),
        "down": ("float", None)},
    "shd_key": {"time": ("float", None), "value": ("float", None), "blend": ("shd_blend", None)},
    "shd_channel": {
        "amount": ("float", None), "speed": ("float", None), "on": ("shd_bool", None),
        "phase": ("float", None), "keys": ("shd_key", "key_count")},
    "shd_variation": {
        "strength": ("float", None), "speed": ("float", None), "delay": ("float", None),
        "overshoot": ("float", None), "direction": ("float", None)},
    "shd_driver_def": {
        "power": ("uint32_t", None), "signal": ("char", None), "starts_at": ("float", None),
        "full_at": ("float", None), "strength_at_start": ("float", None),
        "strength_at_full": ("float", None), "rises_over": ("double", None),
        "falls_over": ("double", None), "reacts_after": ("double", None)},
    "shd_layer_def": {
        "kind": ("shd_kind", None), "name": ("char", None), "group": ("char", None),
        "delay": ("double", None), "move": ("shd_channel", None), "tilt": ("shd_channel", None),
        "lens": ("shd_channel", None), "event": ("char", None), "every": ("double", None),
        "every_cm": ("float", None), "when": ("shd_when", None), "duration": ("double", None),
        "fade_in": ("double", None), "fade_out": ("double", None), "settles_in": ("double", None),
        "rises_in": ("double", None), "overshoot": ("float", None), "roughness": ("float", None),
        "shape": ("shd_wave", None), "random_phase": ("shd_bool", None), "loop": ("shd_bool", None),
        "lags": ("shd_bool", None), "follows": ("char", None), "full_at": ("float", None),
        "pick": ("shd_pick", None), "decay": ("float", None), "walk": ("shd_bool", None),
        "returns_at": ("float", None), "variation": ("shd_variation", None),
        "drivers": ("shd_driver_def", "driver_count"), "fade_shape": ("shd_fade_shape", None),
        "random_axis_phase": ("shd_bool", None), "directional": ("shd_bool", None)},
    "shd_shake_def": {
        "plays": ("shd_plays", None), "name": ("char", None), "about": ("char", None),
        "group": ("char", None), "duration": ("double", None), "fade_in": ("double", None),
        "fade_out": ("double", None), "only_one": ("shd_only_one", None),
        "most_at_once": ("uint32_t", None), "priority": ("int32_t", None),
        "same_every_time": ("shd_bool", None), "unscaled_time": ("shd_bool", None),
        "layers": ("shd_layer_def", "layer_count"), "fade_shape": ("shd_fade_shape", None)},
    "shd_shake_info": {
        "plays": ("shd_plays", None), "duration": ("double", None), "def": ("shd_shake_def", None)},
    "shd_layer_info": {
        "when": ("shd_when", None), "group": ("uint32_t", None), "speed": ("float", None),
        "length": ("double", None)},
    "shd_rig_def": {
        "transient_scale": ("float", None), "name": ("char", None), "about": ("char", None),
        "handheld": ("char", None), "also_running": ("char", "also_running_count")},
    "shd_volume_def": {
        "shape": ("shd_shape", None), "position": ("double", None), "rotation": ("float", None),
        "half_size": ("float", None), "radius": ("float", None), "blend": ("float", None),
        "strength": ("float", None), "shake": ("char", None), "on_enter": ("char", None),
        "on_exit": ("char", None), "scales": ("shd_group_scale", "scale_count"),
        "tags": ("uint32_t", None)},
    "shd_interest_def": {
        "strength": ("float", None), "position": ("double", None), "shake": ("char", None),
        "suppresses": ("char", "suppress_count"), "aims": ("shd_bool", None),
        "speed": ("float", None)},
    "shd_clip_def": {
        "strength": ("float", None), "shake": ("char", None), "start": ("double", None),
        "end": ("double", None), "keys": ("shd_key", "key_count")},
    "shd_timeline_def": {"clips": ("shd_clip_def", "clip_count"), "name": ("char", None)},
    "shd_play_def": {
        "strength": ("float", None), "delay": ("double", None), "duration": ("double", None),
        "plays": ("shd_plays", None), "direction": ("float", None), "seed": ("uint32_t", None),
        "has_seed": ("shd_bool", None)},
    "shd_place_def": {
        "tags": ("uint32_t", None), "position": ("double", None), "inner": ("float", None),
        "outer": ("float", None), "falloff": ("float", None), "speed": ("float", None),
        "directional": ("shd_bool", None)},
    "shd_pose": {
        "forward": ("float", None), "right": ("float", None), "up": ("float", None),
        "pitch": ("float", None), "yaw": ("float", None), "roll": ("float", None),
        "lens": ("float", None)},
    "shd_camera_readout": {
        "enabled": ("shd_bool", None), "watching": ("shd_camera", None),
        "locomotion": ("shd_locomotion", None), "stride": ("float", None),
        "stride_weight": ("float", None), "effort": ("float", None),
        "play_count": ("uint32_t", None), "clock": ("char", None), "profile": ("char", None),
        "time": ("shd_time", None), "time_scale": ("double", None)},
    "shd_group_readout": {
        "sum": ("shd_pose", None), "meter": ("float", None), "scale": ("float", None),
        "comfort": ("float", None), "duck": ("float", None)},
    "shd_play_readout": {
        "source": ("shd_source", None), "playback": ("shd_playback", None),
        "shake": ("shd_shake", None), "age": ("double", None), "strength": ("float", None),
        "stopping": ("shd_bool", None), "layer_count": ("uint32_t", None),
        "levels": ("float", None), "layers": ("shd_pose", None)},
    "shd_recorder_def": {
        "hash_every": ("uint32_t", None), "snapshot_every": ("double", None),
        "flush_every": ("double", None), "longest_rollback": ("double", None),
        "keep_last": ("double", None)},
    "shd_recorder_info": {
        "status": ("shd_status", None), "duration": ("shd_time", None),
        "step_count": ("uint64_t", None), "written": ("uint64_t", None)},
    "shd_player_def": {
        "check_hashes": ("shd_bool", None), "memory_limit": ("uint64_t", None),
        "world": ("shd_world_def", None)},
    "shd_player_info": {
        "cut_short": ("shd_bool", None), "duration": ("shd_time", None),
        "step_count": ("uint64_t", None), "step": ("uint64_t", None),
        "step_end": ("shd_time", None), "slot_count": ("uint32_t", None),
        "format_version": ("uint32_t", None), "motion_version": ("uint32_t", None),
        "bytes_left_out": ("uint64_t", None), "can_check_hashes": ("shd_bool", None)},
    "shd_camera_stay": {
        "camera": ("shd_camera", None), "start": ("shd_time", None), "end": ("shd_time", None),
        "name": ("char", None)},
    "shd_staged_signal": {"signal": ("char", None), "value": ("double", None)},
    "shd_staged_event": {
        "event": ("char", None), "at": ("double", None), "strength": ("float", None)},
    "shd_track_def": {
        "space": ("shd_track_space", None), "file": ("char", None), "camera": ("char", None),
        "animation": ("char", None), "columns": ("char", None), "fps": ("double", None),
        "start": ("double", None), "cut_ratio": ("double", None),
        "rotation_order": ("shd_rotation_order", None), "up": ("shd_up_axis", None)},
    "shd_scene_def": {
        "hold_peaks": ("shd_bool", None), "world": ("shd_world_def", None),
        "comfort": ("shd_comfort_def", None), "cameras": ("char", "camera_count"),
        "copies": ("uint32_t", None), "snapshot_bytes": ("uint64_t", None),
        "duration": ("double", None), "signals": ("shd_staged_signal", "signal_count"),
        "events": ("shd_staged_event", "event_count"), "strength": ("float", None),
        "seed": ("uint32_t", None), "track": ("shd_track_def", None),
        "burst_interval": ("double", None), "burst_count": ("uint32_t", None),
        "rumble": ("shd_bool", None), "shakes": ("char", None)},
    "shd_scene_info": {
        "origin": ("shd_origin", None), "space": ("shd_space", None),
        "camera_count": ("uint32_t", None), "duration": ("shd_time", None),
        "step_end": ("shd_time", None), "tick_rate": ("double", None),
        "fov_axis": ("shd_fov_axis", None), "aspect": ("float", None), "start": ("shd_time", None),
        "track_rate": ("double", None)},
    "shd_frames_def": {
        "hold_peaks": ("shd_bool", None), "fps": ("double", None), "speed": ("double", None),
        "shutter": ("double", None), "samples": ("uint32_t", None)},
}

CHOICES: dict[str, dict[str, int]] = {
    "shd_status": {
        "ok": 0, "invalid": 1, "stale": 2, "not_found": 3, "limit": 4, "out_of_memory": 5,
        "unsupported": 6, "damaged": 7, "mismatch": 8, "io": 9},
    "shd_aim_at": {"nothing": 0, "point": 1, "camera": 2},
    "shd_mark": {"line_start": 0, "pose_change_start": 1, "pose_change_end": 2},
    "shd_space": {"unreal": 0, "unity": 1, "gltf": 2, "blender": 3, "2d": 4},
    "shd_fov_axis": {"unstated": 0, "vertical": 1, "horizontal": 2},
    "shd_slider": {"shake": 0, "handheld": 1, "neither": 2},
    "shd_kind": {
        "noise": 0, "kick": 1, "settle": 2, "wave": 3, "curve": 4, "stride": 5, "response": 6,
        "jitter": 7},
    "shd_when": {"auto": 0, "continuous": 1, "once": 2, "event": 3, "repeat": 4},
    "shd_plays": {"auto": 0, "once": 1, "until_stopped": 2},
    "shd_only_one": {"no": 0, "carry_on": 1, "start_over": 2},
    "shd_wave": {"sine": 0, "triangle": 1, "square": 2, "saw": 3},
    "shd_pick": {"uniform": 0, "either": 1},
    "shd_blend": {"smooth": 0, "linear": 1, "step": 2},
    "shd_fade_shape": {"smooth": 0, "linear": 1},
    "shd_shape": {"box": 0, "sphere": 1},
    "shd_locomotion": {
        "none": 0, "standing": 1, "walking": 2, "sprinting": 3, "crouching": 4, "airborne": 5,
        "swimming": 6, "riding": 7},
    "shd_source": {"play": 0, "body": 1, "rig": 2, "volume": 3, "interest": 4, "timeline": 5},
    "shd_reason": {
        "showing": 0, "not_running": 1, "out_of_range": 2, "carried_on": 3, "waiting_for_event": 4,
        "drivers_at_zero": 5, "turned_down": 6, "held_down": 7, "disabled": 8, "not_yet": 9,
        "watching": 10},
    "shd_origin": {"scene": 0, "staged": 1, "recording": 2},
    "shd_seek": {"accurate": 0, "fast": 1},
    "shd_track_space": {
        "auto": 0, "unreal": 1, "unity": 2, "gltf": 3, "blender": 4, "2d": 5, "optical": 6,
        "euroc": 7},
    "shd_rotation_order": {"xyz": 0, "xzy": 1, "yxz": 2, "yzx": 3, "zxy": 4, "zyx": 5},
    "shd_up_axis": {"z": 0, "y": 1, "x": 2, "minus_z": 3, "minus_y": 4, "minus_x": 5},
}

# The result, then the parameters.
FUNCTIONS: dict[str, list[Any]] = {
    "shd_version": [c.c_char_p],
    "shd_motion_version": [c.c_uint32],
    "shd_status_text": [c.c_char_p, c.c_int32],
    "shd_time_from_seconds": [c.c_int64, c.c_double],
    "shd_time_to_seconds": [c.c_double, c.c_int64],
    "shd_name_id": [c.c_uint64, c.c_char_p],
    "shd_def_at": [c.c_int32, c.c_void_p, c.c_uint32, c.c_void_p, c.c_size_t],
    "shd_aim_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_aim": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p, c.c_size_t],
    "shd_set_head_heights": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p, c.c_size_t],
    "shd_set_heads": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p, c.c_size_t],
    "shd_mark_heads": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_uint32],
    "shd_get_aims": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p, c.c_size_t],
    "shd_world_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_clock_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_world_info_init": [None, c.c_void_p, c.c_size_t],
    "shd_world_create": [c.c_int32, c.c_void_p, c.c_void_p],
    "shd_world_destroy": [None, c.c_void_p],
    "shd_world_reserve": [c.c_int32, c.c_void_p, c.c_size_t, shd_shake, c.c_uint32],
    "shd_world_error": [c.c_char_p, c.c_void_p],
    "shd_world_warning": [c.c_char_p, c.c_void_p],
    "shd_world_get_info": [c.c_int32, c.c_void_p, c.c_void_p],
    "shd_step": [c.c_int32, c.c_void_p, c.c_double],
    "shd_step_time": [c.c_int32, c.c_void_p, c.c_int64],
    "shd_set_time_scale": [c.c_int32, c.c_void_p, c.c_double],
    "shd_clock_add": [c.c_int32, c.c_void_p, c.c_void_p],
    "shd_set_clock_scale": [c.c_int32, c.c_void_p, c.c_char_p, c.c_double],
    "shd_set_clock": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_char_p],
    "shd_shift_origin": [c.c_int32, c.c_void_p, c.c_void_p],
    "shd_backend_name": [c.c_char_p, c.c_uint32],
    "shd_camera_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_camera_add": [c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p],
    "shd_camera_add_many": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p, c.c_size_t],
    "shd_camera_remove": [c.c_int32, c.c_void_p, shd_camera],
    "shd_camera_remove_many": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t],
    "shd_camera_list": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p],
    "shd_set_enabled": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_uint32],
    "shd_set_tags": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_uint32],
    "shd_set_shots": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p, c.c_size_t],
    "shd_set_characters": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p, c.c_size_t],
    "shd_set_grounds": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p, c.c_size_t],
    "shd_set_values": [
        c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_char_p, c.c_void_p, c.c_size_t],
    "shd_set_focus": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p, c.c_size_t],
    "shd_add_trauma": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p, c.c_size_t],
    "shd_rotation_from_angles": [
        c.c_int32, c.c_uint32, c.c_float, c.c_float, c.c_float, c.c_void_p],
    "shd_thresholds_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_set_thresholds": [c.c_int32, c.c_void_p, c.c_void_p],
    "shd_get_thresholds": [c.c_int32, c.c_void_p, c.c_void_p],
    "shd_send_event": [
        c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_char_p, c.c_float, c.c_double],
    "shd_send_directed_event": [
        c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_char_p, c.c_float, c.c_double,
        c.c_void_p],
    "shd_set_event_shake": [
        c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_char_p, shd_shake, c.c_float],
    "shd_get_events": [
        c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p, c.c_size_t, c.c_void_p],
    "shd_duck_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_group_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_mixer_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_profile_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_comfort_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_move_limit_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_get_mixer": [c.c_void_p, c.c_void_p],
    "shd_set_mixer": [c.c_int32, c.c_void_p, c.c_void_p],
    "shd_get_group": [c.c_int32, c.c_void_p, c.c_char_p, c.c_void_p],
    "shd_set_group": [c.c_int32, c.c_void_p, c.c_void_p],
    "shd_profile_add": [c.c_int32, c.c_void_p, c.c_void_p],
    "shd_set_profile": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_char_p, c.c_double],
    "shd_push_scale": [
        c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_char_p, c.c_char_p, c.c_float],
    "shd_pop_scale": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_char_p, c.c_char_p],
    "shd_get_scale": [c.c_int32, c.c_void_p, shd_camera, c.c_char_p, c.c_char_p, c.c_void_p],
    "shd_set_comfort": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p],
    "shd_get_comfort": [c.c_int32, c.c_void_p, shd_camera, c.c_void_p],
    "shd_set_move_limits": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p, c.c_size_t],
    "shd_driver_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_layer_def_init": [None, c.c_void_p, c.c_size_t, c.c_uint32],
    "shd_shake_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_shake_info_init": [None, c.c_void_p, c.c_size_t],
    "shd_layer_info_init": [None, c.c_void_p, c.c_size_t],
    "shd_shake_add": [c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p],
    "shd_shake_add_many": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_size_t],
    "shd_shake_from_library": [c.c_int32, c.c_void_p, c.c_char_p, c.c_void_p],
    "shd_shake_find": [c.c_int32, c.c_void_p, c.c_char_p, c.c_void_p],
    "shd_shake_at": [c.c_int32, c.c_void_p, c.c_uint32, c.c_void_p],
    "shd_shake_get_info": [c.c_int32, c.c_void_p, shd_shake, c.c_void_p],
    "shd_shake_get_layer_info": [c.c_int32, c.c_void_p, shd_shake, c.c_uint32, c.c_void_p],
    "shd_library_shake_name": [c.c_char_p, c.c_uint32],
    "shd_signal_name": [c.c_char_p, c.c_uint32],
    "shd_rig_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_volume_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_interest_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_clip_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_timeline_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_set_body": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p, c.c_size_t],
    "shd_rig_add": [c.c_int32, c.c_void_p, c.c_void_p],
    "shd_rig_from_library": [c.c_int32, c.c_void_p, c.c_char_p],
    "shd_library_rig_name": [c.c_char_p, c.c_uint32],
    "shd_rig_find": [c.c_int32, c.c_void_p, c.c_char_p, c.c_void_p],
    "shd_set_rig": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_char_p, c.c_double],
    "shd_set_handheld": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, shd_shake, c.c_double],
    "shd_volume_add": [c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p],
    "shd_volume_set": [c.c_int32, c.c_void_p, shd_volume, c.c_void_p],
    "shd_volume_remove": [c.c_int32, c.c_void_p, shd_volume],
    "shd_set_interest": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p],
    "shd_timeline_add": [c.c_int32, c.c_void_p, c.c_void_p],
    "shd_set_timeline": [
        c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_char_p, c.c_double, c.c_uint32],
    "shd_watch": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, shd_camera, c.c_double],
    "shd_shake_file_open": [c.c_int32, c.c_char_p, c.c_void_p, c.c_void_p],
    "shd_shake_file_parse": [c.c_int32, c.c_char_p, c.c_size_t, c.c_char_p, c.c_void_p, c.c_void_p],
    "shd_shake_file_destroy": [None, c.c_void_p],
    "shd_shake_file_shake": [c.c_void_p, c.c_void_p, c.c_uint32],
    "shd_shakes_from_file": [c.c_int32, c.c_void_p, c.c_char_p, c.c_void_p],
    "shd_shake_to_json": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p, c.c_void_p],
    "shd_rig_to_json": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p, c.c_void_p],
    "shd_play_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_place_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_play": [c.c_int32, c.c_void_p, shd_camera, shd_shake, c.c_void_p, c.c_void_p],
    "shd_play_many": [
        c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, shd_shake, c.c_void_p, c.c_void_p],
    "shd_play_each": [
        c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p, c.c_size_t, c.c_void_p,
        c.c_size_t, c.c_void_p],
    "shd_play_at": [c.c_int32, c.c_void_p, shd_shake, c.c_void_p, c.c_void_p, c.c_void_p],
    "shd_set_strength": [c.c_int32, c.c_void_p, shd_playback, c.c_float],
    "shd_stop": [c.c_int32, c.c_void_p, shd_playback, c.c_double],
    "shd_set_shake_strength": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, shd_shake, c.c_float],
    "shd_stop_shake": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, shd_shake, c.c_double],
    "shd_is_playing": [c.c_uint32, c.c_void_p, shd_playback],
    "shd_is_shaking": [c.c_uint32, c.c_void_p, shd_camera],
    "shd_sample_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_compose_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_camera_pose": [c.c_int32, c.c_void_p, shd_camera, c.c_void_p],
    "shd_camera_pose_many": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p, c.c_size_t],
    "shd_apply": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p, c.c_size_t],
    "shd_compose": [c.c_int32, c.c_uint32, c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p],
    "shd_sample": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p],
    "shd_set_rumble_strength": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_float],
    "shd_get_rumble": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p, c.c_size_t],
    "shd_camera_readout_init": [None, c.c_void_p, c.c_size_t],
    "shd_group_readout_init": [None, c.c_void_p, c.c_size_t],
    "shd_play_readout_init": [None, c.c_void_p, c.c_size_t],
    "shd_read_camera": [c.c_int32, c.c_void_p, shd_camera, c.c_void_p],
    "shd_read_group": [c.c_int32, c.c_void_p, shd_camera, c.c_uint32, c.c_void_p],
    "shd_read_play": [c.c_int32, c.c_void_p, shd_camera, c.c_uint32, c.c_void_p],
    "shd_read_signal": [c.c_int32, c.c_void_p, shd_camera, c.c_char_p, c.c_void_p],
    "shd_explain": [c.c_int32, c.c_void_p, shd_camera, shd_shake, c.c_void_p, c.c_void_p],
    "shd_recorder_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_recorder_info_init": [None, c.c_void_p, c.c_size_t],
    "shd_player_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_player_info_init": [None, c.c_void_p, c.c_size_t],
    "shd_recorder_create": [c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p],
    "shd_recorder_of": [c.c_void_p, c.c_void_p],
    "shd_recorder_add_note": [c.c_int32, c.c_void_p, c.c_char_p, c.c_void_p, c.c_size_t],
    "shd_recorder_name_camera": [c.c_int32, c.c_void_p, shd_camera, c.c_char_p],
    "shd_recorder_flush": [c.c_int32, c.c_void_p],
    "shd_recorder_save_last": [c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p],
    "shd_recorder_finish": [c.c_int32, c.c_void_p],
    "shd_recorder_destroy": [None, c.c_void_p],
    "shd_recorder_get_info": [c.c_int32, c.c_void_p, c.c_void_p],
    "shd_recorder_error": [c.c_char_p, c.c_void_p],
    "shd_player_create": [c.c_int32, c.c_void_p, c.c_void_p],
    "shd_player_destroy": [None, c.c_void_p],
    "shd_player_open": [c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p, c.c_uint64],
    "shd_player_open_last": [c.c_int32, c.c_void_p, c.c_void_p],
    "shd_player_seek": [c.c_int32, c.c_void_p, c.c_int64, c.c_void_p],
    "shd_player_verify": [c.c_int32, c.c_void_p],
    "shd_player_world": [c.c_void_p, c.c_void_p],
    "shd_player_set_cameras": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t],
    "shd_player_set_comfort": [c.c_int32, c.c_void_p, c.c_void_p],
    "shd_player_set_rumble": [c.c_int32, c.c_void_p, c.c_uint32],
    "shd_player_set_shakes": [c.c_int32, c.c_void_p, c.c_void_p, c.c_uint32],
    "shd_player_find_note": [c.c_int32, c.c_void_p, c.c_char_p, c.c_void_p, c.c_void_p],
    "shd_player_note_at": [c.c_int32, c.c_void_p, c.c_uint32, c.c_void_p],
    "shd_player_list_cameras": [c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p],
    "shd_player_get_info": [c.c_int32, c.c_void_p, c.c_void_p],
    "shd_player_error": [c.c_char_p, c.c_void_p],
    "shd_player_warning": [c.c_char_p, c.c_void_p],
    "shd_scene_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_track_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_scene_info_init": [None, c.c_void_p, c.c_size_t],
    "shd_frames_def_init": [None, c.c_void_p, c.c_size_t],
    "shd_scene_open": [c.c_int32, c.c_char_p, c.c_void_p, c.c_void_p, c.c_void_p],
    "shd_scene_parse": [
        c.c_int32, c.c_char_p, c.c_size_t, c.c_char_p, c.c_void_p, c.c_void_p, c.c_void_p],
    "shd_scene_destroy": [None, c.c_void_p],
    "shd_scene_error": [c.c_char_p, c.c_void_p],
    "shd_scene_warning": [c.c_char_p, c.c_void_p, c.c_uint32],
    "shd_scene_file": [c.c_char_p, c.c_void_p, c.c_uint32],
    "shd_scene_staged_shake": [shd_shake, c.c_void_p, c.c_uint32],
    "shd_scene_get_info": [c.c_int32, c.c_void_p, c.c_void_p],
    "shd_scene_world": [c.c_void_p, c.c_void_p],
    "shd_scene_cameras": [c.c_void_p, c.c_void_p],
    "shd_scene_camera_name": [c.c_char_p, c.c_void_p, c.c_uint32],
    "shd_scene_note": [c.c_int32, c.c_void_p, c.c_uint32, c.c_void_p, c.c_void_p, c.c_void_p],
    "shd_scene_seek": [c.c_int32, c.c_void_p, c.c_int64, c.c_uint32, c.c_void_p],
    "shd_scene_sample": [c.c_int32, c.c_void_p, c.c_uint32, c.c_void_p],
    "shd_scene_get_rumble": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t],
    "shd_scene_count_frames": [c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p],
    "shd_scene_time_frame": [c.c_int32, c.c_void_p, c.c_void_p, c.c_uint64, c.c_uint32, c.c_void_p],
    "shd_scene_find_frames": [
        c.c_int32, c.c_void_p, c.c_void_p, c.c_int64, c.c_int64, c.c_void_p, c.c_void_p],
    "shd_scene_tick": [c.c_int32, c.c_void_p],
    "shd_scene_verify": [c.c_int32, c.c_void_p],
    "shd_scene_record": [c.c_int32, c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p],
    "shd_snapshot_save": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p],
    "shd_snapshot_restore": [c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.c_uint32],
    "shd_state_hash": [c.c_int32, c.c_void_p, c.c_void_p],
}
