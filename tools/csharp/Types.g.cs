// Written by tools/bindings/generate.py from include/shudder, which is the reference.
using System;
using System.Runtime.InteropServices;

namespace Shudder
{
    public static class Constants
    {
        public const int VersionMajor = 1;
        public const int VersionMinor = 1;
        public const int VersionPatch = 0;
        public const int MotionVersion = 2;
        public const int MaxCameras = 4194304;
        public const int MaxShakes = 4096;
        public const int MaxGroups = 16;
        public const int MaxDucks = 64;
        public const int MaxClocks = 16;
        public const int MaxProfiles = 64;
        public const int MaxValues = 64;
        public const int MaxVolumes = 1024;
        public const int MaxLayers = 32;
        public const int MaxDrivers = 8;
        public const int MaxKeys = 65536;
        public const int MaxPlays = 64;
        public const int MaxScales = 256;
        public const int MaxEventShakes = 64;
        public const int MaxFirings = 8;
        public const int MaxName = 127;
        public const int MaxAmount = 1000000;
        public const int MaxStrength = 1000;
        public const int Auto = -1;
        public const int Second = 705600000;
        public const int MaxFileBytes = 67108864;
        public const int RecordingVersion = 2;
        public const int MaxCameraName = 255;
        public const int SnapshotVersion = 2;
        public const uint ShotCut = 1;
        public const uint ShotHasSubject = 2;
        public const uint CharacterGrounded = 1;
        public const uint CharacterCrouching = 2;
        public const uint CharacterSprinting = 4;
        public const uint CharacterAiming = 8;
        public const uint CharacterSwimming = 16;
        public const uint CharacterHasPosition = 32;
        public const uint CharacterHasHeading = 64;
        public const uint CharacterSendsFootsteps = 128;
        public const uint CharacterAbsent = 256;
        public const uint CharacterRiding = 512;
        public const uint RestoreKeepViewer = 1;
        public const uint RestoreComfort = 2;
        public const uint RestoreEase = 4;
    }

    public enum Status : int {
        Ok = 0, Invalid = 1, Stale = 2, NotFound = 3, Limit = 4, OutOfMemory = 5, Unsupported = 6,
        Damaged = 7, Mismatch = 8, Io = 9 }

    public enum AimAt : uint { Nothing = 0, Point = 1, Camera = 2 }

    public enum Mark : uint { LineStart = 0, PoseChangeStart = 1, PoseChangeEnd = 2 }

    public enum WorldSpace : uint { Unreal = 0, Unity = 1, Gltf = 2, Blender = 3, TwoD = 4 }

    public enum FovAxis : uint { Unstated = 0, Vertical = 1, Horizontal = 2 }

    public enum Slider : uint { Shake = 0, Handheld = 1, Neither = 2 }

    public enum Kind : uint {
        Noise = 0, Kick = 1, Settle = 2, Wave = 3, Curve = 4, Stride = 5, Response = 6, Jitter = 7 }

    public enum When : uint { Auto = 0, Continuous = 1, Once = 2, Event = 3, Repeat = 4 }

    public enum Plays : uint { Auto = 0, Once = 1, UntilStopped = 2 }

    public enum OnlyOne : uint { No = 0, CarryOn = 1, StartOver = 2 }

    public enum Wave : uint { Sine = 0, Triangle = 1, Square = 2, Saw = 3 }

    public enum Pick : uint { Uniform = 0, Either = 1 }

    public enum Blend : uint { Smooth = 0, Linear = 1, Step = 2 }

    public enum FadeShape : uint { Smooth = 0, Linear = 1 }

    public enum Shape : uint { Box = 0, Sphere = 1 }

    public enum Locomotion : uint {
        None = 0, Standing = 1, Walking = 2, Sprinting = 3, Crouching = 4, Airborne = 5,
        Swimming = 6, Riding = 7 }

    public enum Source : uint {
        Play = 0, Body = 1, Rig = 2, Volume = 3, Interest = 4, Timeline = 5 }

    public enum Reason : uint {
        Showing = 0, NotRunning = 1, OutOfRange = 2, CarriedOn = 3, WaitingForEvent = 4,
        DriversAtZero = 5, TurnedDown = 6, HeldDown = 7, Disabled = 8, NotYet = 9, Watching = 10 }

    public enum Origin : uint { Scene = 0, Staged = 1, Recording = 2 }

    public enum Seek : uint { Accurate = 0, Fast = 1 }

    public enum TrackSpace : uint {
        Auto = 0, Unreal = 1, Unity = 2, Gltf = 3, Blender = 4, TwoD = 5, Optical = 6, Euroc = 7 }

    public enum RotationOrder : uint { Xyz = 0, Xzy = 1, Yxz = 2, Yzx = 3, Zxy = 4, Zyx = 5 }

    public enum UpAxis : uint { Z = 0, Y = 1, X = 2, MinusZ = 3, MinusY = 4, MinusX = 5 }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct CameraHandle
    {
        public uint Slot;
        public uint Generation;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Shake
    {
        public ulong Id;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Playback
    {
        public CameraHandle Camera;
        public uint Shake;
        public uint Serial;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Volume
    {
        public uint Slot;
        public uint Generation;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Angles
    {
        public float Pitch;
        public float Yaw;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct AimDef
    {
        public uint Size;
        public AimAt At;
        public fixed double Point[3];
        public CameraHandle Camera;
        public fixed float Offset[3];
        public float Speed;
        public float PitchLimit;
        public float YawLimit;
        public double Delay;
        public double Duration;
        public Bool RealignAtStart;
        public Bool RealignContinuously;
        public double GetPoint(int i)
        { fixed (double* at = Point) return at[Native.Index(i, 3)]; }
        public void SetPoint(double x, double y, double z)
        { fixed (double* at = Point) { at[0] = x; at[1] = y; at[2] = z; } }
        public float GetOffset(int i)
        { fixed (float* at = Offset) return at[Native.Index(i, 3)]; }
        public void SetOffset(float x, float y, float z)
        { fixed (float* at = Offset) { at[0] = x; at[1] = y; at[2] = z; } }
        public static AimDef Create()
        {
            AimDef made;
            Native.shd_aim_def_init(&made, (UIntPtr)sizeof(AimDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct WorldDef
    {
        public uint Size;
        public WorldSpace Space;
        public ulong Seed;
        public Bool HoldPeaks;
        public uint Workers;
        public byte* Backend;
        public IntPtr Allocate;
        public IntPtr Release;
        public void* AllocatorUser;
        public IntPtr ParallelFor;
        public void* ParallelForUser;
        public FovAxis FovAxis;
        public float Aspect;
        public static WorldDef Create()
        {
            WorldDef made;
            Native.shd_world_def_init(&made, (UIntPtr)sizeof(WorldDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct WorldInfo
    {
        public uint Size;
        public WorldSpace Space;
        public ulong Seed;
        public long Time;
        public long LastStep;
        public long WorldTime;
        public double TimeScale;
        public ulong Bytes;
        public byte* Backend;
        public uint CameraCount;
        public uint ShakeCount;
        public ulong PlayCount;
        public ulong PlaysRefused;
        public FovAxis FovAxis;
        public float Aspect;
        public static WorldInfo Create()
        {
            WorldInfo made;
            Native.shd_world_info_init(&made, (UIntPtr)sizeof(WorldInfo));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct ClockDef
    {
        public uint Size;
        public Bool RealTimeShots;
        public byte* Name;
        public double TimeScale;
        public static ClockDef Create()
        {
            ClockDef made;
            Native.shd_clock_def_init(&made, (UIntPtr)sizeof(ClockDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct CameraDef
    {
        public uint Size;
        public uint Tags;
        public uint Seed;
        public Bool HasSeed;
        public static CameraDef Create()
        {
            CameraDef made;
            Native.shd_camera_def_init(&made, (UIntPtr)sizeof(CameraDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Shot
    {
        public fixed double Position[3];
        public fixed double Subject[3];
        public fixed float Rotation[4];
        public float Fov;
        public uint Flags;
        public double GetPosition(int i)
        { fixed (double* at = Position) return at[Native.Index(i, 3)]; }
        public void SetPosition(double x, double y, double z)
        { fixed (double* at = Position) { at[0] = x; at[1] = y; at[2] = z; } }
        public double GetSubject(int i)
        { fixed (double* at = Subject) return at[Native.Index(i, 3)]; }
        public void SetSubject(double x, double y, double z)
        { fixed (double* at = Subject) { at[0] = x; at[1] = y; at[2] = z; } }
        public float GetRotation(int i)
        { fixed (float* at = Rotation) return at[Native.Index(i, 4)]; }
        public void SetRotation(float x, float y, float z, float w)
        { fixed (float* at = Rotation) { at[0] = x; at[1] = y; at[2] = z; at[3] = w; } }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Character
    {
        public fixed double Position[3];
        public fixed float Velocity[3];
        public float Heading;
        public uint Flags;
        public uint Reserved;
        public double GetPosition(int i)
        { fixed (double* at = Position) return at[Native.Index(i, 3)]; }
        public void SetPosition(double x, double y, double z)
        { fixed (double* at = Position) { at[0] = x; at[1] = y; at[2] = z; } }
        public float GetVelocity(int i)
        { fixed (float* at = Velocity) return at[Native.Index(i, 3)]; }
        public void SetVelocity(float x, float y, float z)
        { fixed (float* at = Velocity) { at[0] = x; at[1] = y; at[2] = z; } }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Ground
    {
        public fixed float Up[3];
        public fixed float Velocity[3];
        public float GetUp(int i)
        { fixed (float* at = Up) return at[Native.Index(i, 3)]; }
        public void SetUp(float x, float y, float z)
        { fixed (float* at = Up) { at[0] = x; at[1] = y; at[2] = z; } }
        public float GetVelocity(int i)
        { fixed (float* at = Velocity) return at[Native.Index(i, 3)]; }
        public void SetVelocity(float x, float y, float z)
        { fixed (float* at = Velocity) { at[0] = x; at[1] = y; at[2] = z; } }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct ThresholdsDef
    {
        public uint Size;
        public float WalkSpeed;
        public float StepLength;
        public float StepTime;
        public float LandSpeed;
        public float LandFullAt;
        public float JumpSpeed;
        public float JoltAcceleration;
        public float JoltSpeed;
        public float JoltFullAt;
        public float WhipPanRate;
        public float WhipPanFullAt;
        public static ThresholdsDef Create()
        {
            ThresholdsDef made;
            Native.shd_thresholds_def_init(&made, (UIntPtr)sizeof(ThresholdsDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct FiredEvent
    {
        public ulong Name;
        public long Time;
        public CameraHandle Camera;
        public float Strength;
        public uint Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct DuckDef
    {
        public uint Size;
        public float By;
        public byte* Quietens;
        public float FullAtMove;
        public float FullAtTilt;
        public float ArrivesAt;
        public float LetsGoAt;
        public static DuckDef Create()
        {
            DuckDef made;
            Native.shd_duck_def_init(&made, (UIntPtr)sizeof(DuckDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct GroupDef
    {
        public uint Size;
        public Slider Slider;
        public byte* Name;
        public float Volume;
        public float KeepFramed;
        public fixed float Knee[3];
        public fixed float Limit[3];
        public float HeldDownBy;
        public float HeldDownAt;
        public float LetBackUpAt;
        public uint DuckCount;
        public DuckDef* Ducks;
        public float ZoomCompensation;
        public uint Reserved;
        public float GetKnee(int i)
        { fixed (float* at = Knee) return at[Native.Index(i, 3)]; }
        public void SetKnee(float x, float y, float z)
        { fixed (float* at = Knee) { at[0] = x; at[1] = y; at[2] = z; } }
        public float GetLimit(int i)
        { fixed (float* at = Limit) return at[Native.Index(i, 3)]; }
        public void SetLimit(float x, float y, float z)
        { fixed (float* at = Limit) { at[0] = x; at[1] = y; at[2] = z; } }
        public static GroupDef Create()
        {
            GroupDef made;
            Native.shd_group_def_init(&made, (UIntPtr)sizeof(GroupDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Ceiling
    {
        public fixed float Knee[3];
        public fixed float Limit[3];
        public fixed uint Reserved[4];
        public float GetKnee(int i)
        { fixed (float* at = Knee) return at[Native.Index(i, 3)]; }
        public void SetKnee(float x, float y, float z)
        { fixed (float* at = Knee) { at[0] = x; at[1] = y; at[2] = z; } }
        public float GetLimit(int i)
        { fixed (float* at = Limit) return at[Native.Index(i, 3)]; }
        public void SetLimit(float x, float y, float z)
        { fixed (float* at = Limit) { at[0] = x; at[1] = y; at[2] = z; } }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct MixerDef
    {
        public uint Size;
        public uint GroupCount;
        public GroupDef* Groups;
        public Ceiling Ceiling;
        public static MixerDef Create()
        {
            MixerDef made;
            Native.shd_mixer_def_init(&made, (UIntPtr)sizeof(MixerDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct ProfileDef
    {
        public uint Size;
        public uint GroupCount;
        public byte* Name;
        public GroupDef* Groups;
        public Ceiling* Ceiling;
        public ThresholdsDef* Thresholds;
        public static ProfileDef Create()
        {
            ProfileDef made;
            Native.shd_profile_def_init(&made, (UIntPtr)sizeof(ProfileDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct GroupScale
    {
        public byte* Group;
        public float Scale;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct ComfortDef
    {
        public uint Size;
        public float Handheld;
        public float Shake;
        public Bool LevelHorizon;
        public Bool AtOnce;
        public uint GroupCount;
        public GroupScale* Groups;
        public float Move;
        public float Tilt;
        public float Lens;
        public uint Reserved;
        public static ComfortDef Create()
        {
            ComfortDef made;
            Native.shd_comfort_def_init(&made, (UIntPtr)sizeof(ComfortDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct MoveLimitDef
    {
        public uint Size;
        public float Radius;
        public float Forward;
        public float Back;
        public float Right;
        public float Left;
        public float Up;
        public float Down;
        public static MoveLimitDef Create()
        {
            MoveLimitDef made;
            Native.shd_move_limit_def_init(&made, (UIntPtr)sizeof(MoveLimitDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Key
    {
        public float Time;
        public float Value;
        public Blend Blend;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Channel
    {
        public fixed float Amount[3];
        public float Speed;
        public Bool On;
        public fixed float Phase[3];
        public Key* Keys0, Keys1, Keys2;
        public fixed uint KeyCount[3];
        public fixed uint Reserved[4];
        public float GetAmount(int i)
        { fixed (float* at = Amount) return at[Native.Index(i, 3)]; }
        public void SetAmount(float x, float y, float z)
        { fixed (float* at = Amount) { at[0] = x; at[1] = y; at[2] = z; } }
        public float GetPhase(int i)
        { fixed (float* at = Phase) return at[Native.Index(i, 3)]; }
        public void SetPhase(float x, float y, float z)
        { fixed (float* at = Phase) { at[0] = x; at[1] = y; at[2] = z; } }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Variation
    {
        public float Strength;
        public float Speed;
        public float Delay;
        public float Overshoot;
        public float Direction;
        public fixed uint Reserved[4];
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct DriverDef
    {
        public uint Size;
        public uint Power;
        public byte* Signal;
        public float StartsAt;
        public float FullAt;
        public float StrengthAtStart;
        public float StrengthAtFull;
        public double RisesOver;
        public double FallsOver;
        public double ReactsAfter;
        public static DriverDef Create()
        {
            DriverDef made;
            Native.shd_driver_def_init(&made, (UIntPtr)sizeof(DriverDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct LayerDef
    {
        public uint Size;
        public Kind Kind;
        public byte* Name;
        public byte* Group;
        public double Delay;
        public Channel Move;
        public Channel Tilt;
        public Channel Lens;
        public byte* Event;
        public double Every;
        public float EveryCm;
        public When When;
        public double Duration;
        public double FadeIn;
        public double FadeOut;
        public double SettlesIn;
        public double RisesIn;
        public float Overshoot;
        public float Roughness;
        public Wave Shape;
        public Bool RandomPhase;
        public Bool Loop;
        public Bool Lags;
        public byte* Follows;
        public float FullAt;
        public Pick Pick;
        public float Decay;
        public Bool Walk;
        public float ReturnsAt;
        public Variation Variation;
        public DriverDef* Drivers;
        public uint DriverCount;
        public uint Padding;
        public FadeShape FadeShape;
        public Bool RandomAxisPhase;
        public Bool Directional;
        public uint Reserved;
        public static LayerDef Create(Kind kind)
        {
            LayerDef made;
            Native.shd_layer_def_init(&made, (UIntPtr)sizeof(LayerDef), kind);
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct ShakeDef
    {
        public uint Size;
        public Plays Plays;
        public byte* Name;
        public byte* About;
        public byte* Group;
        public double Duration;
        public double FadeIn;
        public double FadeOut;
        public OnlyOne OnlyOne;
        public uint MostAtOnce;
        public int Priority;
        public Bool SameEveryTime;
        public Bool UnscaledTime;
        public uint LayerCount;
        public LayerDef* Layers;
        public FadeShape FadeShape;
        public uint Reserved;
        public static ShakeDef Create()
        {
            ShakeDef made;
            Native.shd_shake_def_init(&made, (UIntPtr)sizeof(ShakeDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct ShakeInfo
    {
        public uint Size;
        public Plays Plays;
        public double Duration;
        public ShakeDef* Def;
        public static ShakeInfo Create()
        {
            ShakeInfo made;
            Native.shd_shake_info_init(&made, (UIntPtr)sizeof(ShakeInfo));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct LayerInfo
    {
        public uint Size;
        public When When;
        public uint Group;
        public fixed float Speed[3];
        public double Length;
        public float GetSpeed(int i)
        { fixed (float* at = Speed) return at[Native.Index(i, 3)]; }
        public void SetSpeed(float x, float y, float z)
        { fixed (float* at = Speed) { at[0] = x; at[1] = y; at[2] = z; } }
        public static LayerInfo Create()
        {
            LayerInfo made;
            Native.shd_layer_info_init(&made, (UIntPtr)sizeof(LayerInfo));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct RigDef
    {
        public uint Size;
        public float TransientScale;
        public byte* Name;
        public byte* About;
        public byte* Handheld;
        public byte** AlsoRunning;
        public uint AlsoRunningCount;
        public static RigDef Create()
        {
            RigDef made;
            Native.shd_rig_def_init(&made, (UIntPtr)sizeof(RigDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct VolumeDef
    {
        public uint Size;
        public Shape Shape;
        public fixed double Position[3];
        public fixed float Rotation[4];
        public fixed float HalfSize[3];
        public float Radius;
        public float Blend;
        public float Strength;
        public byte* Shake;
        public byte* OnEnter;
        public byte* OnExit;
        public GroupScale* Scales;
        public uint ScaleCount;
        public uint Tags;
        public double GetPosition(int i)
        { fixed (double* at = Position) return at[Native.Index(i, 3)]; }
        public void SetPosition(double x, double y, double z)
        { fixed (double* at = Position) { at[0] = x; at[1] = y; at[2] = z; } }
        public float GetRotation(int i)
        { fixed (float* at = Rotation) return at[Native.Index(i, 4)]; }
        public void SetRotation(float x, float y, float z, float w)
        { fixed (float* at = Rotation) { at[0] = x; at[1] = y; at[2] = z; at[3] = w; } }
        public float GetHalfSize(int i)
        { fixed (float* at = HalfSize) return at[Native.Index(i, 3)]; }
        public void SetHalfSize(float x, float y, float z)
        { fixed (float* at = HalfSize) { at[0] = x; at[1] = y; at[2] = z; } }
        public static VolumeDef Create()
        {
            VolumeDef made;
            Native.shd_volume_def_init(&made, (UIntPtr)sizeof(VolumeDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct InterestDef
    {
        public uint Size;
        public float Strength;
        public fixed double Position[3];
        public byte* Shake;
        public byte** Suppresses;
        public uint SuppressCount;
        public Bool Aims;
        public float Speed;
        public double GetPosition(int i)
        { fixed (double* at = Position) return at[Native.Index(i, 3)]; }
        public void SetPosition(double x, double y, double z)
        { fixed (double* at = Position) { at[0] = x; at[1] = y; at[2] = z; } }
        public static InterestDef Create()
        {
            InterestDef made;
            Native.shd_interest_def_init(&made, (UIntPtr)sizeof(InterestDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct ClipDef
    {
        public uint Size;
        public float Strength;
        public byte* Shake;
        public double Start;
        public double End;
        public Key* Keys;
        public uint KeyCount;
        public static ClipDef Create()
        {
            ClipDef made;
            Native.shd_clip_def_init(&made, (UIntPtr)sizeof(ClipDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct TimelineDef
    {
        public uint Size;
        public uint ClipCount;
        public ClipDef* Clips;
        public byte* Name;
        public static TimelineDef Create()
        {
            TimelineDef made;
            Native.shd_timeline_def_init(&made, (UIntPtr)sizeof(TimelineDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Message
    {
        public fixed byte Text[1024];
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct PlayDef
    {
        public uint Size;
        public float Strength;
        public double Delay;
        public double Duration;
        public Plays Plays;
        public fixed float Direction[3];
        public uint Seed;
        public Bool HasSeed;
        public float GetDirection(int i)
        { fixed (float* at = Direction) return at[Native.Index(i, 3)]; }
        public void SetDirection(float x, float y, float z)
        { fixed (float* at = Direction) { at[0] = x; at[1] = y; at[2] = z; } }
        public static PlayDef Create()
        {
            PlayDef made;
            Native.shd_play_def_init(&made, (UIntPtr)sizeof(PlayDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct PlaceDef
    {
        public uint Size;
        public uint Tags;
        public fixed double Position[3];
        public float Inner;
        public float Outer;
        public float Falloff;
        public float Speed;
        public Bool Directional;
        public double GetPosition(int i)
        { fixed (double* at = Position) return at[Native.Index(i, 3)]; }
        public void SetPosition(double x, double y, double z)
        { fixed (double* at = Position) { at[0] = x; at[1] = y; at[2] = z; } }
        public static PlaceDef Create()
        {
            PlaceDef made;
            Native.shd_place_def_init(&made, (UIntPtr)sizeof(PlaceDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct ShakePose
    {
        public float Forward;
        public float Right;
        public float Up;
        public float Pitch;
        public float Yaw;
        public float Roll;
        public float Lens;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct View
    {
        public fixed double Position[3];
        public fixed float Rotation[4];
        public float Fov;
        public float Zoom;
        public double GetPosition(int i)
        { fixed (double* at = Position) return at[Native.Index(i, 3)]; }
        public void SetPosition(double x, double y, double z)
        { fixed (double* at = Position) { at[0] = x; at[1] = y; at[2] = z; } }
        public float GetRotation(int i)
        { fixed (float* at = Rotation) return at[Native.Index(i, 4)]; }
        public void SetRotation(float x, float y, float z, float w)
        { fixed (float* at = Rotation) { at[0] = x; at[1] = y; at[2] = z; at[3] = w; } }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Rumble
    {
        public float Low;
        public float High;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct SampleDef
    {
        public uint Size;
        public uint Reserved;
        public long Time;
        public long Window;
        public ShakePose* Poses;
        public UIntPtr PoseStride;
        public View* Views;
        public UIntPtr ViewStride;
        public Shot* Shots;
        public UIntPtr ShotStride;
        public Angles* Aims;
        public UIntPtr AimStride;
        public static SampleDef Create()
        {
            SampleDef made;
            Native.shd_sample_def_init(&made, (UIntPtr)sizeof(SampleDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct ComposeDef
    {
        public uint Size;
        public Bool LevelHorizon;
        public Angles Aim;
        public fixed float Up[3];
        public float GetUp(int i)
        { fixed (float* at = Up) return at[Native.Index(i, 3)]; }
        public void SetUp(float x, float y, float z)
        { fixed (float* at = Up) { at[0] = x; at[1] = y; at[2] = z; } }
        public static ComposeDef Create()
        {
            ComposeDef made;
            Native.shd_compose_def_init(&made, (UIntPtr)sizeof(ComposeDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct CameraReadout
    {
        public uint Size;
        public Bool Enabled;
        public CameraHandle Watching;
        public Locomotion Locomotion;
        public float Stride;
        public float StrideWeight;
        public float Effort;
        public uint PlayCount;
        public byte* Clock;
        public byte* Profile;
        public long Time;
        public double TimeScale;
        public static CameraReadout Create()
        {
            CameraReadout made;
            Native.shd_camera_readout_init(&made, (UIntPtr)sizeof(CameraReadout));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct GroupReadout
    {
        public uint Size;
        public ShakePose Sum;
        public fixed float Meter[3];
        public float Scale;
        public float Comfort;
        public float Duck;
        public float GetMeter(int i)
        { fixed (float* at = Meter) return at[Native.Index(i, 3)]; }
        public void SetMeter(float x, float y, float z)
        { fixed (float* at = Meter) { at[0] = x; at[1] = y; at[2] = z; } }
        public static GroupReadout Create()
        {
            GroupReadout made;
            Native.shd_group_readout_init(&made, (UIntPtr)sizeof(GroupReadout));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct PlayReadout
    {
        public uint Size;
        public Source Source;
        public Playback Playback;
        public Shake Shake;
        public double Age;
        public float Strength;
        public Bool Stopping;
        public uint LayerCount;
        public fixed float Levels[32];
        public ShakePose
            Layers0, Layers1, Layers2, Layers3, Layers4, Layers5, Layers6, Layers7, Layers8,
            Layers9, Layers10, Layers11, Layers12, Layers13, Layers14, Layers15, Layers16, Layers17,
            Layers18, Layers19, Layers20, Layers21, Layers22, Layers23, Layers24, Layers25,
            Layers26, Layers27, Layers28, Layers29, Layers30, Layers31;
        public float GetLevels(int i)
        { fixed (float* at = Levels) return at[Native.Index(i, 32)]; }
        public static PlayReadout Create()
        {
            PlayReadout made;
            Native.shd_play_readout_init(&made, (UIntPtr)sizeof(PlayReadout));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct RecorderDef
    {
        public uint Size;
        public uint HashEvery;
        public double SnapshotEvery;
        public double FlushEvery;
        public double LongestRollback;
        public double KeepLast;
        public static RecorderDef Create()
        {
            RecorderDef made;
            Native.shd_recorder_def_init(&made, (UIntPtr)sizeof(RecorderDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct RecorderInfo
    {
        public uint Size;
        public Status Status;
        public long Duration;
        public ulong StepCount;
        public ulong Written;
        public static RecorderInfo Create()
        {
            RecorderInfo made;
            Native.shd_recorder_info_init(&made, (UIntPtr)sizeof(RecorderInfo));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct PlayerDef
    {
        public uint Size;
        public Bool CheckHashes;
        public ulong MemoryLimit;
        public WorldDef* World;
        public static PlayerDef Create()
        {
            PlayerDef made;
            Native.shd_player_def_init(&made, (UIntPtr)sizeof(PlayerDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct PlayerInfo
    {
        public uint Size;
        public Bool CutShort;
        public long Duration;
        public ulong StepCount;
        public ulong Step;
        public long StepEnd;
        public uint SlotCount;
        public uint Reserved;
        public uint FormatVersion;
        public uint MotionVersion;
        public ulong BytesLeftOut;
        public Bool CanCheckHashes;
        public uint Padding;
        public static PlayerInfo Create()
        {
            PlayerInfo made;
            Native.shd_player_info_init(&made, (UIntPtr)sizeof(PlayerInfo));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct CameraStay
    {
        public CameraHandle Camera;
        public long Start;
        public long End;
        public byte* Name;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct StagedSignal
    {
        public byte* Signal;
        public double Value;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct StagedEvent
    {
        public byte* Event;
        public double At;
        public float Strength;
        public uint Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct TrackDef
    {
        public uint Size;
        public TrackSpace Space;
        public byte* File;
        public byte* Camera;
        public byte* Animation;
        public byte* Columns;
        public double Fps;
        public double Start;
        public double CutRatio;
        public RotationOrder RotationOrder;
        public UpAxis Up;
        public static TrackDef Create()
        {
            TrackDef made;
            Native.shd_track_def_init(&made, (UIntPtr)sizeof(TrackDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct SceneDef
    {
        public uint Size;
        public Bool HoldPeaks;
        public WorldDef* World;
        public ComfortDef* Comfort;
        public byte** Cameras;
        public uint CameraCount;
        public uint Copies;
        public ulong SnapshotBytes;
        public double Duration;
        public StagedSignal* Signals;
        public StagedEvent* Events;
        public uint SignalCount;
        public uint EventCount;
        public float Strength;
        public uint Seed;
        public TrackDef* Track;
        public double BurstInterval;
        public uint BurstCount;
        public Bool Rumble;
        public byte* Shakes;
        public static SceneDef Create()
        {
            SceneDef made;
            Native.shd_scene_def_init(&made, (UIntPtr)sizeof(SceneDef));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct SceneInfo
    {
        public uint Size;
        public Origin Origin;
        public WorldSpace Space;
        public uint CameraCount;
        public long Duration;
        public long StepEnd;
        public double TickRate;
        public FovAxis FovAxis;
        public float Aspect;
        public long Start;
        public double TrackRate;
        public static SceneInfo Create()
        {
            SceneInfo made;
            Native.shd_scene_info_init(&made, (UIntPtr)sizeof(SceneInfo));
            return made;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct FramesDef
    {
        public uint Size;
        public Bool HoldPeaks;
        public double Fps;
        public double Speed;
        public double Shutter;
        public uint Samples;
        public uint Reserved;
        public static FramesDef Create()
        {
            FramesDef made;
            Native.shd_frames_def_init(&made, (UIntPtr)sizeof(FramesDef));
            return made;
        }
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void* AllocateFn(UIntPtr size, UIntPtr alignment, void* user);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void ReleaseFn(void* memory, UIntPtr size, void* user);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void JobFn(uint index, uint worker, void* context);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void ParallelForFn(IntPtr job, uint count, void* context, void* user);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate uint WriteFn(void* bytes, UIntPtr size, void* user);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate uint ReadFn(ulong offset, void* bytes, UIntPtr size, void* user);
}
