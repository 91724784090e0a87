using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Shudder
{
    /// <summary>A shd_world, used by one thread at a time. Each call of the C API that takes a
    /// world is a method; World.g.cs has most of them. Those of a frame make no garbage.</summary>
    public sealed unsafe partial class World : IDisposable
    {
        // Room for the two names of a call. A longer name is cut to this many characters, which is
        // still past the limit, so the library refuses it.
        const int NameChars = 2 * Constants.MaxName, NameBytes = 3 * NameChars + 1;

        IntPtr handle, names;

        /// <summary>For the calls in Native.</summary>
        public IntPtr Handle =>
            handle != IntPtr.Zero ? handle : throw new ObjectDisposedException(nameof(World));

        public World(WorldSpace space = WorldSpace.Unity, ulong seed = 0, string backend = null)
        {
            using (var pins = new Pins())
            {
                WorldDef def = WorldDef.Create();
                def.Space = space;
                def.Seed = seed;
                def.Backend = pins.Text(backend);
                Open(def);
            }
        }

        public World(WorldDef def) { Open(def); }

        void Open(WorldDef def)
        {
            IntPtr made;
            Status status = Native.shd_world_create(&def, &made);
            if (status == Status.Unsupported)
                throw new ShudderException(status, "backend: must be one that runs here: " +
                                                       string.Join(", ", Native.Backends()));
            if (status != Status.Ok)
                throw new ShudderException(status, Native.Text(Native.shd_status_text(status)));
            handle = made;
            names = Marshal.AllocHGlobal(2 * NameBytes);
        }

        /// <summary>There is no finalizer: one could run in the middle of a call.</summary>
        public void Dispose()
        {
            if (handle == IntPtr.Zero) return;
            Native.shd_world_destroy(handle);
            Marshal.FreeHGlobal(names);
            handle = names = IntPtr.Zero;
        }

        /// <summary>An instant inside the last step. Any of the outputs may be empty.</summary>
        public void Sample(ReadOnlySpan<CameraHandle> cameras, long time, long window,
                           Span<ShakePose> poses, Span<View> views = default(Span<View>),
                           Span<Shot> shots = default(Span<Shot>),
                           Span<Angles> aims = default(Span<Angles>))
        {
            int count = cameras.Length;
            fixed (CameraHandle* camerasAt = &MemoryMarshal.GetReference(cameras))
            fixed (ShakePose* posesAt = &MemoryMarshal.GetReference(poses))
            fixed (View* viewsAt = &MemoryMarshal.GetReference(views))
            fixed (Shot* shotsAt = &MemoryMarshal.GetReference(shots))
            fixed (Angles* aimsAt = &MemoryMarshal.GetReference(aims))
            {
                SampleDef def = SampleDef.Create();
                def.Time = time;
                def.Window = window;
                def.Poses = Wanted(poses.Length, count) ? posesAt : null;
                def.Views = Wanted(views.Length, count) ? viewsAt : null;
                def.Shots = Wanted(shots.Length, count) ? shotsAt : null;
                def.Aims = Wanted(aims.Length, count) ? aimsAt : null;
                Check(Native.shd_sample(Handle, camerasAt, (UIntPtr)count, &def));
            }
        }

        /// <summary>Any shot with a pose applied, as Apply would give it. It needs no world.
        /// </summary>
        public static View Compose(WorldSpace space, Shot shot, ShakePose pose,
                                   ComposeDef? def = null)
        {
            View view;
            ComposeDef how = def ?? ComposeDef.Create();
            Status status = Native.shd_compose(space, &shot, &pose, &how, &view);
            if (status != Status.Ok)
                throw new ShudderException(status, Native.Text(Native.shd_status_text(status)));
            return view;
        }

        public Reason Explain(CameraHandle camera, Shake shake, out string text)
        {
            Reason reason;
            byte* sentence;
            Check(Native.shd_explain(Handle, camera, shake, &reason, &sentence));
            text = Native.Text(sentence);
            return reason;
        }

        /// <summary>Adds or replaces the shakes in a shake file's text, which `name` stands for in
        /// messages, and returns a warning for each that drew one. This alone needs the library
        /// shudder-files.</summary>
        public List<string> ShakesFromJson(string json, string name = null)
        {
            using (var pins = new Pins())
            {
                IntPtr file;
                Message error;
                var size = (UIntPtr)Encoding.UTF8.GetByteCount(json);
                Status status = Native.shd_shake_file_parse(pins.Text(json), size, pins.Text(name),
                                                            &file, &error);
                if (status != Status.Ok)
                    throw new ShudderException(status, Native.Text(error.Text));
                try
                {
                    var warnings = new List<string>();
                    ShakeDef* def;
                    for (uint i = 0; (def = Native.shd_shake_file_shake(file, i)) != null; i++)
                    {
                        ShakeAdd(*def);
                        if (Warning() != "") warnings.Add($"{Native.Text(def->Name)}: {Warning()}");
                    }
                    return warnings;
                }
                finally
                {
                    Native.shd_shake_file_destroy(file);
                }
            }
        }

        void Check(Status status)
        {
            if (status != Status.Ok)
                throw new ShudderException(status, Native.Text(Native.shd_world_error(handle)));
        }

        byte* Utf8(string name, int which)
        {
            if (name == null) return null;
            Native.RefuseZeros(name);
            byte* bytes = (byte*)names + which * NameBytes;
            int length = Math.Min(name.Length, NameChars);
            fixed (char* chars = name)
                bytes[Encoding.UTF8.GetBytes(chars, length, bytes, NameBytes)] = 0;
            return bytes;
        }

        static UIntPtr InputStride(int given, int cameras, int size)
        {
            if (given <= 1) return UIntPtr.Zero;
            if (given == cameras) return (UIntPtr)size;
            throw new ArgumentException(
                $"Got {given} values for {cameras} cameras: give one, or one each.");
        }

        static UIntPtr OutputStride(int room, int cameras, int size)
        {
            if (room >= cameras) return (UIntPtr)size;
            throw new ArgumentException(
                $"There is room for {room} results, but {cameras} cameras.");
        }

        // An empty one stands for NULL, which the library takes or refuses.
        static void WholeVector(int given, int length)
        {
            if (given != 0 && given != length)
                throw new ArgumentException($"Got {given} numbers for a vector of {length}.");
        }

        static bool Wanted(int room, int cameras) =>
            room > 0 && OutputStride(room, cameras, 1) != UIntPtr.Zero;
    }
}
