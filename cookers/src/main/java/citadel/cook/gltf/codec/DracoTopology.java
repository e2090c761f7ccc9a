package citadel.cook.gltf.codec;

import static citadel.cook.gltf.codec.ByteReader.check;
import static citadel.cook.gltf.codec.CornerTable.NONE;
import static citadel.cook.gltf.codec.CornerTable.next;

import citadel.map.MapException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * The triangles of an Edgebreaker mesh, with the seams at which attributes such as normals change. Seams divide a vertex
 * into points, which are what glTF calls vertices. They are numbered as Draco numbers them, since a primitive's plain
 * attributes and morph targets go by those numbers.
 */
final class DracoTopology {
    private final CornerTable table;
    private final List<BitSet> seams;
    private final int[] points;
    private int pointCount;

    /** @param fanStarts for each vertex in order, the corner from which its points are numbered */
    DracoTopology(CornerTable table, int[] fanStarts, List<Rans> seamFlags) throws MapException {
        this.table = table;
        seams = Stream.generate(BitSet::new).limit(seamFlags.size()).toList();
        for (int i = 0; i < seams.size(); i++) {
            readSeams(seamFlags.get(i), seams.get(i));
        }
        check(fanStarts.length == table.vertexCount(), "its triangles do not fit together");
        points = new int[table.cornerCount()];
        Arrays.fill(points, NONE);
        BitSet firstOfPoint = new BitSet();
        for (int start : fanStarts) {
            check(
                    points[start] == NONE && (!table.isOnBoundary(start) || table.swingLeft(start) == NONE),
                    "its triangles do not fit together");
            int first = divide(start, firstOfPoint);
            int corner = first;
            do {
                if (corner == first || firstOfPoint.get(corner)) {
                    pointCount++;
                }
                points[corner] = pointCount - 1;
                corner = table.swingRight(corner);
            } while (corner != NONE && corner != first);
        }
    }

    /** The point at each corner. */
    int[] points() {
        return points;
    }

    int pointCount() {
        return pointCount;
    }

    /** The table for attributes that have one value at each vertex. */
    CornerTable whole() {
        return table;
    }

    /** The table for attributes that change at one of the sets of seams. */
    CornerTable cut(int seamSet) throws MapException {
        check(seamSet < seams.size(), "an attribute has no seams");
        return table.cut(seams.get(seamSet));
    }

    private void readSeams(Rans flags, BitSet seam) throws MapException {
        for (int corner = 0; corner < table.cornerCount(); corner++) {
            if (table.opposite(corner) > corner && flags.next() == 1) {
                seam.set(corner);
                seam.set(table.opposite(corner));
            }
        }
    }

    /** Marks the corners of one fan that follow a seam, and returns the corner at which its first point starts. */
    private int divide(int start, BitSet firstOfPoint) {
        boolean open = table.isOnBoundary(start);
        int first = open ? start : NONE;
        for (BitSet seam : seams) {
            int earliest = NONE;
            int corner = start;
            do {
                corner = table.swingRight(corner);
                if (corner != NONE && seam.get(next(corner))) {
                    earliest = earliest == NONE ? corner : earliest;
                    // One seam alone does not divide a closed fan.
                    if (open || corner != earliest) {
                        firstOfPoint.set(earliest);
                        firstOfPoint.set(corner);
                        first = first == NONE ? earliest : first;
                    }
                }
            } while (corner != NONE && corner != start);
        }
        return first == NONE ? start : first;
    }
}
