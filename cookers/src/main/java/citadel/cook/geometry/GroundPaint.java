package citadel.cook.geometry;

import citadel.map.MapException;
import citadel.map.MeshBuilder;
import citadel.map.Patches;
import citadel.map.Surfaces;
import citadel.map.TriangleMesh;
import java.util.LinkedHashMap;
import java.util.Map;
import org.locationtech.jts.geom.Coordinate;

/** Paints surfaces on the ground between the walls. What is added later lies on top. Not thread-safe. */
public final class GroundPaint {
    private final WallBuilder walls;
    private final MeshBuilder mesh = new MeshBuilder();

    /** Used as a growable array of 16-bit ids. */
    private final StringBuilder triangleIds = new StringBuilder();

    /** The wall builder supplies the scale and the shared list of surface names. */
    GroundPaint(WallBuilder walls) {
        this.walls = walls;
    }

    /** Paints a footprint moved by (x, y). */
    public void add(String surface, WallFootprint footprint, double x, double y) throws MapException {
        int first = mesh.vertexCount();
        for (Coordinate corner : footprint.ring()) {
            mesh.vertex(walls.place(corner.x + x), 0, walls.place(corner.y + y));
        }
        WallBuilder.addCap(mesh, footprint.triangles(), first, true);
        nameNewTriangles(surface);
    }

    /** The cells of one layer. They cannot overlap, so those of a surface are merged. */
    public final class Cells {
        private final Lattice lattice;
        private final Map<String, Lattice.Region> regions = new LinkedHashMap<>();

        private Cells(Lattice lattice) {
            this.lattice = lattice;
        }

        public void add(String surface, int column, int row) throws MapException {
            regions.computeIfAbsent(surface, name -> lattice.newRegion()).add(column, row);
        }

        /** Paints them, moved by (x, y). Call once. */
        public void paint(double x, double y) throws MapException {
            for (Map.Entry<String, Lattice.Region> region : regions.entrySet()) {
                region.getValue().trace(walls.floorInto(mesh, x, y));
                nameNewTriangles(region.getKey());
            }
        }
    }

    public Cells cells(Lattice lattice) {
        return new Cells(lattice);
    }

    private void nameNewTriangles(String surface) throws MapException {
        char id = walls.surfaceId(surface);
        while (triangleIds.length() < mesh.triangleCount()) {
            triangleIds.append(id);
        }
    }

    /** Call after {@link WallBuilder#build}. */
    Patches build() throws MapException {
        TriangleMesh painted = mesh.build();
        return painted.triangleCount() == 0
                ? Patches.NONE
                : new Patches(
                        painted,
                        new Surfaces(
                                walls.surfaces().names(), triangleIds.toString().toCharArray()));
    }
}
