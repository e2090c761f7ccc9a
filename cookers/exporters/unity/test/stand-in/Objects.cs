// A stand-in for the parts of Unity that the package calls, with the signatures of Unity's scripting reference.
// Members that Unity lacks are internal: the tests can reach them, and the package cannot.
using System;
using System.Collections.Generic;
using System.Linq;
using N = System.Numerics;

[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Tests")]

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 zero => new Vector3();
        internal N.Vector3 Numeric => new N.Vector3(x, y, z);
    }

    public struct Quaternion { public float x, y, z, w; }

    public struct Matrix4x4
    {
        public float m00, m01, m02, m03, m10, m11, m12, m13, m20, m21, m22, m23;
        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) { throw new NotSupportedException(); }
    }

    [Flags]
    public enum HideFlags { None = 0, DontSaveInBuild = 16 }

    public class Object
    {
        public virtual string name { get; set; }
        public HideFlags hideFlags { get; set; }
        public static void DestroyImmediate(Object obj) => ((Component)obj).gameObject.Components.Remove((Component)obj);
    }

    public class Component : Object
    {
        public override string name { get { return gameObject.name; } set { gameObject.name = value; } }
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
    }

    public class MonoBehaviour : Component { }

    public sealed class LODGroup : Component { }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Components = new List<Component>();

        public GameObject(string name) { this.name = name; transform = AddComponent<Transform>(); }
        public Transform transform { get; }
        public bool isStatic { get; set; }
        public int layer { get; set; }
        public string tag { get; set; }
        public bool activeSelf { get; private set; } = true;
        public bool activeInHierarchy => activeSelf && (transform.Parent == null || transform.Parent.gameObject.activeInHierarchy);
        public void SetActive(bool value) => activeSelf = value;
        public bool CompareTag(string tag) => this.tag == tag;
        public T[] GetComponents<T>() => Components.OfType<T>().ToArray();
        public bool TryGetComponent<T>(out T component) => (component = GetComponents<T>().FirstOrDefault()) != null;

        public T[] GetComponentsInChildren<T>(bool includeInactive) => !includeInactive && !activeSelf ? new T[0] : GetComponents<T>()
            .Concat(transform.Children.SelectMany(child => child.gameObject.GetComponentsInChildren<T>(includeInactive))).ToArray();

        public T AddComponent<T>() where T : Component
        {
            T component = Activator.CreateInstance<T>();
            component.gameObject = this;
            Components.Add(component);
            return component;
        }
    }

    // System.Numerics does the arithmetic, so the core's own is checked against another's.
    public class Transform : Component
    {
        internal readonly List<Transform> Children = new List<Transform>();
        internal Transform Parent;
        internal int SiblingIndex;
        internal N.Quaternion LocalTurn = N.Quaternion.Identity;

        public Vector3 localPosition { get; set; }
        public Vector3 localScale { get; set; } = new Vector3(1, 1, 1);
        public int childCount => Children.Count;
        public Transform GetChild(int index) => Children[index];
        public int GetSiblingIndex() => SiblingIndex;
        public Vector3 position => new Vector3(World.M41, World.M42, World.M43);
        public Quaternion rotation => new Quaternion { x = Turn.X, y = Turn.Y, z = Turn.Z, w = Turn.W };

        public Vector3 lossyScale
        {
            get
            {
                N.Matrix4x4 m = World * N.Matrix4x4.CreateFromQuaternion(N.Quaternion.Inverse(Turn));
                return new Vector3(m.M11, m.M22, m.M33);
            }
        }

        public Matrix4x4 localToWorldMatrix
        {
            get
            {
                N.Matrix4x4 m = World;
                return new Matrix4x4
                {
                    m00 = m.M11, m01 = m.M21, m02 = m.M31, m03 = m.M41,
                    m10 = m.M12, m11 = m.M22, m12 = m.M32, m13 = m.M42,
                    m20 = m.M13, m21 = m.M23, m22 = m.M33, m23 = m.M43,
                };
            }
        }

        private N.Quaternion Turn => Parent == null ? LocalTurn : Parent.Turn * LocalTurn;

        private N.Matrix4x4 World => N.Matrix4x4.CreateScale(localScale.Numeric) * N.Matrix4x4.CreateFromQuaternion(LocalTurn)
            * N.Matrix4x4.CreateTranslation(localPosition.Numeric) * (Parent == null ? N.Matrix4x4.Identity : Parent.World);
    }

    public struct LayerMask { public static string LayerToName(int layer) => layer == 0 ? "Default" : layer == 4 ? "Water" : ""; }

    public enum LogType { Error, Assert, Warning, Log }

    public enum LogOption { None, NoStacktrace }

    public class Debug
    {
        internal static readonly List<string> Lines = new List<string>();

        public static void LogFormat(LogType logType, LogOption logOptions, Object context, string format, params object[] args) =>
            Lines.Add(string.Format(format, args));
    }

    public struct Color { public static Color cyan => new Color(); }

    public sealed class Gizmos
    {
        public static Color color { get; set; }
        public static Matrix4x4 matrix { get; set; }
        public static void DrawWireSphere(Vector3 center, float radius) { }
        public static void DrawWireCube(Vector3 center, Vector3 size) { }
    }

    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }

    public sealed class DisallowMultipleComponent : Attribute { }

    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        internal List<GameObject> Roots;
        public string path { get; internal set; }
        public string name => System.IO.Path.GetFileNameWithoutExtension(path);
        public bool isLoaded => Roots != null;
        public bool IsValid() => path != null;

        // Backwards, since the reference promises no order.
        public GameObject[] GetRootGameObjects() => Enumerable.Reverse(Roots).ToArray();
    }

    public class SceneManager
    {
        internal static readonly List<Scene> Open = new List<Scene>();
        internal static Scene Active;
        public static int sceneCount => Open.Count;
        public static Scene GetSceneAt(int index) => Open[index];
        public static Scene GetActiveScene() => Active;
    }
}
