// As much of UnityEngine as the component in docs/engines.md uses, and a loop to run it.
using System;
using System.Reflection;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w)
        {
            this.x = x; this.y = y; this.z = z; this.w = w;
        }
    }

    public class Transform
    {
        public Vector3 position;
        public Quaternion rotation = new Quaternion(0, 0, 0, 1);
        public void SetPositionAndRotation(Vector3 at, Quaternion to) { position = at; rotation = to; }
    }

    public class MonoBehaviour { public Transform transform = new Transform(); }
    public class Camera : MonoBehaviour { public float fieldOfView; }
    public static class Time { public static float timeScale = 1, unscaledDeltaTime = 1f / 60; }
}

static class Loop
{
    static int Main()
    {
        var shaken = new Shaken { view = new UnityEngine.Camera() };
        Action<string> send = name => typeof(Shaken)
            .GetMethod(name, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(shaken, null);
        send("OnEnable");
        shaken.Fire();
        for (int frame = 0; frame < 3; frame++) send("LateUpdate");
        send("OnDisable");
        return shaken.view.transform.rotation.x < -0.001 ? 0 : 1; // Recoil looks up.
    }
}
