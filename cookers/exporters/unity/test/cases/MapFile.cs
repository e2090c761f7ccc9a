using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Numerics;
using System.Text;

// Reads a file by docs/internals/file-format.md, sharing no code with the writer.
sealed class MapFile
{
    public sealed class Marker
    {
        public string Name, Type;
        public Vector3 Position, Size;
        public Quaternion Rotation;
        public object[] Properties;
    }

    public readonly byte[] Bytes;
    public readonly List<int> Sections = new List<int>();
    public string Name;
    public Vector3 Min, Max;
    public Vector3[] Vertices;
    public Vector3[][] Triangles;
    public string[] Surfaces;
    public Marker[] Markers = new Marker[0];
    private int at = 8;

    public MapFile(string path)
    {
        Bytes = File.ReadAllBytes(path);
        Check.Equal("CMAP\0\0\0\u0001", Encoding.ASCII.GetString(Bytes, 0, 8));
        while (at < Bytes.Length)
        {
            Sections.Add(Int(4));
            int end = Int(4) + at;
            ReadSection(Sections.Last());
            Check.Equal(end, at);
        }
    }

    // Positive when the faces point outwards.
    public double Volume => Triangles.Sum(t => (double)Vector3.Dot(t[0], Vector3.Cross(t[1], t[2]))) / 6;

    public double Area => Triangles.Sum(t => (double)Normal(t).Length()) / 2;

    public static Vector3 Normal(Vector3[] t) => Vector3.Cross(t[1] - t[0], t[2] - t[0]);

    public void CheckClosed()
    {
        var edges = new HashSet<Tuple<Vector3, Vector3>>(Triangles.SelectMany(t => t.Select((p, i) => Tuple.Create(p, t[(i + 1) % 3]))));
        Check.Equal(3 * Triangles.Length, edges.Count);
        Check.True(edges.All(edge => edges.Contains(Tuple.Create(edge.Item2, edge.Item1))), "each edge to have a twin");
    }

    private void ReadSection(int id)
    {
        switch (id)
        {
            case 1:
                Name = Text();
                Min = Point();
                Max = Point();
                break;
            case 2:
                Vertices = Many(Int(4), Point);
                Triangles = Many(Int(4), () => Many(3, () => Vertices[Int(4)]));
                break;
            case 0x100:
                Check.Equal(1, Int(1));
                Check.Equal(1.0, Double());
                break;
            case 0x101:
                string[] names = new[] { "" }.Concat(Many(Int(2), Text)).ToArray();
                Surfaces = Many(Triangles.Length, () => names[Int(2)]);
                break;
            case 0x103:
                Markers = Many(Int(4), ReadMarker);
                break;
            case 0x106:
                Check.Equal(Bytes.Length, Int(4));
                Check.Equal(GzipCrc(), Int(4));
                break;
        }
    }

    // A gzip stream ends with zlib's CRC-32 of its contents, then their length.
    private int GzipCrc()
    {
        var packed = new MemoryStream();
        using (var gzip = new GZipStream(packed, CompressionMode.Compress))
        {
            gzip.Write(Bytes, 0, at);
            gzip.Write(Bytes, at + 4, Bytes.Length - at - 4);
        }
        byte[] stream = packed.ToArray();
        return BitConverter.ToInt32(stream, stream.Length - 8);
    }

    private Marker ReadMarker()
    {
        int end = Int(4) + at;
        var marker = new Marker { Name = Text(), Type = Text(), Position = Point(), Rotation = new Quaternion(Point(), Float()), Size = Point() };
        marker.Properties = Many(Int(2), () => new[] { Text(), Value(Int(1)) }).SelectMany(pair => pair).ToArray();
        Check.Equal(end, at);
        return marker;
    }

    private object Value(int tag) => tag == 0 ? Text() : tag == 1 ? (object)Double() : Int(1) == 1;

    private static T[] Many<T>(int count, Func<T> read) => Enumerable.Range(0, count).Select(_ => read()).ToArray();

    private int Int(int bytes) => bytes == 0 ? 0 : Int(bytes - 1) << 8 | Bytes[at++];

    private float Float() => BitConverter.ToSingle(BitConverter.GetBytes(Int(4)), 0);

    private double Double() => BitConverter.Int64BitsToDouble((long)Int(4) << 32 | (uint)Int(4));

    private Vector3 Point() => new Vector3(Float(), Float(), Float());

    private string Text() => new UTF8Encoding(false, true).GetString(Many(Int(2), () => Bytes[at++]));
}
