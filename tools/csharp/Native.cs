using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Shudder
{
    /// <summary>Every call of the C API, as it is. World is the safe way to most of them.</summary>
    public static unsafe partial class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Core = "__Internal"; // These platforms link plug-ins statically.
#else
        const string Core = "shudder";
#endif
        const string Files = "shudder-files";

        /// <summary>A copy of the library's UTF-8 text; null for null.</summary>
        public static string Text(byte* utf8)
        {
            if (utf8 == null) return null;
            int length = 0;
            while (utf8[length] != 0) length++;
            return Encoding.UTF8.GetString(utf8, length);
        }

        /// <summary>The names of a call such as shd_backend_name, up to its null.</summary>
        static string[] Names(Func<uint, string> nameAt)
        {
            var names = new System.Collections.Generic.List<string>();
            for (string name; (name = nameAt((uint)names.Count)) != null;) names.Add(name);
            return names.ToArray();
        }

        public static string[] Backends() => Names(i => Text(shd_backend_name(i)));
        public static string[] LibraryShakes() => Names(i => Text(shd_library_shake_name(i)));
        public static string[] LibraryRigs() => Names(i => Text(shd_library_rig_name(i)));

        internal static int Index(int index, int length)
        {
            if ((uint)index >= length) throw new ArgumentOutOfRangeException(nameof(index));
            return index;
        }

        internal static void RefuseZeros(string text)
        {
            if (text.IndexOf('\0') >= 0)
                throw new ArgumentException("Text for Shudder cannot hold the character 0.");
        }
    }

    /// <summary>shd_bool. A struct with a C# bool in it would not be blittable.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Bool
    {
        uint value;
        public static implicit operator bool(Bool flag) => flag.value != 0;
        public static implicit operator Bool(bool flag) => new Bool { value = flag ? 1u : 0u };
        public override string ToString() => (value != 0).ToString();
    }

    /// <summary>A refused call, which has changed nothing.</summary>
    public sealed class ShudderException : Exception
    {
        public Status Status { get; }
        public ShudderException(Status status, string message) : base(message) { Status = status; }
    }
}
