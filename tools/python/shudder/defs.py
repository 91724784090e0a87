# Written by tools/bindings/generate.py from include/shudder, which is the reference.
"""Constants, choices and structs. A field left at None has its default from C."""
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

VERSION_MAJOR = 1
VERSION_MINOR = 1
VERSION_PATCH = 0
MOTION_VERSION = 2
MAX_CAMERAS = 4194304
MAX_SHAKES = 4096
MAX_GROUPS = 16
MAX_DUCKS = 64
MAX_CLOCKS = 16
MAX_PROFILES = 64
MAX_VALUES = 64
MAX_VOLUMES = 1024
MAX_LAYERS = 32
MAX_DRIVERS = 8
MAX_KEYS = 65536
MAX_PLAYS = 64
MAX_SCALES = 256
MAX_EVENT_SHAKES = 64
MAX_FIRINGS = 8
MAX_NAME = 127
MAX_AMOUNT = 1000000
MAX_STRENGTH = 1000
AUTO = -1
SECOND = 705600000
MAX_FILE_BYTES = 67108864
RECORDING_VERSION = 2
MAX_CAMERA_NAME = 255
SNAPSHOT_VERSION = 2
SHOT_CUT = 1
SHOT_HAS_SUBJECT = 2
CHARACTER_GROUNDED = 1
CHARACTER_CROUCHING = 2
CHARACTER_SPRINTING = 4
CHARACTER_AIMING = 8
CHARACTER_SWIMMING = 16
CHARACTER_HAS_POSITION = 32
CHARACTER_HAS_HEADING = 64
CHARACTER_SENDS_FOOTSTEPS = 128
CHARACTER_ABSENT = 256
CHARACTER_RIDING = 512
RESTORE_KEEP_VIEWER = 1
RESTORE_COMFORT = 2
RESTORE_EASE = 4

Status = Literal[
    "ok", "invalid", "stale", "not_found", "limit", "out_of_memory", "unsupported", "damaged",
    "mismatch", "io"]
AimAt = Literal["nothing", "point", "camera"]
Mark = Literal["line_start", "pose_change_start", "pose_change_end"]
Space = Literal["unreal", "unity", "gltf", "blender", "2d"]
FovAxis = Literal["unstated", "vertical", "horizontal"]
Slider = Literal["shake", "handheld", "neither"]
Kind = Literal["noise", "kick", "settle", "wave", "curve", "stride", "response", "jitter"]
When = Literal["auto", "continuous", "once", "event", "repeat"]
Plays = Literal["auto", "once", "until_stopped"]
OnlyOne = Literal["no", "carry_on", "start_over"]
Wave = Literal["sine", "triangle", "square", "saw"]
Pick = Literal["uniform", "either"]
Blend = Literal["smooth", "linear", "step"]
FadeShape = Literal["smooth", "linear"]
Shape = Literal["box", "sphere"]
Locomotion = Literal[
    "none", "standing", "walking", "sprinting", "crouching", "airborne", "swimming", "riding"]
Source = Literal["play", "body", "rig", "volume", "interest", "timeline"]
Reason = Literal[
    "showing", "not_running", "out_of_range", "carried_on", "waiting_for_event", "drivers_at_zero",
    "turned_down", "held_down", "disabled", "not_yet", "watching"]
Origin = Literal["scene", "staged", "recording"]
Seek = Literal["accurate", "fast"]
TrackSpace = Literal["auto", "unreal", "unity", "gltf", "blender", "2d", "optical", "euroc"]
RotationOrder = Literal["xyz", "xzy", "yxz", "yzx", "zxy", "zyx"]
UpAxis = Literal["z", "y", "x", "minus_z", "minus_y", "minus_x"]


@dataclass(frozen=True)
class Camera:
    slot: int
    generation: int


@dataclass(frozen=True)
class Shake:
    id: int


@dataclass(frozen=True)
class Playback:
    camera: Camera
    shake: int
    serial: int


@dataclass(frozen=True)
class Volume:
    slot: int
    generation: int


@dataclass(kw_only=True)
class AimDef:
    at: AimAt | None = None
    point: Sequence[float] | None = None
    camera: Camera | None = None
    offset: Sequence[float] | None = None
    speed: float | None = None
    pitch_limit: float | None = None
    yaw_limit: float | None = None
    delay: float | None = None
    duration: float | None = None
    realign_at_start: bool | None = None
    realign_continuously: bool | None = None


@dataclass(kw_only=True)
class WorldDef:
    space: Space | None = None
    seed: int | None = None
    hold_peaks: bool | None = None
    backend: str | None = None
    fov_axis: FovAxis | None = None
    aspect: float | None = None


@dataclass(frozen=True)
class WorldInfo:
    space: Space
    seed: int
    time: int
    last_step: int
    world_time: int
    time_scale: float
    bytes: int
    backend: str
    camera_count: int
    shake_count: int
    play_count: int
    plays_refused: int
    fov_axis: FovAxis
    aspect: float


@dataclass(kw_only=True)
class ClockDef:
    real_time_shots: bool | None = None
    name: str | None = None
    time_scale: float | None = None


@dataclass(kw_only=True)
class CameraDef:
    tags: int | None = None
    seed: int | None = None
    has_seed: bool | None = None


@dataclass(kw_only=True)
class ThresholdsDef:
    walk_speed: float | None = None
    step_length: float | None = None
    step_time: float | None = None
    land_speed: float | None = None
    land_full_at: float | None = None
    jump_speed: float | None = None
    jolt_acceleration: float | None = None
    jolt_speed: float | None = None
    jolt_full_at: float | None = None
    whip_pan_rate: float | None = None
    whip_pan_full_at: float | None = None


@dataclass(kw_only=True)
class DuckDef:
    by: float | None = None
    quietens: str | None = None
    full_at_move: float | None = None
    full_at_tilt: float | None = None
    arrives_at: float | None = None
    lets_go_at: float | None = None


@dataclass(kw_only=True)
class GroupDef:
    slider: Slider | None = None
    name: str | None = None
    volume: float | None = None
    keep_framed: float | None = None
    knee: Sequence[float] | None = None
    limit: Sequence[float] | None = None
    held_down_by: float | None = None
    held_down_at: float | None = None
    let_back_up_at: float | None = None
    ducks: Sequence[DuckDef] | None = None
    zoom_compensation: float | None = None


@dataclass(kw_only=True)
class Ceiling:
    knee: Sequence[float] | None = None
    limit: Sequence[float] | None = None


@dataclass(kw_only=True)
class MixerDef:
    groups: Sequence[GroupDef] | None = None
    ceiling: Ceiling | None = None


@dataclass(kw_only=True)
class ProfileDef:
    name: str | None = None
    groups: Sequence[GroupDef] | None = None
    ceiling: Ceiling | None = None
    thresholds: ThresholdsDef | None = None


@dataclass(frozen=True)
class GroupScale:
    group: str
    scale: float


@dataclass(kw_only=True)
class ComfortDef:
    handheld: float | None = None
    shake: float | None = None
    level_horizon: bool | None = None
    at_once: bool | None = None
    groups: Sequence[GroupScale] | None = None
    move: float | None = None
    tilt: float | None = None
    lens: float | None = None


@dataclass(kw_only=True)
class MoveLimitDef:
    radius: float | None = None
    forward: float | None = None
    back: float | None = None
    right: float | None = None
    left: float | None = None
    up: float | None = None
    down: float | None = None


@dataclass(frozen=True)
class Key:
    time: float
    value: float
    blend: Blend = "smooth"


@dataclass(kw_only=True)
class Channel:
    amount: Sequence[float] | None = None
    speed: float | None = None
    on: bool | None = None
    phase: Sequence[float] | None = None
    keys: Sequence[Sequence[Key]] | None = None


@dataclass(kw_only=True)
class Variation:
    strength: float | None = None
    speed: float | None = None
    delay: float | None = None
    overshoot: float | None = None
    direction: float | None = None


@dataclass(kw_only=True)
class DriverDef:
    power: int | None = None
    signal: str | None = None
    starts_at: float | None = None
    full_at: float | None = None
    strength_at_start: float | None = None
    strength_at_full: float | None = None
    rises_over: float | None = None
    falls_over: float | None = None
    reacts_after: float | None = None


@dataclass(kw_only=True)
class LayerDef:
    kind: Kind | None = None
    name: str | None = None
    group: str | None = None
    delay: float | None = None
    move: Channel | None = None
    tilt: Channel | None = None
    lens: Channel | None = None
    event: str | None = None
    every: float | None = None
    every_cm: float | None = None
    when: When | None = None
    duration: float | None = None
    fade_in: float | None = None
    fade_out: float | None = None
    settles_in: float | None = None
    rises_in: float | None = None
    overshoot: float | None = None
    roughness: float | None = None
    shape: Wave | None = None
    random_phase: bool | None = None
    loop: bool | None = None
    lags: bool | None = None
    follows: str | None = None
    full_at: float | None = None
    pick: Pick | None = None
    decay: float | None = None
    walk: bool | None = None
    returns_at: float | None = None
    variation: Variation | None = None
    drivers: Sequence[DriverDef] | None = None
    fade_shape: FadeShape | None = None
    random_axis_phase: bool | None = None
    directional: bool | None = None


@dataclass(kw_only=True)
class ShakeDef:
    plays: Plays | None = None
    name: str | None = None
    about: str | None = None
    group: str | None = None
    duration: float | None = None
    fade_in: float | None = None
    fade_out: float | None = None
    only_one: OnlyOne | None = None
    most_at_once: int | None = None
    priority: int | None = None
    same_every_time: bool | None = None
    unscaled_time: bool | None = None
    layers: Sequence[LayerDef] | None = None
    fade_shape: FadeShape | None = None


@dataclass(frozen=True)
class ShakeInfo:
    plays: Plays
    duration: float
    definition: ShakeDef


@dataclass(frozen=True)
class LayerInfo:
    when: When
    group: int
    speed: Sequence[float]
    length: float


@dataclass(kw_only=True)
class RigDef:
    transient_scale: float | None = None
    name: str | None = None
    about: str | None = None
    handheld: str | None = None
    also_running: Sequence[str] | None = None


@dataclass(kw_only=True)
class VolumeDef:
    shape: Shape | None = None
    position: Sequence[float] | None = None
    rotation: Sequence[float] | None = None
    half_size: Sequence[float] | None = None
    radius: float | None = None
    blend: float | None = None
    strength: float | None = None
    shake: str | None = None
    on_enter: str | None = None
    on_exit: str | None = None
    scales: Sequence[GroupScale] | None = None
    tags: int | None = None


@dataclass(kw_only=True)
class InterestDef:
    strength: float | None = None
    position: Sequence[float] | None = None
    shake: str | None = None
    suppresses: Sequence[str] | None = None
    aims: bool | None = None
    speed: float | None = None


@dataclass(kw_only=True)
class ClipDef:
    strength: float | None = None
    shake: str | None = None
    start: float | None = None
    end: float | None = None
    keys: Sequence[Key] | None = None


@dataclass(kw_only=True)
class TimelineDef:
    clips: Sequence[ClipDef] | None = None
    name: str | None = None


@dataclass(kw_only=True)
class PlayDef:
    strength: float | None = None
    delay: float | None = None
    duration: float | None = None
    plays: Plays | None = None
    direction: Sequence[float] | None = None
    seed: int | None = None
    has_seed: bool | None = None


@dataclass(kw_only=True)
class PlaceDef:
    tags: int | None = None
    position: Sequence[float] | None = None
    inner: float | None = None
    outer: float | None = None
    falloff: float | None = None
    speed: float | None = None
    directional: bool | None = None


@dataclass(frozen=True)
class Pose:
    forward: float
    right: float
    up: float
    pitch: float
    yaw: float
    roll: float
    lens: float


@dataclass(frozen=True)
class CameraReadout:
    enabled: bool
    watching: Camera
    locomotion: Locomotion
    stride: float
    stride_weight: float
    effort: float
    play_count: int
    clock: str
    profile: str
    time: int
    time_scale: float


@dataclass(frozen=True)
class GroupReadout:
    sum: Pose
    meter: Sequence[float]
    scale: float
    comfort: float
    duck: float


@dataclass(frozen=True)
class PlayReadout:
    source: Source
    playback: Playback
    shake: Shake
    age: float
    strength: float
    stopping: bool
    layer_count: int
    levels: Sequence[float]
    layers: Sequence[Pose]


@dataclass(kw_only=True)
class RecorderDef:
    hash_every: int | None = None
    snapshot_every: float | None = None
    flush_every: float | None = None
    longest_rollback: float | None = None
    keep_last: float | None = None


@dataclass(frozen=True)
class RecorderInfo:
    status: Status
    duration: int
    step_count: int
    written: int


@dataclass(kw_only=True)
class PlayerDef:
    check_hashes: bool | None = None
    memory_limit: int | None = None
    world: WorldDef | None = None


@dataclass(frozen=True)
class PlayerInfo:
    cut_short: bool
    duration: int
    step_count: int
    step: int
    step_end: int
    slot_count: int
    format_version: int
    motion_version: int
    bytes_left_out: int
    can_check_hashes: bool


@dataclass(frozen=True)
class CameraStay:
    camera: Camera
    start: int
    end: int
    name: str


@dataclass(frozen=True)
class StagedSignal:
    signal: str
    value: float


@dataclass(frozen=True)
class StagedEvent:
    event: str
    at: float
    strength: float


@dataclass(kw_only=True)
class TrackDef:
    space: TrackSpace | None = None
    file: str | None = None
    camera: str | None = None
    animation: str | None = None
    columns: str | None = None
    fps: float | None = None
    start: float | None = None
    cut_ratio: float | None = None
    rotation_order: RotationOrder | None = None
    up: UpAxis | None = None


@dataclass(kw_only=True)
class SceneDef:
    hold_peaks: bool | None = None
    world: WorldDef | None = None
    comfort: ComfortDef | None = None
    cameras: Sequence[str] | None = None
    copies: int | None = None
    snapshot_bytes: int | None = None
    duration: float | None = None
    signals: Sequence[StagedSignal] | None = None
    events: Sequence[StagedEvent] | None = None
    strength: float | None = None
    seed: int | None = None
    track: TrackDef | None = None
    burst_interval: float | None = None
    burst_count: int | None = None
    rumble: bool | None = None
    shakes: str | None = None


@dataclass(frozen=True)
class SceneInfo:
    origin: Origin
    space: Space
    camera_count: int
    duration: int
    step_end: int
    tick_rate: float
    fov_axis: FovAxis
    aspect: float
    start: int
    track_rate: float


@dataclass(kw_only=True)
class FramesDef:
    hold_peaks: bool | None = None
    fps: float | None = None
    speed: float | None = None
    shutter: float | None = None
    samples: int | None = None
