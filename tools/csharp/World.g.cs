// Written by tools/bindings/generate.py from include/shudder, which is the reference.
using System;
using System.Runtime.InteropServices;

namespace Shudder
{
    public sealed unsafe partial class World
    {
        public void Aim(
            ReadOnlySpan<CameraHandle> cameras,
            ReadOnlySpan<AimDef> defs = default(ReadOnlySpan<AimDef>))
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
            fixed (AimDef* defsAt = &MemoryMarshal.GetReference(defs))
                Check(Native.shd_aim(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    defs.IsEmpty ? null : defsAt,
                    InputStride(defs.Length, cameras.Length, sizeof(AimDef))));
        }

        public void Aim(CameraHandle camera, AimDef def)
        {
            Check(Native.shd_aim(Handle, &camera, (UIntPtr)1, &def, UIntPtr.Zero));
        }

        public void SetHeadHeights(ReadOnlySpan<CameraHandle> cameras, ReadOnlySpan<float> heights)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
            fixed (float* heightsAt = &MemoryMarshal.GetReference(heights))
                Check(Native.shd_set_head_heights(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    heights.IsEmpty ? null : heightsAt,
                    InputStride(heights.Length, cameras.Length, sizeof(float))));
        }

        public void SetHeadHeights(CameraHandle camera, float height)
        {
            Check(Native.shd_set_head_heights(Handle, &camera, (UIntPtr)1, &height, UIntPtr.Zero));
        }

        public void SetHeads(ReadOnlySpan<CameraHandle> cameras, ReadOnlySpan<Angles> heads)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
            fixed (Angles* headsAt = &MemoryMarshal.GetReference(heads))
                Check(Native.shd_set_heads(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    heads.IsEmpty ? null : headsAt,
                    InputStride(heads.Length, cameras.Length, sizeof(Angles))));
        }

        public void SetHeads(CameraHandle camera, Angles head)
        {
            Check(Native.shd_set_heads(Handle, &camera, (UIntPtr)1, &head, UIntPtr.Zero));
        }

        public void MarkHeads(ReadOnlySpan<CameraHandle> cameras, Mark mark)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
                Check(Native.shd_mark_heads(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length, mark));
        }

        public void MarkHeads(CameraHandle camera, Mark mark)
        {
            Check(Native.shd_mark_heads(Handle, &camera, (UIntPtr)1, mark));
        }

        public void GetAims(ReadOnlySpan<CameraHandle> cameras, Span<Angles> aims)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
            fixed (Angles* aimsAt = &MemoryMarshal.GetReference(aims))
                Check(Native.shd_get_aims(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    aims.IsEmpty ? null : aimsAt,
                    OutputStride(aims.Length, cameras.Length, sizeof(Angles))));
        }

        public Angles GetAims(CameraHandle camera)
        {
            Angles aimsOut;
            Check(Native.shd_get_aims(Handle, &camera, (UIntPtr)1, &aimsOut, UIntPtr.Zero));
            return aimsOut;
        }

        public void Reserve(int cameras, Shake shake, uint copies)
        {
            Check(Native.shd_world_reserve(Handle, (UIntPtr)checked((uint)cameras), shake, copies));
        }

        public string Warning()
        {
            var result = Native.shd_world_warning(Handle);
            return Native.Text(result);
        }

        public WorldInfo GetInfo()
        {
            WorldInfo infoOut = WorldInfo.Create();
            Check(Native.shd_world_get_info(Handle, &infoOut));
            return infoOut;
        }

        public void Step(double seconds)
        {
            Check(Native.shd_step(Handle, seconds));
        }

        public void StepTime(long time)
        {
            Check(Native.shd_step_time(Handle, time));
        }

        public void SetTimeScale(double scale)
        {
            Check(Native.shd_set_time_scale(Handle, scale));
        }

        public void ClockAdd(ClockDef def)
        {
            Check(Native.shd_clock_add(Handle, &def));
        }

        public void SetClockScale(string clock, double scale)
        {
            Check(Native.shd_set_clock_scale(Handle, Utf8(clock, 0), scale));
        }

        public void SetClock(ReadOnlySpan<CameraHandle> cameras, string clock)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
                Check(Native.shd_set_clock(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    Utf8(clock, 0)));
        }

        public void SetClock(CameraHandle camera, string clock)
        {
            Check(Native.shd_set_clock(Handle, &camera, (UIntPtr)1, Utf8(clock, 0)));
        }

        public void ShiftOrigin(ReadOnlySpan<double> origin)
        {
            WholeVector(origin.Length, 3);
            fixed (double* originAt = &MemoryMarshal.GetReference(origin))
                Check(Native.shd_shift_origin(Handle, origin.IsEmpty ? null : originAt));
        }

        public CameraHandle CameraAdd(CameraDef? def = null)
        {
            CameraDef defValue = def.GetValueOrDefault();
            CameraHandle cameraOut;
            Check(Native.shd_camera_add(Handle, def.HasValue ? &defValue : null, &cameraOut));
            return cameraOut;
        }

        public void CameraAddMany(
            Span<CameraHandle> cameras,
            ReadOnlySpan<CameraDef> defs = default(ReadOnlySpan<CameraDef>))
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
            fixed (CameraDef* defsAt = &MemoryMarshal.GetReference(defs))
                Check(Native.shd_camera_add_many(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    defs.IsEmpty ? null : defsAt,
                    InputStride(defs.Length, cameras.Length, sizeof(CameraDef))));
        }

        public void CameraRemove(CameraHandle camera)
        {
            Check(Native.shd_camera_remove(Handle, camera));
        }

        public void CameraRemoveMany(ReadOnlySpan<CameraHandle> cameras)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
                Check(Native.shd_camera_remove_many(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length));
        }

        public int CameraList(Span<CameraHandle> cameras)
        {
            UIntPtr countOut;
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
                Check(Native.shd_camera_list(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    &countOut));
            return checked((int)countOut);
        }

        public void SetEnabled(ReadOnlySpan<CameraHandle> cameras, bool enabled)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
                Check(Native.shd_set_enabled(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    enabled ? 1u : 0u));
        }

        public void SetEnabled(CameraHandle camera, bool enabled)
        {
            Check(Native.shd_set_enabled(Handle, &camera, (UIntPtr)1, enabled ? 1u : 0u));
        }

        public void SetTags(ReadOnlySpan<CameraHandle> cameras, uint tags)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
                Check(Native.shd_set_tags(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length, tags));
        }

        public void SetTags(CameraHandle camera, uint tags)
        {
            Check(Native.shd_set_tags(Handle, &camera, (UIntPtr)1, tags));
        }

        public void SetShots(ReadOnlySpan<CameraHandle> cameras, ReadOnlySpan<Shot> shots)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
            fixed (Shot* shotsAt = &MemoryMarshal.GetReference(shots))
                Check(Native.shd_set_shots(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    shots.IsEmpty ? null : shotsAt,
                    InputStride(shots.Length, cameras.Length, sizeof(Shot))));
        }

        public void SetShots(CameraHandle camera, Shot shot)
        {
            Check(Native.shd_set_shots(Handle, &camera, (UIntPtr)1, &shot, UIntPtr.Zero));
        }

        public void SetCharacters(
            ReadOnlySpan<CameraHandle> cameras, ReadOnlySpan<Character> characters)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
            fixed (Character* charactersAt = &MemoryMarshal.GetReference(characters))
                Check(Native.shd_set_characters(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    characters.IsEmpty ? null : charactersAt,
                    InputStride(characters.Length, cameras.Length, sizeof(Character))));
        }

        public void SetCharacters(CameraHandle camera, Character character)
        {
            Check(Native.shd_set_characters(Handle, &camera, (UIntPtr)1, &character, UIntPtr.Zero));
        }

        public void SetGrounds(ReadOnlySpan<CameraHandle> cameras, ReadOnlySpan<Ground> grounds)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
            fixed (Ground* groundsAt = &MemoryMarshal.GetReference(grounds))
                Check(Native.shd_set_grounds(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    grounds.IsEmpty ? null : groundsAt,
                    InputStride(grounds.Length, cameras.Length, sizeof(Ground))));
        }

        public void SetGrounds(CameraHandle camera, Ground ground)
        {
            Check(Native.shd_set_grounds(Handle, &camera, (UIntPtr)1, &ground, UIntPtr.Zero));
        }

        public void SetValues(
            ReadOnlySpan<CameraHandle> cameras, string name, ReadOnlySpan<float> values)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
            fixed (float* valuesAt = &MemoryMarshal.GetReference(values))
                Check(Native.shd_set_values(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    Utf8(name, 0), values.IsEmpty ? null : valuesAt,
                    InputStride(values.Length, cameras.Length, sizeof(float))));
        }

        public void SetValues(CameraHandle camera, string name, float value)
        {
            Check(Native.shd_set_values(
                Handle, &camera, (UIntPtr)1, Utf8(name, 0), &value, UIntPtr.Zero));
        }

        public void SetFocus(ReadOnlySpan<CameraHandle> cameras, ReadOnlySpan<float> focus)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
            fixed (float* focusAt = &MemoryMarshal.GetReference(focus))
                Check(Native.shd_set_focus(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    focus.IsEmpty ? null : focusAt,
                    InputStride(focus.Length, cameras.Length, sizeof(float))));
        }

        public void SetFocus(CameraHandle camera, float focus)
        {
            Check(Native.shd_set_focus(Handle, &camera, (UIntPtr)1, &focus, UIntPtr.Zero));
        }

        public void AddTrauma(ReadOnlySpan<CameraHandle> cameras, ReadOnlySpan<float> trauma)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
            fixed (float* traumaAt = &MemoryMarshal.GetReference(trauma))
                Check(Native.shd_add_trauma(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    trauma.IsEmpty ? null : traumaAt,
                    InputStride(trauma.Length, cameras.Length, sizeof(float))));
        }

        public void AddTrauma(CameraHandle camera, float trauma)
        {
            Check(Native.shd_add_trauma(Handle, &camera, (UIntPtr)1, &trauma, UIntPtr.Zero));
        }

        public void SetThresholds(ThresholdsDef? def = null)
        {
            ThresholdsDef defValue = def.GetValueOrDefault();
            Check(Native.shd_set_thresholds(Handle, def.HasValue ? &defValue : null));
        }

        public ThresholdsDef GetThresholds()
        {
            ThresholdsDef defOut = ThresholdsDef.Create();
            Check(Native.shd_get_thresholds(Handle, &defOut));
            return defOut;
        }

        public void SendEvent(
            ReadOnlySpan<CameraHandle> cameras, string @event, float strength, double delay)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
                Check(Native.shd_send_event(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    Utf8(@event, 0), strength, delay));
        }

        public void SendEvent(CameraHandle camera, string @event, float strength, double delay)
        {
            Check(Native.shd_send_event(
                Handle, &camera, (UIntPtr)1, Utf8(@event, 0), strength, delay));
        }

        public void SendDirectedEvent(
            ReadOnlySpan<CameraHandle> cameras, string @event, float strength, double delay,
            ReadOnlySpan<float> direction)
        {
            WholeVector(direction.Length, 3);
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
            fixed (float* directionAt = &MemoryMarshal.GetReference(direction))
                Check(Native.shd_send_directed_event(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    Utf8(@event, 0), strength, delay, direction.IsEmpty ? null : directionAt));
        }

        public void SendDirectedEvent(
            CameraHandle camera, string @event, float strength, double delay,
            ReadOnlySpan<float> direction)
        {
            WholeVector(direction.Length, 3);
            fixed (float* directionAt = &MemoryMarshal.GetReference(direction))
                Check(Native.shd_send_directed_event(
                    Handle, &camera, (UIntPtr)1, Utf8(@event, 0), strength, delay,
                    direction.IsEmpty ? null : directionAt));
        }

        public void SetEventShake(
            ReadOnlySpan<CameraHandle> cameras, string @event, Shake shake, float strength)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
                Check(Native.shd_set_event_shake(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    Utf8(@event, 0), shake, strength));
        }

        public void SetEventShake(CameraHandle camera, string @event, Shake shake, float strength)
        {
            Check(Native.shd_set_event_shake(
                Handle, &camera, (UIntPtr)1, Utf8(@event, 0), shake, strength));
        }

        public int GetEvents(ReadOnlySpan<CameraHandle> cameras, Span<FiredEvent> events)
        {
            UIntPtr firedOut;
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
            fixed (FiredEvent* eventsAt = &MemoryMarshal.GetReference(events))
                Check(Native.shd_get_events(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    events.IsEmpty ? null : eventsAt, (UIntPtr)events.Length, &firedOut));
            return checked((int)firedOut);
        }

        public int GetEvents(CameraHandle camera, Span<FiredEvent> events)
        {
            UIntPtr firedOut;
            fixed (FiredEvent* eventsAt = &MemoryMarshal.GetReference(events))
                Check(Native.shd_get_events(
                    Handle, &camera, (UIntPtr)1, events.IsEmpty ? null : eventsAt,
                    (UIntPtr)events.Length, &firedOut));
            return checked((int)firedOut);
        }

        public MixerDef* GetMixer()
        {
            var result = Native.shd_get_mixer(Handle);
            return result;
        }

        public void SetMixer(MixerDef def)
        {
            Check(Native.shd_set_mixer(Handle, &def));
        }

        public GroupDef GetGroup(string name)
        {
            GroupDef defOut = GroupDef.Create();
            Check(Native.shd_get_group(Handle, Utf8(name, 0), &defOut));
            return defOut;
        }

        public void SetGroup(GroupDef def)
        {
            Check(Native.shd_set_group(Handle, &def));
        }

        public void ProfileAdd(ProfileDef def)
        {
            Check(Native.shd_profile_add(Handle, &def));
        }

        public void SetProfile(ReadOnlySpan<CameraHandle> cameras, string profile, double blend)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
                Check(Native.shd_set_profile(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    Utf8(profile, 0), blend));
        }

        public void SetProfile(CameraHandle camera, string profile, double blend)
        {
            Check(Native.shd_set_profile(Handle, &camera, (UIntPtr)1, Utf8(profile, 0), blend));
        }

        public void PushScale(
            ReadOnlySpan<CameraHandle> cameras, string group, string source, float scale)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
                Check(Native.shd_push_scale(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    Utf8(group, 0), Utf8(source, 1), scale));
        }

        public void PushScale(CameraHandle camera, string group, string source, float scale)
        {
            Check(Native.shd_push_scale(
                Handle, &camera, (UIntPtr)1, Utf8(group, 0), Utf8(source, 1), scale));
        }

        public void PopScale(ReadOnlySpan<CameraHandle> cameras, string group, string source)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
                Check(Native.shd_pop_scale(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    Utf8(group, 0), Utf8(source, 1)));
        }

        public void PopScale(CameraHandle camera, string group, string source)
        {
            Check(Native.shd_pop_scale(
                Handle, &camera, (UIntPtr)1, Utf8(group, 0), Utf8(source, 1)));
        }

        public float GetScale(CameraHandle camera, string group, string source)
        {
            float scaleOut;
            Check(Native.shd_get_scale(Handle, camera, Utf8(group, 0), Utf8(source, 1), &scaleOut));
            return scaleOut;
        }

        public void SetComfort(ReadOnlySpan<CameraHandle> cameras, ComfortDef? def = null)
        {
            ComfortDef defValue = def.GetValueOrDefault();
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
                Check(Native.shd_set_comfort(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    def.HasValue ? &defValue : null));
        }

        public void SetComfort(CameraHandle camera, ComfortDef? def = null)
        {
            ComfortDef defValue = def.GetValueOrDefault();
            Check(Native.shd_set_comfort(
                Handle, &camera, (UIntPtr)1, def.HasValue ? &defValue : null));
        }

        public ComfortDef GetComfort(CameraHandle camera)
        {
            ComfortDef defOut = ComfortDef.Create();
            Check(Native.shd_get_comfort(Handle, camera, &defOut));
            return defOut;
        }

        public void SetMoveLimits(
            ReadOnlySpan<CameraHandle> cameras,
            ReadOnlySpan<MoveLimitDef> defs = default(ReadOnlySpan<MoveLimitDef>))
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
            fixed (MoveLimitDef* defsAt = &MemoryMarshal.GetReference(defs))
                Check(Native.shd_set_move_limits(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    defs.IsEmpty ? null : defsAt,
                    InputStride(defs.Length, cameras.Length, sizeof(MoveLimitDef))));
        }

        public void SetMoveLimits(CameraHandle camera, MoveLimitDef def)
        {
            Check(Native.shd_set_move_limits(Handle, &camera, (UIntPtr)1, &def, UIntPtr.Zero));
        }

        public Shake ShakeAdd(ShakeDef def)
        {
            Shake shakeOut;
            Check(Native.shd_shake_add(Handle, &def, &shakeOut));
            return shakeOut;
        }

        public void ShakeAddMany(ReadOnlySpan<ShakeDef> defs)
        {
            fixed (ShakeDef* defsAt = &MemoryMarshal.GetReference(defs))
                Check(Native.shd_shake_add_many(
                    Handle, defs.IsEmpty ? null : defsAt, (UIntPtr)defs.Length,
                    (UIntPtr)sizeof(ShakeDef)));
        }

        public Shake ShakeFromLibrary(string name)
        {
            Shake shakeOut;
            Check(Native.shd_shake_from_library(Handle, Utf8(name, 0), &shakeOut));
            return shakeOut;
        }

        public Shake ShakeFind(string name)
        {
            Shake shakeOut;
            Check(Native.shd_shake_find(Handle, Utf8(name, 0), &shakeOut));
            return shakeOut;
        }

        public Shake ShakeAt(uint index)
        {
            Shake shakeOut;
            Check(Native.shd_shake_at(Handle, index, &shakeOut));
            return shakeOut;
        }

        public ShakeInfo ShakeGetInfo(Shake shake)
        {
            ShakeInfo infoOut = ShakeInfo.Create();
            Check(Native.shd_shake_get_info(Handle, shake, &infoOut));
            return infoOut;
        }

        public LayerInfo ShakeGetLayerInfo(Shake shake, uint layer)
        {
            LayerInfo infoOut = LayerInfo.Create();
            Check(Native.shd_shake_get_layer_info(Handle, shake, layer, &infoOut));
            return infoOut;
        }

        public void SetBody(ReadOnlySpan<CameraHandle> cameras, ReadOnlySpan<Shake> shakes)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
            fixed (Shake* shakesAt = &MemoryMarshal.GetReference(shakes))
                Check(Native.shd_set_body(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    shakes.IsEmpty ? null : shakesAt, (UIntPtr)shakes.Length));
        }

        public void SetBody(CameraHandle camera, ReadOnlySpan<Shake> shakes)
        {
            fixed (Shake* shakesAt = &MemoryMarshal.GetReference(shakes))
                Check(Native.shd_set_body(
                    Handle, &camera, (UIntPtr)1, shakes.IsEmpty ? null : shakesAt,
                    (UIntPtr)shakes.Length));
        }

        public void RigAdd(RigDef def)
        {
            Check(Native.shd_rig_add(Handle, &def));
        }

        public void RigFromLibrary(string name)
        {
            Check(Native.shd_rig_from_library(Handle, Utf8(name, 0)));
        }

        public RigDef* RigFind(string name)
        {
            RigDef* defOut;
            Check(Native.shd_rig_find(Handle, Utf8(name, 0), &defOut));
            return defOut;
        }

        public void SetRig(ReadOnlySpan<CameraHandle> cameras, string rig, double blend)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
                Check(Native.shd_set_rig(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    Utf8(rig, 0), blend));
        }

        public void SetRig(CameraHandle camera, string rig, double blend)
        {
            Check(Native.shd_set_rig(Handle, &camera, (UIntPtr)1, Utf8(rig, 0), blend));
        }

        public void SetHandheld(ReadOnlySpan<CameraHandle> cameras, Shake shake, double blend)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
                Check(Native.shd_set_handheld(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length, shake,
                    blend));
        }

        public void SetHandheld(CameraHandle camera, Shake shake, double blend)
        {
            Check(Native.shd_set_handheld(Handle, &camera, (UIntPtr)1, shake, blend));
        }

        public Volume VolumeAdd(VolumeDef def)
        {
            Volume volumeOut;
            Check(Native.shd_volume_add(Handle, &def, &volumeOut));
            return volumeOut;
        }

        public void VolumeSet(Volume volume, VolumeDef def)
        {
            Check(Native.shd_volume_set(Handle, volume, &def));
        }

        public void VolumeRemove(Volume volume)
        {
            Check(Native.shd_volume_remove(Handle, volume));
        }

        public void SetInterest(ReadOnlySpan<CameraHandle> cameras, InterestDef? def = null)
        {
            InterestDef defValue = def.GetValueOrDefault();
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
                Check(Native.shd_set_interest(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    def.HasValue ? &defValue : null));
        }

        public void SetInterest(CameraHandle camera, InterestDef? def = null)
        {
            InterestDef defValue = def.GetValueOrDefault();
            Check(Native.shd_set_interest(
                Handle, &camera, (UIntPtr)1, def.HasValue ? &defValue : null));
        }

        public void TimelineAdd(TimelineDef def)
        {
            Check(Native.shd_timeline_add(Handle, &def));
        }

        public void SetTimeline(
            ReadOnlySpan<CameraHandle> cameras, string timeline, double head, bool playing)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
                Check(Native.shd_set_timeline(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    Utf8(timeline, 0), head, playing ? 1u : 0u));
        }

        public void SetTimeline(CameraHandle camera, string timeline, double head, bool playing)
        {
            Check(Native.shd_set_timeline(
                Handle, &camera, (UIntPtr)1, Utf8(timeline, 0), head, playing ? 1u : 0u));
        }

        public void Watch(ReadOnlySpan<CameraHandle> cameras, CameraHandle target, double blend)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
                Check(Native.shd_watch(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length, target,
                    blend));
        }

        public void Watch(CameraHandle camera, CameraHandle target, double blend)
        {
            Check(Native.shd_watch(Handle, &camera, (UIntPtr)1, target, blend));
        }

        public Playback Play(CameraHandle camera, Shake shake, PlayDef? def = null)
        {
            PlayDef defValue = def.GetValueOrDefault();
            Playback playbackOut;
            Check(Native.shd_play(
                Handle, camera, shake, def.HasValue ? &defValue : null, &playbackOut));
            return playbackOut;
        }

        public void PlayMany(
            ReadOnlySpan<CameraHandle> cameras, Shake shake, PlayDef? def = null,
            Span<Playback> playbacks = default(Span<Playback>))
        {
            PlayDef defValue = def.GetValueOrDefault();
            Wanted(playbacks.Length, cameras.Length);
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
            fixed (Playback* playbacksAt = &MemoryMarshal.GetReference(playbacks))
                Check(Native.shd_play_many(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length, shake,
                    def.HasValue ? &defValue : null, playbacks.IsEmpty ? null : playbacksAt));
        }

        public void PlayEach(
            ReadOnlySpan<CameraHandle> cameras, ReadOnlySpan<Shake> shakes,
            ReadOnlySpan<PlayDef> defs = default(ReadOnlySpan<PlayDef>),
            Span<Playback> playbacks = default(Span<Playback>))
        {
            Wanted(playbacks.Length, cameras.Length);
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
            fixed (Shake* shakesAt = &MemoryMarshal.GetReference(shakes))
            fixed (PlayDef* defsAt = &MemoryMarshal.GetReference(defs))
            fixed (Playback* playbacksAt = &MemoryMarshal.GetReference(playbacks))
                Check(Native.shd_play_each(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    shakes.IsEmpty ? null : shakesAt,
                    InputStride(shakes.Length, cameras.Length, sizeof(Shake)),
                    defs.IsEmpty ? null : defsAt,
                    InputStride(defs.Length, cameras.Length, sizeof(PlayDef)),
                    playbacks.IsEmpty ? null : playbacksAt));
        }

        public int PlayAt(Shake shake, PlaceDef place, PlayDef? def = null)
        {
            PlayDef defValue = def.GetValueOrDefault();
            UIntPtr reachedOut;
            Check(Native.shd_play_at(
                Handle, shake, &place, def.HasValue ? &defValue : null, &reachedOut));
            return checked((int)reachedOut);
        }

        public void SetStrength(Playback playback, float strength)
        {
            Check(Native.shd_set_strength(Handle, playback, strength));
        }

        public void Stop(Playback playback, double fade)
        {
            Check(Native.shd_stop(Handle, playback, fade));
        }

        public void SetShakeStrength(
            ReadOnlySpan<CameraHandle> cameras, Shake shake, float strength)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
                Check(Native.shd_set_shake_strength(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length, shake,
                    strength));
        }

        public void SetShakeStrength(CameraHandle camera, Shake shake, float strength)
        {
            Check(Native.shd_set_shake_strength(Handle, &camera, (UIntPtr)1, shake, strength));
        }

        public void StopShake(ReadOnlySpan<CameraHandle> cameras, Shake shake, double fade)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
                Check(Native.shd_stop_shake(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length, shake,
                    fade));
        }

        public void StopShake(CameraHandle camera, Shake shake, double fade)
        {
            Check(Native.shd_stop_shake(Handle, &camera, (UIntPtr)1, shake, fade));
        }

        public bool IsPlaying(Playback playback)
        {
            var result = Native.shd_is_playing(Handle, playback);
            return result != 0;
        }

        public bool IsShaking(CameraHandle camera)
        {
            var result = Native.shd_is_shaking(Handle, camera);
            return result != 0;
        }

        public ShakePose CameraPose(CameraHandle camera)
        {
            ShakePose poseOut;
            Check(Native.shd_camera_pose(Handle, camera, &poseOut));
            return poseOut;
        }

        public void CameraPoseMany(ReadOnlySpan<CameraHandle> cameras, Span<ShakePose> poses)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
            fixed (ShakePose* posesAt = &MemoryMarshal.GetReference(poses))
                Check(Native.shd_camera_pose_many(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    poses.IsEmpty ? null : posesAt,
                    OutputStride(poses.Length, cameras.Length, sizeof(ShakePose))));
        }

        public void Apply(ReadOnlySpan<CameraHandle> cameras, Span<View> views)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
            fixed (View* viewsAt = &MemoryMarshal.GetReference(views))
                Check(Native.shd_apply(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    views.IsEmpty ? null : viewsAt,
                    OutputStride(views.Length, cameras.Length, sizeof(View))));
        }

        public View Apply(CameraHandle camera)
        {
            View viewsOut;
            Check(Native.shd_apply(Handle, &camera, (UIntPtr)1, &viewsOut, UIntPtr.Zero));
            return viewsOut;
        }

        public void SetRumbleStrength(ReadOnlySpan<CameraHandle> cameras, float strength)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
                Check(Native.shd_set_rumble_strength(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length, strength));
        }

        public void SetRumbleStrength(CameraHandle camera, float strength)
        {
            Check(Native.shd_set_rumble_strength(Handle, &camera, (UIntPtr)1, strength));
        }

        public void GetRumble(ReadOnlySpan<CameraHandle> cameras, Span<Rumble> levels)
        {
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
            fixed (Rumble* levelsAt = &MemoryMarshal.GetReference(levels))
                Check(Native.shd_get_rumble(
                    Handle, cameras.IsEmpty ? null : camerasAt, (UIntPtr)cameras.Length,
                    levels.IsEmpty ? null : levelsAt,
                    OutputStride(levels.Length, cameras.Length, sizeof(Rumble))));
        }

        public Rumble GetRumble(CameraHandle camera)
        {
            Rumble levelsOut;
            Check(Native.shd_get_rumble(Handle, &camera, (UIntPtr)1, &levelsOut, UIntPtr.Zero));
            return levelsOut;
        }

        public CameraReadout ReadCamera(CameraHandle camera)
        {
            CameraReadout readoutOut = CameraReadout.Create();
            Check(Native.shd_read_camera(Handle, camera, &readoutOut));
            return readoutOut;
        }

        public GroupReadout ReadGroup(CameraHandle camera, uint group)
        {
            GroupReadout readoutOut = GroupReadout.Create();
            Check(Native.shd_read_group(Handle, camera, group, &readoutOut));
            return readoutOut;
        }

        public PlayReadout ReadPlay(CameraHandle camera, uint index)
        {
            PlayReadout readoutOut = PlayReadout.Create();
            Check(Native.shd_read_play(Handle, camera, index, &readoutOut));
            return readoutOut;
        }

        public float ReadSignal(CameraHandle camera, string signal)
        {
            float valueOut;
            Check(Native.shd_read_signal(Handle, camera, Utf8(signal, 0), &valueOut));
            return valueOut;
        }

        public IntPtr RecorderOf()
        {
            var result = Native.shd_recorder_of(Handle);
            return result;
        }

        public int SnapshotSave(Span<byte> buffer)
        {
            UIntPtr sizeOut;
            fixed (byte* bufferAt = &MemoryMarshal.GetReference(buffer))
                Check(Native.shd_snapshot_save(
                    Handle, buffer.IsEmpty ? null : bufferAt, (UIntPtr)buffer.Length, &sizeOut));
            return checked((int)sizeOut);
        }

        public void SnapshotRestore(ReadOnlySpan<byte> buffer, uint flags)
        {
            fixed (byte* bufferAt = &MemoryMarshal.GetReference(buffer))
                Check(Native.shd_snapshot_restore(
                    Handle, buffer.IsEmpty ? null : bufferAt, (UIntPtr)buffer.Length, flags));
        }

        public ulong StateHash()
        {
            ulong hashOut;
            Check(Native.shd_state_hash(Handle, &hashOut));
            return hashOut;
        }
    }
}
