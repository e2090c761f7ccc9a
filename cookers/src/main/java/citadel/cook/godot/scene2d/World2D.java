package citadel.cook.godot.scene2d;

import citadel.cook.geometry.Lattice;
import citadel.cook.geometry.ParallelogramLattice;
import citadel.cook.geometry.PlanShapes;
import citadel.cook.geometry.Triangulator;
import citadel.cook.geometry.WallBuilder;
import citadel.cook.geometry.WallFootprint;
import citadel.cook.geometry.WallStyle;
import citadel.cook.godot.file.FileSection;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.io.ReadErrors;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix3x2dc;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.math.Vector2D;

/**
 * The tiles and shapes of one 2D physics world. They become walls only once all are known, since the tiles give the
 * walls their default height, and a world boundary is as long as the ground. Not thread-safe.
 */
public final class World2D {
    /** The height in the style of a wall for which the scene gives none. */
    public static final double DEFAULT_HEIGHT = 0;

    /** Lets the default agent go around the outermost wall. */
    private static final int MARGIN_CELLS = 2;

    private static final Lattice PIXELS =
            new ParallelogramLattice(0, new Vector2D(1, 0), new Vector2D(0, 1), new Vector2D());

    /** What a shape becomes. */
    public enum Use {
        WALL,
        /** A wall of a scene that is painted as a tile, and so is likely to meet its neighbours. */
        TILE_WALL,
        PAINT
    }

    private record Edge(SceneNode node, Boundary boundary, WallStyle style) {}

    private record Pose(SceneNode node, double m00, double m01, double m10, double m11) {}

    private interface Part {
        void addTo(WallBuilder walls, double defaultHeight) throws MapException;
    }

    private final Context2D scene2D;
    private final List<Part> parts = new ArrayList<>();
    private final List<TileLayer> layers = new ArrayList<>();
    private final List<Edge> edges = new ArrayList<>();
    private final Map<Pose, List<WallFootprint>> tileFootprints = new HashMap<>();
    private final Envelope solids = new Envelope();
    private final Envelope places = new Envelope();
    private long solidCount;
    private boolean hasCamera;

    public World2D(Context2D scene2D) {
        this.scene2D = scene2D;
    }

    /** How many shapes and cells are solid. */
    public long solidCount() {
        return solidCount;
    }

    public void add(TileLayer layer) {
        layers.add(layer);
        solidCount += layer.solidCount();
        parts.add(layer::addTo);
    }

    /** Adds a CollisionShape2D or a CollisionPolygon2D. Returns false if it has no extent. */
    public boolean addShape(SceneNode node, Matrix3x2dc world, WallStyle style, Use use) throws MapException {
        return node.locate(() -> {
            FileSection shape = node.type().equals("CollisionShape2D")
                            && node.value("shape").isPresent()
                    ? scene2D.project.resource(node.value("shape"))
                    : null;
            if (shape != null && shape.type().equals("WorldBoundaryShape2D")) {
                return use != Use.PAINT && addBoundary(node, Boundary.of(shape, world), style);
            }
            return addFootprints(node, footprints(node, world, use), world.m20(), world.m21(), style, use);
        });
    }

    /** Makes the ground reach a place where a walker may stand. */
    public void addPlace(Matrix3x2dc world) throws MapException {
        WallBuilder.checkDistance(Math.max(Math.abs(world.m20()), Math.abs(world.m21())));
        places.expandToInclude(world.m20(), world.m21());
    }

    public void addCamera() {
        hasCamera = true;
    }

    private List<WallFootprint> footprints(SceneNode node, Matrix3x2dc world, Use use) throws MapException {
        Pose pose = new Pose(node, world.m00(), world.m01(), world.m10(), world.m11());
        List<WallFootprint> footprints = tileFootprints.get(pose);
        if (footprints == null) {
            footprints = scene2D.shapes.of(node, world);
            if (footprints.size() > 1 && Shapes2D.isFilledPolygon(node)) {
                scene2D.leftOut.warn(node, node::path, Context2D.TANGLED);
            }
            if (use == Use.TILE_WALL) {
                tileFootprints.put(pose, footprints);
            }
        }
        return footprints;
    }

    private boolean addBoundary(SceneNode node, Boundary boundary, WallStyle style) {
        edges.add(new Edge(node, boundary, style));
        solids.expandToInclude(boundary.point().x(), boundary.point().y());
        solidCount++;
        return true;
    }

    private boolean addFootprints(
            SceneNode node, List<WallFootprint> footprints, double x, double y, WallStyle style, Use use)
            throws MapException {
        scene2D.countWork(footprints.size());
        if (use != Use.PAINT && !footprints.isEmpty()) {
            solidCount++;
            for (WallFootprint footprint : footprints) {
                solids.expandToInclude(footprint.boundsAt(x, y));
            }
        }
        parts.add((walls, height) -> {
            node.run(() -> {
                for (WallFootprint footprint : footprints) {
                    if (use == Use.PAINT) {
                        walls.paint().add(style.surface(), List.of(footprint), x, y);
                    } else if (use == Use.TILE_WALL && footprint.isAlignedRectangle()) {
                        batch(walls, style, height).addBlock(footprint.bounds(), x, y);
                    } else {
                        batch(walls, style, height).addPrism(footprint, x, y);
                    }
                }
            });
        });
        return !footprints.isEmpty();
    }

    /**
     * Call once.
     *
     * @param outline the ground in pixels; a null envelope leaves it to the scene's content
     */
    public GameMap build(String name, double unitsPerPixel, Envelope outline) throws MapException {
        WallBuilder walls = new WallBuilder(unitsPerPixel);
        TileLayer finest = null;
        for (TileLayer layer : layers) {
            if (finest == null || TileLayer.FINEST_FIRST.compare(layer, finest) < 0) {
                finest = layer;
            }
        }
        double height = finest == null ? TileGrid.DEFAULT_SIZE : finest.tileHeight();
        Grid grid = finest == null
                ? new Grid((float) (height * unitsPerPixel), (float) (height * unitsPerPixel))
                : finest.mapGrid(unitsPerPixel);
        for (Part part : parts) {
            part.addTo(walls, height);
        }
        Envelope ground = outline.isNull() ? ground(height) : outline;
        Envelope beyond = new Envelope(ground);
        beyond.expandBy(height);
        for (Edge edge : edges) {
            edge.node().run(() -> {
                for (WallFootprint footprint : edge.boundary().within(beyond)) {
                    batch(walls, edge.style(), height).addPrism(footprint, 0, 0);
                }
            });
        }
        return ReadErrors.within(
                "the map as a whole", () -> walls.toMap(name, grid, walls.groundUnder(PIXELS, ground)));
    }

    /** A painted floor shows where the level ends. Without one, the walls may be obstacles in an open field. */
    private Envelope ground(double cell) throws MapException {
        Envelope ground = new Envelope(solids);
        layers.forEach(layer -> ground.expandToInclude(layer.bounds()));
        if (!places.isNull() && !ground.covers(places)) {
            Envelope room = new Envelope(places);
            room.expandBy(cell);
            // Only the sides that a place lies beyond are moved.
            ground.expandToInclude(new Envelope(
                    places.getMinX() < ground.getMinX() ? room.getMinX() : ground.getMinX(),
                    places.getMaxX() > ground.getMaxX() ? room.getMaxX() : ground.getMaxX(),
                    places.getMinY() < ground.getMinY() ? room.getMinY() : ground.getMinY(),
                    places.getMaxY() > ground.getMaxY() ? room.getMaxY() : ground.getMaxY()));
        }
        if (layers.stream().noneMatch(TileLayer::hasFloor)) {
            ground.expandBy(MARGIN_CELLS * cell);
            Envelope window =
                    new Envelope(0, scene2D.window().x(), 0, scene2D.window().y());
            if (!hasCamera && window.contains(ground.centre())) {
                ground.expandToInclude(window);
            }
        }
        return ground;
    }

    static WallBuilder.Batch batch(WallBuilder walls, WallStyle style, double defaultHeight) throws MapException {
        return walls.batch(style.height() == DEFAULT_HEIGHT ? defaultHeight : style.height(), style.surface());
    }

    /**
     * A WorldBoundaryShape2D: a line, behind which everything is solid.
     *
     * @param point where the editor draws the line
     * @param normal points to the open side
     */
    private record Boundary(Vector2dc point, Vector2dc normal) {
        static Boundary of(FileSection shape, Matrix3x2dc world) throws MapException {
            Vector2d normal = Transforms2D.vector(shape.value("normal"), 0, -1);
            if (normal.lengthSquared() == 0) {
                throw new MapException("its world boundary has a normal of no length; give it a direction");
            }
            Vector2d point = new Vector2d(normal).mul(shape.value("distance").number(0) / normal.lengthSquared());
            // Under a skew or an uneven scale, only the direction of the line itself goes with the transform.
            Vector2d across = world.transformDirection(new Vector2d(normal).perpendicular())
                    .perpendicular()
                    .normalize();
            double sign = Math.signum(across.dot(world.transformDirection(normal)));
            return new Boundary(world.transformPosition(point), across.mul(sign));
        }

        /** The solid part of a box. */
        List<WallFootprint> within(Envelope box) throws MapException {
            Vector2d[] corners = {
                new Vector2d(box.getMinX(), box.getMinY()), new Vector2d(box.getMaxX(), box.getMinY()),
                new Vector2d(box.getMaxX(), box.getMaxY()), new Vector2d(box.getMinX(), box.getMaxY())
            };
            List<Coordinate> kept = new ArrayList<>();
            for (int i = 0; i < corners.length; i++) {
                Vector2d from = corners[i];
                Vector2d to = corners[(i + 1) % corners.length];
                if (ahead(from) <= 0) {
                    kept.add(new Coordinate(from.x, from.y));
                }
                if (ahead(from) * ahead(to) < 0) {
                    Vector2d cut = new Vector2d(from).lerp(to, ahead(from) / (ahead(from) - ahead(to)));
                    kept.add(new Coordinate(cut.x, cut.y));
                }
            }
            return kept.size() < 3
                    ? List.of()
                    : PlanShapes.polygon(Triangulator.pairs(kept.toArray(Coordinate[]::new)));
        }

        private double ahead(Vector2dc other) {
            return new Vector2d(other).sub(point).dot(normal);
        }
    }
}
