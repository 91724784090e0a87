using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Shudder
{
    /// <summary>Keeps the names and lists of a definition in place until it is disposed. The
    /// library copies what it is given, so that can be straight after the call.</summary>
    public sealed unsafe class Pins : IDisposable
    {
        readonly List<GCHandle> held = new List<GCHandle>();

        public byte* Text(string text)
        {
            if (text == null) return null;
            Native.RefuseZeros(text);
            return (byte*)List(Encoding.UTF8.GetBytes(text + "\0"));
        }

        public byte** Texts(params string[] texts) =>
            (byte**)List(Array.ConvertAll(texts, text => (IntPtr)Text(text)));

        public void* List<T>(params T[] items) where T : struct
        {
            GCHandle handle = GCHandle.Alloc(items, GCHandleType.Pinned);
            held.Add(handle);
            return (void*)handle.AddrOfPinnedObject();
        }

        public void Dispose()
        {
            foreach (GCHandle handle in held) handle.Free();
            held.Clear();
        }
    }
}
