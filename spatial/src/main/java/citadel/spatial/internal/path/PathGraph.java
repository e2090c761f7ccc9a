package citadel.spatial.internal.path;

import citadel.map.MapException;
import citadel.spatial.internal.mesh.BakedMesh;
import citadel.spatial.internal.mesh.Heights;
import citadel.spatial.internal.mesh.Islands;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;
import citadel.spatial.internal.store.ArrayReader;
import citadel.spatial.internal.store.ArrayWriter;
import java.util.stream.IntStream;

/** Everything that a path search reads. Immutable, and shared by all threads. */
public final class PathGraph {
    private final BakedMesh surface;
    private final Islands islands;
    private final GateCells cells;
    private final GateGraph gates;
    private final Landmarks landmarks;
    private final float[] widestGates;

    /** Per cell, the {@link SurfacePrices#bit} of each surface in it or just beyond its gates. */
    private final long[] surfaceBits;

    private PathGraph(BakedMesh surface, Islands islands, GateCells cells, GateGraph gates, Landmarks landmarks) {
        this.surface = surface;
        this.islands = islands;
        this.cells = cells;
        this.gates = gates;
        this.landmarks = landmarks;
        this.surfaceBits = new long[cells.count()];
        for (int polygon = 0; polygon < surface.mesh().polygonCount(); polygon++) {
            surfaceBits[cells.cell(polygon)] |= SurfacePrices.bit(surface.surfaceOf(polygon));
        }
        this.widestGates = new float[cells.count()];
        for (int exit = 0; exit < cells.exitCount(); exit++) {
            int gate = exit >> 1;
            int cell = cells.cell(cells.polygonBefore(exit));
            surfaceBits[cell] |= SurfacePrices.bit(surface.surfaceOf(cells.polygonBefore(exit ^ 1)));
            float width =
                    (float) Planar.distance(gates.x(gate, 0), gates.z(gate, 0), gates.x(gate, 2), gates.z(gate, 2));
            widestGates[cell] = Math.max(widestGates[cell], width);
        }
    }

    public static PathGraph build(BakedMesh surface) {
        Islands islands = new Islands(surface.mesh());
        GateCells cells = new GateCells(surface.mesh());
        GateGraph gates = GateGraph.measure(surface.mesh(), cells);
        int[] gateIslands = IntStream.range(0, gates.gateCount())
                .map(gate -> islands.of(cells.polygonBefore(2 * gate)))
                .toArray();
        return new PathGraph(surface, islands, cells, gates, Landmarks.place(gates, gateIslands, islands.count()));
    }

    /** Reads the lengths, which are slow to measure, and computes the rest again. */
    public static PathGraph read(ArrayReader in, BakedMesh surface) throws MapException {
        GateCells cells = new GateCells(surface.mesh());
        GateGraph gates = GateGraph.read(in, surface.mesh(), cells);
        return new PathGraph(surface, new Islands(surface.mesh()), cells, gates, Landmarks.read(in, gates));
    }

    public void write(ArrayWriter out) {
        gates.write(out);
        landmarks.write(out);
    }

    public BakedMesh surface() {
        return surface;
    }

    public Islands islands() {
        return islands;
    }

    public int cellOf(int polygon) {
        return cells.cell(polygon);
    }

    long surfaceBits(int cell) {
        return surfaceBits[cell];
    }

    /** Whether measuring by posts may overestimate a route by more than this, counting both its ends. */
    boolean mayErrBy(double error, PolygonMesh mesh, MeshPoint start, MeshPoint goal) {
        int startCell = cellOf(mesh.origin(start.polygon));
        int goalCell = cellOf(mesh.origin(goal.polygon));
        double atMost = (widestGates[startCell] + widestGates[goalCell]) / 4;
        return atMost > error && postError(startCell, start) + postError(goalCell, goal) > error;
    }

    /** How much the posts may overestimate a route at one end, which could cross a wide gate between two posts. */
    private double postError(int cell, MeshPoint end) {
        double worst = 0;
        for (int i = cells.firstExit(cell); i < cells.exitLimit(cell); i++) {
            int gate = cells.exit(i) >> 1;
            double away = Planar.toSegmentSquared(
                    gates.x(gate, 0), gates.z(gate, 0), gates.x(gate, 2), gates.z(gate, 2), end.x, end.z);
            double aside =
                    Planar.distanceSquared(gates.x(gate, 0), gates.z(gate, 0), gates.x(gate, 1), gates.z(gate, 1)) / 4;
            worst = Math.max(worst, Math.sqrt(away + aside) - Math.sqrt(away));
        }
        return worst;
    }

    PolygonMesh mesh() {
        return surface.mesh();
    }

    Heights heights() {
        return surface.heights();
    }

    GateCells cells() {
        return cells;
    }

    GateGraph gates() {
        return gates;
    }

    Landmarks landmarks() {
        return landmarks;
    }
}
