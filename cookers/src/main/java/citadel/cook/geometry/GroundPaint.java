package citadel.cook.geometry;

import citadel.map.MapException;
import citadel.map.MeshBuilder;
import citadel.map.Patches;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.locationtech.jts.geom.Coordinate;

/** Paints surfaces on the ground between the walls. What is added later lies on top. Not thread-safe. */
public final class GroundPaint {
    private final WallBuilder walls;
    private final MeshBuilder mesh = new MeshBuilder();
    private final SurfaceBuilder surfaces = new SurfaceBuilder();

    /** The wall builder supplies the scale and the shared list of surface names. */
    GroundPaint(WallBuilder walls) {
        this.walls = walls;
    }

    /** Paints the footprints of a shape, moved by (x, y). */
    public void add(String surface, List<WallFootprint> footprints, double x, double y) throws MapException {
        for (WallFootprint footprint : footprints) {
            int first = mesh.vertexCount();
            for (Coordinate corner : footprint.ring()) {
                mesh.vertex(walls.place(corner.x + x), 0, walls.place(corner.y + y));
            }
            WallBuilder.addCap(mesh, footprint.triangles(), first, true);
            surfaces.fill(walls.surfaceId(surface), mesh.triangleCount());
        }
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
                surfaces.fill(walls.surfaceId(region.getKey()), mesh.triangleCount());
            }
        }
    }

    public Cells cells(Lattice lattice) {
        return new Cells(lattice);
    }

    /** The names are those of the walls' surfaces. */
    Patches build(SurfaceBuilder names) throws MapException {
        return mesh.triangleCount() == 0 ? Patches.NONE : new Patches(mesh.build(), surfaces.build(names));
    }
}
