package citadel.cook.geometry;

import citadel.map.MapException;
import citadel.map.MeshBuilder;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;

/** Builds a mesh in which corners that round to the same thousandth of a unit are one vertex. Not thread-safe. */
public final class Welder {
    private static final double STEPS_PER_UNIT = 1000;
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private final MeshBuilder mesh = new MeshBuilder();

    /** An open-addressed table of 1 + a vertex's index, at most half full. A map of boxes takes ten times the room. */
    private int[] slots = new int[1024];

    /** Returns false, and adds nothing, if the triangle has no area once it is welded. Coordinates must be floats. */
    public boolean triangle(Vec3 a, Vec3 b, Vec3 c) throws MapException {
        if (areOne(a, b) || areOne(b, c) || areOne(c, a)) {
            return false;
        }
        Vec3 first = welded(a);
        if (welded(b).minus(first).cross(welded(c).minus(first)).length() == 0) {
            return false;
        }
        mesh.triangle(vertex(a), vertex(b), vertex(c));
        return true;
    }

    public TriangleMesh build() throws MapException {
        return mesh.build();
    }

    private Vec3 welded(Vec3 point) {
        int entry = slots[slot(point)];
        return entry == 0 ? point : mesh.position(entry - 1);
    }

    private int vertex(Vec3 point) throws MapException {
        if (2 * mesh.vertexCount() >= slots.length) {
            slots = new int[2 * slots.length];
            for (int vertex = 0; vertex < mesh.vertexCount(); vertex++) {
                slots[slot(mesh.position(vertex))] = vertex + 1;
            }
        }
        int slot = slot(point);
        if (slots[slot] == 0) {
            slots[slot] = 1 + mesh.vertex(point.x(), point.y(), point.z());
        }
        return slots[slot] - 1;
    }

    private int slot(Vec3 point) {
        long hash = mix(mix(mix(0, point.x()), point.y()), point.z());
        int slot = (int) (hash >>> 32) & (slots.length - 1);
        while (slots[slot] != 0 && !areOne(mesh.position(slots[slot] - 1), point)) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private static long mix(long hash, double coordinate) {
        long bits = hash ^ Double.doubleToLongBits(step(coordinate));
        return (bits ^ (bits >>> 32)) * MIX;
    }

    private static boolean areOne(Vec3 a, Vec3 b) {
        return step(a.x()) == step(b.x()) && step(a.y()) == step(b.y()) && step(a.z()) == step(b.z());
    }

    private static double step(double coordinate) {
        return Math.floor(coordinate * STEPS_PER_UNIT + 0.5);
    }
}
