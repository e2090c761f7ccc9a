using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

namespace Citadel.MapExporter.Core
{
    /// <summary>The bytes of a .map file, as docs/internals/file-format.md gives them.</summary>
    internal sealed class CmapWriter
    {
        private const uint Magic = 0x434D4150, Version = 1;
        private const byte YUp = 1, TextTag = 0, NumberTag = 1, BooleanTag = 2;
        private const long MaxFileBytes = 1L << 30;

        private enum Id
        {
            Metadata = 1, Collision = 2, Frame = 0x100, Surfaces = 0x101, Markers = 0x103, Checksum = 0x106
        }

        [StructLayout(LayoutKind.Explicit)]
        private struct FloatBits
        {
            [FieldOffset(0)] public float Value;
            [FieldOffset(0)] public uint Bits;
        }

        private readonly MemoryStream stream;

        private CmapWriter(int capacity)
        {
            stream = new MemoryStream(capacity);
        }

        /// <summary>Returns the text if the format can hold it.</summary>
        public static string Fitting(string text, string owner, string what)
        {
            if (Encoding.UTF8.GetByteCount(text) > ushort.MaxValue)
            {
                throw new ExportException(owner, $"its {what} is longer than 65,535 bytes. Shorten it.");
            }
            return text;
        }

        public static ArraySegment<byte> Write(string name, WeldedMesh mesh, Surfaces surfaces, List<Marker> markers) =>
            new CmapWriter(12 * mesh.Vertices.Count + 14 * mesh.TriangleCount + (1 << 20))
                .Map(name, mesh, surfaces, markers);

        private ArraySegment<byte> Map(string name, WeldedMesh mesh, Surfaces surfaces, List<Marker> markers)
        {
            U32(Magic);
            U32(Version);
            Section(Id.Metadata, () =>
            {
                Text(name);
                Point(mesh.Vertices.Aggregate((a, b) => a.Min(b)));
                Point(mesh.Vertices.Aggregate((a, b) => a.Max(b)));
            });
            // Ahead of the collision, so that a file cut between two sections cannot pass for a whole one.
            Section(Id.Checksum, () => BigEndian(0, 8));
            int crcAt = (int)stream.Position - 4;
            Section(Id.Collision, () =>
            {
                U32(mesh.Vertices.Count);
                mesh.Vertices.ForEach(Point);
                U32(mesh.TriangleCount);
                mesh.Indices.ForEach(index => U32(index));
            });
            Section(Id.Frame, () =>
            {
                stream.WriteByte(YUp);
                F64(1);
            });
            if (surfaces.Names.Count > 0)
            {
                Section(Id.Surfaces, () =>
                {
                    U16(surfaces.Names.Count);
                    surfaces.Names.ForEach(Text);
                    surfaces.OfTriangle.ForEach(number => U16(number));
                });
            }
            if (markers.Count > 0)
            {
                Section(Id.Markers, () =>
                {
                    U32(markers.Count);
                    markers.ForEach(marker => BehindLength(() => Fields(marker)));
                });
            }
            int length = (int)stream.Length;
            Patch(crcAt - 4, length);
            byte[] bytes = stream.GetBuffer();
            Patch(crcAt, Crc32.Update(Crc32.Update(0, bytes, 0, crcAt), bytes, crcAt + 4, length));
            return new ArraySegment<byte>(bytes, 0, length);
        }

        private void Fields(Marker marker)
        {
            Text(marker.Name);
            Text(marker.Type);
            Point(marker.At.Position);
            Point(marker.At.Rotation.Axis);
            F32(marker.At.Rotation.W);
            Point(marker.Size);
            U16(marker.Properties.Count);
            foreach (KeyValuePair<string, object> property in marker.Properties)
            {
                Text(property.Key);
                if (property.Value is double)
                {
                    stream.WriteByte(NumberTag);
                    F64((double)property.Value);
                }
                else if (property.Value is bool)
                {
                    stream.WriteByte(BooleanTag);
                    stream.WriteByte(Convert.ToByte(property.Value));
                }
                else
                {
                    stream.WriteByte(TextTag);
                    Text((string)property.Value);
                }
            }
        }

        private void Section(Id id, Action body)
        {
            U32((long)id);
            BehindLength(body);
        }

        private void BehindLength(Action body)
        {
            long start = stream.Position;
            U32(0);
            body();
            if (stream.Length > MaxFileBytes)
            {
                throw new ExportException("The map is above the limit of 1 GiB. Simplify the level or split it.");
            }
            Patch(start, stream.Position - start - 4);
        }

        private void Patch(long position, long value)
        {
            stream.Position = position;
            U32(value);
            stream.Position = stream.Length;
        }

        private void Text(string text)
        {
            byte[] utf8 = Encoding.UTF8.GetBytes(text);
            U16(utf8.Length);
            stream.Write(utf8, 0, utf8.Length);
        }

        private void Point(Vec3 point)
        {
            F32(point.X);
            F32(point.Y);
            F32(point.Z);
        }

        private void F32(double value) => U32(new FloatBits { Value = (float)value }.Bits);

        private void F64(double value) => BigEndian(BitConverter.DoubleToInt64Bits(value), 8);

        private void U16(int value) => BigEndian(value, 2);

        private void U32(long value) => BigEndian(value, 4);

        private void BigEndian(long value, int bytes)
        {
            for (int shift = 8 * (bytes - 1); shift >= 0; shift -= 8)
            {
                stream.WriteByte((byte)(value >> shift & 0xFF));
            }
        }
    }
}
