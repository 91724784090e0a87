// Written by tools/bindings/generate.py from include/shudder, which is the reference.
using System;
using System.Runtime.InteropServices;

namespace Shudder
{
    public static unsafe partial class Native
    {
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* shd_version();
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint shd_motion_version();
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* shd_status_text(Status status);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern long shd_time_from_seconds(double seconds);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern double shd_time_to_seconds(long time);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern ulong shd_name_id(byte* name);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_def_at(void* defs, uint index, void* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_aim_def_init(AimDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_aim(
            IntPtr world, CameraHandle* cameras, UIntPtr count, AimDef* defs, UIntPtr stride);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_head_heights(
            IntPtr world, CameraHandle* cameras, UIntPtr count, float* heights, UIntPtr stride);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_heads(
            IntPtr world, CameraHandle* cameras, UIntPtr count, Angles* heads, UIntPtr stride);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_mark_heads(
            IntPtr world, CameraHandle* cameras, UIntPtr count, Mark mark);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_get_aims(
            IntPtr world, CameraHandle* cameras, UIntPtr count, Angles* aims, UIntPtr stride);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_world_def_init(WorldDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_clock_def_init(ClockDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_world_info_init(WorldInfo* info, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_world_create(WorldDef* def, IntPtr* world);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_world_destroy(IntPtr world);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_world_reserve(
            IntPtr world, UIntPtr cameras, Shake shake, uint copies);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* shd_world_error(IntPtr world);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* shd_world_warning(IntPtr world);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_world_get_info(IntPtr world, WorldInfo* info);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_step(IntPtr world, double seconds);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_step_time(IntPtr world, long time);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_time_scale(IntPtr world, double scale);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_clock_add(IntPtr world, ClockDef* def);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_clock_scale(IntPtr world, byte* clock, double scale);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_clock(
            IntPtr world, CameraHandle* cameras, UIntPtr count, byte* clock);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_shift_origin(IntPtr world, double* origin);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* shd_backend_name(uint index);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_camera_def_init(CameraDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_camera_add(
            IntPtr world, CameraDef* def, CameraHandle* camera);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_camera_add_many(
            IntPtr world, CameraHandle* cameras, UIntPtr count, CameraDef* defs, UIntPtr stride);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_camera_remove(IntPtr world, CameraHandle camera);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_camera_remove_many(
            IntPtr world, CameraHandle* cameras, UIntPtr count);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_camera_list(
            IntPtr world, CameraHandle* cameras, UIntPtr capacity, UIntPtr* count);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_enabled(
            IntPtr world, CameraHandle* cameras, UIntPtr count, uint enabled);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_tags(
            IntPtr world, CameraHandle* cameras, UIntPtr count, uint tags);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_shots(
            IntPtr world, CameraHandle* cameras, UIntPtr count, Shot* shots, UIntPtr stride);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_characters(
            IntPtr world, CameraHandle* cameras, UIntPtr count, Character* characters,
            UIntPtr stride);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_grounds(
            IntPtr world, CameraHandle* cameras, UIntPtr count, Ground* grounds, UIntPtr stride);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_values(
            IntPtr world, CameraHandle* cameras, UIntPtr count, byte* name, float* values,
            UIntPtr stride);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_focus(
            IntPtr world, CameraHandle* cameras, UIntPtr count, float* focus, UIntPtr stride);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_add_trauma(
            IntPtr world, CameraHandle* cameras, UIntPtr count, float* trauma, UIntPtr stride);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_rotation_from_angles(
            WorldSpace space, float pitch, float yaw, float roll, float* rotation);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_thresholds_def_init(ThresholdsDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_thresholds(IntPtr world, ThresholdsDef* def);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_get_thresholds(IntPtr world, ThresholdsDef* def);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_send_event(
            IntPtr world, CameraHandle* cameras, UIntPtr count, byte* @event, float strength,
            double delay);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_send_directed_event(
            IntPtr world, CameraHandle* cameras, UIntPtr count, byte* @event, float strength,
            double delay, float* direction);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_event_shake(
            IntPtr world, CameraHandle* cameras, UIntPtr count, byte* @event, Shake shake,
            float strength);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_get_events(
            IntPtr world, CameraHandle* cameras, UIntPtr count, FiredEvent* events,
            UIntPtr capacity, UIntPtr* fired);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_duck_def_init(DuckDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_group_def_init(GroupDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_mixer_def_init(MixerDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_profile_def_init(ProfileDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_comfort_def_init(ComfortDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_move_limit_def_init(MoveLimitDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern MixerDef* shd_get_mixer(IntPtr world);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_mixer(IntPtr world, MixerDef* def);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_get_group(IntPtr world, byte* name, GroupDef* def);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_group(IntPtr world, GroupDef* def);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_profile_add(IntPtr world, ProfileDef* def);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_profile(
            IntPtr world, CameraHandle* cameras, UIntPtr count, byte* profile, double blend);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_push_scale(
            IntPtr world, CameraHandle* cameras, UIntPtr count, byte* group, byte* source,
            float scale);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_pop_scale(
            IntPtr world, CameraHandle* cameras, UIntPtr count, byte* group, byte* source);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_get_scale(
            IntPtr world, CameraHandle camera, byte* group, byte* source, float* scale);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_comfort(
            IntPtr world, CameraHandle* cameras, UIntPtr count, ComfortDef* def);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_get_comfort(
            IntPtr world, CameraHandle camera, ComfortDef* def);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_move_limits(
            IntPtr world, CameraHandle* cameras, UIntPtr count, MoveLimitDef* defs, UIntPtr stride);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_driver_def_init(DriverDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_layer_def_init(LayerDef* def, UIntPtr size, Kind kind);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_shake_def_init(ShakeDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_shake_info_init(ShakeInfo* info, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_layer_info_init(LayerInfo* info, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_shake_add(IntPtr world, ShakeDef* def, Shake* shake);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_shake_add_many(
            IntPtr world, ShakeDef* defs, UIntPtr count, UIntPtr stride);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_shake_from_library(IntPtr world, byte* name, Shake* shake);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_shake_find(IntPtr world, byte* name, Shake* shake);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_shake_at(IntPtr world, uint index, Shake* shake);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_shake_get_info(IntPtr world, Shake shake, ShakeInfo* info);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_shake_get_layer_info(
            IntPtr world, Shake shake, uint layer, LayerInfo* info);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* shd_library_shake_name(uint index);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* shd_signal_name(uint index);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_rig_def_init(RigDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_volume_def_init(VolumeDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_interest_def_init(InterestDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_clip_def_init(ClipDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_timeline_def_init(TimelineDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_body(
            IntPtr world, CameraHandle* cameras, UIntPtr count, Shake* shakes, UIntPtr shakeCount);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_rig_add(IntPtr world, RigDef* def);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_rig_from_library(IntPtr world, byte* name);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* shd_library_rig_name(uint index);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_rig_find(IntPtr world, byte* name, RigDef** def);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_rig(
            IntPtr world, CameraHandle* cameras, UIntPtr count, byte* rig, double blend);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_handheld(
            IntPtr world, CameraHandle* cameras, UIntPtr count, Shake shake, double blend);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_volume_add(IntPtr world, VolumeDef* def, Volume* volume);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_volume_set(IntPtr world, Volume volume, VolumeDef* def);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_volume_remove(IntPtr world, Volume volume);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_interest(
            IntPtr world, CameraHandle* cameras, UIntPtr count, InterestDef* def);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_timeline_add(IntPtr world, TimelineDef* def);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_timeline(
            IntPtr world, CameraHandle* cameras, UIntPtr count, byte* timeline, double head,
            uint playing);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_watch(
            IntPtr world, CameraHandle* cameras, UIntPtr count, CameraHandle target, double blend);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_shake_file_open(byte* path, IntPtr* file, Message* error);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_shake_file_parse(
            byte* text, UIntPtr size, byte* path, IntPtr* file, Message* error);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_shake_file_destroy(IntPtr file);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern ShakeDef* shd_shake_file_shake(IntPtr file, uint index);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_shakes_from_file(IntPtr world, byte* path, Message* error);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_shake_to_json(
            ShakeDef* def, byte* buffer, UIntPtr capacity, UIntPtr* size, Message* error);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_rig_to_json(
            RigDef* def, byte* buffer, UIntPtr capacity, UIntPtr* size, Message* error);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_play_def_init(PlayDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_place_def_init(PlaceDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_play(
            IntPtr world, CameraHandle camera, Shake shake, PlayDef* def, Playback* playback);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_play_many(
            IntPtr world, CameraHandle* cameras, UIntPtr count, Shake shake, PlayDef* def,
            Playback* playbacks);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_play_each(
            IntPtr world, CameraHandle* cameras, UIntPtr count, Shake* shakes, UIntPtr shakeStride,
            PlayDef* defs, UIntPtr defStride, Playback* playbacks);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_play_at(
            IntPtr world, Shake shake, PlaceDef* place, PlayDef* def, UIntPtr* reached);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_strength(
            IntPtr world, Playback playback, float strength);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_stop(IntPtr world, Playback playback, double fade);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_shake_strength(
            IntPtr world, CameraHandle* cameras, UIntPtr count, Shake shake, float strength);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_stop_shake(
            IntPtr world, CameraHandle* cameras, UIntPtr count, Shake shake, double fade);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint shd_is_playing(IntPtr world, Playback playback);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint shd_is_shaking(IntPtr world, CameraHandle camera);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_sample_def_init(SampleDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_compose_def_init(ComposeDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_camera_pose(
            IntPtr world, CameraHandle camera, ShakePose* pose);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_camera_pose_many(
            IntPtr world, CameraHandle* cameras, UIntPtr count, ShakePose* poses, UIntPtr stride);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_apply(
            IntPtr world, CameraHandle* cameras, UIntPtr count, View* views, UIntPtr stride);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_compose(
            WorldSpace space, Shot* shot, ShakePose* pose, ComposeDef* def, View* view);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_sample(
            IntPtr world, CameraHandle* cameras, UIntPtr count, SampleDef* def);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_set_rumble_strength(
            IntPtr world, CameraHandle* cameras, UIntPtr count, float strength);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_get_rumble(
            IntPtr world, CameraHandle* cameras, UIntPtr count, Rumble* levels, UIntPtr stride);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_camera_readout_init(CameraReadout* readout, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_group_readout_init(GroupReadout* readout, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_play_readout_init(PlayReadout* readout, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_read_camera(
            IntPtr world, CameraHandle camera, CameraReadout* readout);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_read_group(
            IntPtr world, CameraHandle camera, uint group, GroupReadout* readout);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_read_play(
            IntPtr world, CameraHandle camera, uint index, PlayReadout* readout);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_read_signal(
            IntPtr world, CameraHandle camera, byte* signal, float* value);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_explain(
            IntPtr world, CameraHandle camera, Shake shake, Reason* reason, byte** text);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_recorder_def_init(RecorderDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_recorder_info_init(RecorderInfo* info, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_player_def_init(PlayerDef* def, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_player_info_init(PlayerInfo* info, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_recorder_create(
            IntPtr world, RecorderDef* def, IntPtr write, void* user, IntPtr* recorder);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern IntPtr shd_recorder_of(IntPtr world);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_recorder_add_note(
            IntPtr recorder, byte* key, void* bytes, UIntPtr size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_recorder_name_camera(
            IntPtr recorder, CameraHandle camera, byte* name);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_recorder_flush(IntPtr recorder);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_recorder_save_last(
            IntPtr recorder, IntPtr write, void* user);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_recorder_finish(IntPtr recorder);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_recorder_destroy(IntPtr recorder);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_recorder_get_info(IntPtr recorder, RecorderInfo* info);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* shd_recorder_error(IntPtr recorder);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_player_create(PlayerDef* def, IntPtr* player);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_player_destroy(IntPtr player);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_player_open(
            IntPtr player, IntPtr read, void* user, ulong size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_player_open_last(IntPtr player, IntPtr recorder);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_player_seek(IntPtr player, long time, long* sampleTime);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_player_verify(IntPtr player);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern IntPtr shd_player_world(IntPtr player);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_player_set_cameras(
            IntPtr player, CameraHandle* cameras, UIntPtr count);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_player_set_comfort(IntPtr player, ComfortDef* def);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_player_set_rumble(IntPtr player, uint on);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_player_set_shakes(
            IntPtr player, ShakeDef* defs, uint count);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_player_find_note(
            IntPtr player, byte* key, void** bytes, UIntPtr* size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_player_note_at(IntPtr player, uint index, byte** key);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_player_list_cameras(
            IntPtr player, CameraStay** stays, UIntPtr* count);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_player_get_info(IntPtr player, PlayerInfo* info);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* shd_player_error(IntPtr player);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* shd_player_warning(IntPtr player);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_scene_def_init(SceneDef* def, UIntPtr size);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_track_def_init(TrackDef* def, UIntPtr size);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_scene_info_init(SceneInfo* info, UIntPtr size);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_frames_def_init(FramesDef* def, UIntPtr size);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_scene_open(
            byte* input, SceneDef* def, IntPtr* scene, Message* error);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_scene_parse(
            byte* text, UIntPtr size, byte* path, SceneDef* def, IntPtr* scene, Message* error);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern void shd_scene_destroy(IntPtr scene);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* shd_scene_error(IntPtr scene);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* shd_scene_warning(IntPtr scene, uint index);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* shd_scene_file(IntPtr scene, uint index);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern Shake shd_scene_staged_shake(IntPtr scene, uint index);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_scene_get_info(IntPtr scene, SceneInfo* info);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern IntPtr shd_scene_world(IntPtr scene);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern CameraHandle* shd_scene_cameras(IntPtr scene);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* shd_scene_camera_name(IntPtr scene, uint index);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_scene_note(
            IntPtr scene, uint index, byte** key, void** bytes, UIntPtr* size);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_scene_seek(
            IntPtr scene, long time, Seek how, long* sampleTime);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_scene_sample(IntPtr scene, Seek how, SampleDef* def);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_scene_get_rumble(
            IntPtr scene, Rumble* levels, UIntPtr stride);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_scene_count_frames(
            IntPtr scene, FramesDef* frames, ulong* count);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_scene_time_frame(
            IntPtr scene, FramesDef* frames, ulong frame, uint sample, SampleDef* def);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_scene_find_frames(
            IntPtr scene, FramesDef* frames, long start, long end, ulong* first, ulong* count);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_scene_tick(IntPtr scene);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_scene_verify(IntPtr scene);
        [DllImport(Files, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_scene_record(
            IntPtr scene, RecorderDef* def, IntPtr write, void* user, IntPtr* recorder);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_snapshot_save(
            IntPtr world, void* buffer, UIntPtr capacity, UIntPtr* size);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_snapshot_restore(
            IntPtr world, void* buffer, UIntPtr size, uint flags);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status shd_state_hash(IntPtr world, ulong* hash);
    }
}
