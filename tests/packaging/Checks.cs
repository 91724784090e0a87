// Uses the C# binding as a game would. The first argument chooses what it prints or checks.
using System;
using System.Linq;
using System.Runtime.InteropServices;
using Shudder;

static unsafe class Checks
{
    static void Expect(bool held, string what)
    {
        if (!held) throw new Exception("expected " + what);
    }

    static T Refused<T>(Action call) where T : Exception
    {
        try { call(); } catch (T error) { return error; }
        throw new Exception("expected a " + typeof(T).Name);
    }

    static void Hash(ref ulong hash, void* bytes, int size)
    {
        hash ^= 0xcbf29ce484222325;
        for (int i = 0; i < size; i++) hash = unchecked((hash ^ ((byte*)bytes)[i]) * 0x100000001b3);
    }

    /// <summary>The scene "library" of tests/platforms: its poses, views and state.</summary>
    static string Golden(string backend)
    {
        using (var world = new World(WorldSpace.Unreal, 0x5eed0f5ca1ab1e5, backend))
        {
            foreach (string name in Native.LibraryShakes())
            {
                Shake shake = world.ShakeFromLibrary(name);
                world.Play(world.CameraAdd(), shake);
            }
            foreach (string name in Native.LibraryRigs())
            {
                world.RigFromLibrary(name);
                world.SetRig(world.CameraAdd(), name, 0);
            }
            int count = world.CameraList(null);
            var cameras = new CameraHandle[count];
            var poses = new ShakePose[count];
            var views = new View[count];
            var shots = new Shot[count];
            var aims = new Angles[count];
            ulong poseHash = 0, viewHash = 0, stateHash = 0;
            world.CameraList(cameras);
            world.AddTrauma(cameras, new[] { 1f });

            for (int frame = 0; frame < 30; frame++)
            {
                bool airborne = frame >= 12 && frame < 20;
                var runner = new Character { Flags = Constants.CharacterSprinting };
                runner.SetVelocity(200 + 15 * frame, 60, airborne ? 150 * (14 - frame) : 0);
                if (!airborne) runner.Flags |= Constants.CharacterGrounded;
                world.SetCharacters(cameras, new[] { runner });
                world.StepTime(Constants.Second / 30);

                WorldInfo info = world.GetInfo();
                world.Sample(cameras, info.Time - info.LastStep / 3,
                             frame % 2 == 1 ? 0 : Constants.Second / 24, poses, views, shots, aims);
                for (int pass = 0; pass < 2; pass++)
                {
                    for (int i = 0; i < count; i++)
                    {
                        fixed (void* at = &poses[i]) Hash(ref poseHash, at, sizeof(ShakePose));
                        fixed (void* at = &views[i]) Hash(ref viewHash, at, sizeof(View));
                        fixed (void* at = &shots[i]) Hash(ref viewHash, at, sizeof(Shot));
                        fixed (void* at = &aims[i]) Hash(ref viewHash, at, sizeof(Angles));
                    }
                    world.CameraPoseMany(cameras, poses);
                    world.Apply(cameras, views);
                    world.GetAims(cameras, aims);
                }
            }
            ulong state = world.StateHash();
            Hash(ref stateHash, &state, sizeof(ulong));
            return $"{backend} {poseHash} {viewHash} {stateHash}";
        }
    }

    /// <summary>Pinning is refused for a struct that is not blittable.</summary>
    static void Layouts()
    {
        foreach (Type type in typeof(World).Assembly.GetExportedTypes())
        {
            if (!type.IsValueType || type.IsEnum || type == typeof(Bool)) continue;
            GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free();
            Console.WriteLine($"{type.Name} {Marshal.SizeOf(type)}");
            foreach (var field in type.GetFields())
                Console.WriteLine($"{type.Name}.{field.Name} {Marshal.OffsetOf(type, field.Name)}");
        }
    }

    static void Garbage(World world)
    {
        var cameras = new CameraHandle[4];
        var poses = new ShakePose[4];
        var views = new View[4];
        var values = new float[4];
        var events = new FiredEvent[16];
        var snapshot = new byte[1 << 20];
        world.CameraAddMany(cameras);
        Shake rifle = world.ShakeFromLibrary("weapon_rifle");
        var shot = new Shot { Fov = 60 };
        shot.SetRotation(0, 0, 0, 1);
        PlayDef hard = PlayDef.Create();
        hard.Strength = 2;

        long before = 0;
        for (int frame = 0; frame < 300; frame++)
        {
            if (frame == 1) before = GC.GetAllocatedBytesForCurrentThread();
            world.SetShots(cameras[0], shot);
            world.SetValues(cameras, "größe", values);
            world.PushScale(cameras, "impacts", "menu", 0.5f);
            world.SendEvent(cameras, "land", 1, 0);
            world.SetStrength(world.Play(cameras[1], rifle, hard), 1);
            world.Step(1.0 / 60);
            world.CameraPoseMany(cameras, poses);
            world.Apply(cameras, views);
            world.Sample(cameras, world.GetInfo().Time, 0, poses);
            Expect(world.GetEvents(cameras, events) == 4, "four events");
            int size = world.SnapshotSave(snapshot);
            world.SnapshotRestore(new ReadOnlySpan<byte>(snapshot, 0, size), 0);
        }
        long made = GC.GetAllocatedBytesForCurrentThread() - before;
        GC.KeepAlive(new byte[1]);
        long seen = GC.GetAllocatedBytesForCurrentThread() - before;
        Expect(made == 0 && seen > 0, $"no garbage, not {made} bytes, and to see one small array");
        Expect(world.GetScale(cameras[0], "impacts", "menu") == 0.5f, "both names of a call");
    }

    static void Errors(World world)
    {
        var cameras = new CameraHandle[3];
        world.CameraAddMany(cameras);
        var error = Refused<ShudderException>(() => world.ShakeFind("größe"));
        Expect(error.Status == Status.NotFound && error.Message.Contains("größe"), error.Message);
        Expect(Refused<ShudderException>(() => world.CameraPose(new CameraHandle())).Status ==
               Status.Stale, "a stale handle");
        Refused<ShudderException>(() => world.SendEvent(cameras, new string('€', 5000), 1, 0));
        Refused<ShudderException>(() => new World(backend: "abacus"));
        Refused<ArgumentException>(() => world.CameraPoseMany(cameras, new ShakePose[2]));
        Refused<ArgumentException>(() => world.SetFocus(cameras, new float[2]));
        Refused<ArgumentException>(() => world.SendEvent(cameras, "a\0b", 1, 0));

        error = Refused<ShudderException>(() => world.ShakesFromJson("{\"name\": \"a\", \"layers\": [], \"nmae\": 1}", "a.json"));
        Expect(error.Message.Contains("a.json") && error.Message.Contains("nmae"), error.Message);
        world.ShakesFromJson(@"{""name"": ""nod"", ""layers"": [
            {""kind"": ""kick"", ""tilt"": {""amount"": [2, 0, 0]}}]}");
        var warnings = world.ShakesFromJson(@"[{""name"": ""odd"", ""group"": ""x"",
            ""layers"": [{""kind"": ""kick""}]}, {""name"": ""fine""}]");
        Expect(warnings.Count == 1 && warnings[0].StartsWith("odd: "), "a warning of the first shake");
        string why;
        Expect(world.Explain(cameras[0], world.ShakeFind("nod"), out why) == Reason.NotRunning &&
               why != "", "an explanation");
        world.Play(cameras[0], world.ShakeFind("nod"));
        world.Step(0.1);
        Expect(world.CameraPose(cameras[0]).Pitch == 2, "the kick's amount");
        world.Dispose();
        Refused<ObjectDisposedException>(() => world.Step(1));
    }

    static void SplitScreen(World world)
    {
        var cameras = new CameraHandle[2];
        world.CameraAddMany(cameras);
        using (var pins = new Pins())
        {
            ClockDef slow = ClockDef.Create();
            slow.Name = pins.Text("slow");
            world.ClockAdd(slow);
            GroupDef quiet = world.GetGroup("impacts");
            quiet.Volume = 0.5f;
            ProfileDef profile = ProfileDef.Create();
            profile.Name = pins.Text("quiet");
            profile.Groups = &quiet;
            profile.GroupCount = 1;
            world.ProfileAdd(profile);
        }
        world.SetClock(cameras[0], "slow");
        world.SetClockScale("slow", 0.5);
        world.SetProfile(cameras[1], "quiet", 0);
        world.ShakesFromJson(@"{""name"": ""shove"", ""layers"": [{""kind"": ""kick"",
            ""event"": ""hit"", ""directional"": true, ""move"": {""amount"": [2, 0, 0]}}]}");
        world.PlayMany(cameras, world.ShakeFind("shove"));
        world.SendDirectedEvent(cameras, "hit", 1, 0, new[] { 1f, 0, 0 });

        var shot = new Shot { Fov = 60 };
        shot.SetRotation(0, 0, 0, 1);
        world.SetShots(cameras[1], shot);
        world.SetGrounds(cameras[1], new Ground());
        world.SetHeadHeights(cameras[1], 1.7f);
        world.ShiftOrigin(new[] { 0.0, 0, 8 });
        Refused<ArgumentException>(() => world.ShiftOrigin(new[] { 0.0, 8 }));
        MoveLimitDef wall = MoveLimitDef.Create();
        wall.Radius = 0;
        world.SetMoveLimits(cameras[0], wall);
        world.SetRumbleStrength(cameras[0], 1);
        world.Step(0.1);

        Expect(world.CameraPose(cameras[0]).Right == 0, "no room to move");
        Expect(world.GetRumble(cameras[0]).Low > 0 && world.GetRumble(cameras[1]).Low == 0,
               "rumble where it is on");
        Expect(world.ReadCamera(cameras[0]).Time == Constants.Second / 20, "a slow clock");
        ShakePose pose = world.CameraPose(cameras[1]);
        Expect(Math.Abs(pose.Right - 1) < 1e-4, $"half the shove, to the right, not {pose.Right}");
        shot.SetPosition(0, 0, -8);
        View composed = World.Compose(WorldSpace.Unity, shot, pose), view = world.Apply(cameras[1]);
        for (int axis = 0; axis < 3; axis++)
            Expect(composed.GetPosition(axis) == view.GetPosition(axis), "the view of Apply");
    }

    static void Main(string[] arguments)
    {
        using (var world = new World())
        {
            if (arguments[0] == "golden")
                Console.WriteLine(string.Join("\n", Native.Backends().Select(Golden)));
            else if (arguments[0] == "layouts") Layouts();
            else if (arguments[0] == "garbage") Garbage(world);
            else if (arguments[0] == "split") SplitScreen(world);
            else Errors(world);
        }
    }
}
