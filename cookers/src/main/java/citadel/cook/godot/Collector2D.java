package citadel.cook.godot;

import citadel.cook.geometry.WallStyle;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.file.UnresolvedException;
import citadel.cook.godot.file.Variants;
import citadel.cook.godot.scene2d.Context2D;
import citadel.cook.godot.scene2d.Placement2D;
import citadel.cook.godot.scene2d.TileLayer;
import citadel.cook.godot.scene2d.Transforms2D;
import citadel.cook.godot.scene2d.World2D;
import citadel.cook.godot.tree.CollisionLayers;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.godot.tree.SceneTree;
import citadel.cook.io.Cache;
import citadel.cook.io.Value;
import citadel.cook.select.LeftOut;
import citadel.map.MapException;
import citadel.map.Note;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.joml.Matrix3x2d;
import org.joml.Matrix3x2dc;
import org.jspecify.annotations.Nullable;

/** Walks a 2D level in tree order and decides what is solid, what is left out and what must be refused. */
final class Collector2D {
    private static final String STATIC_BODY = "StaticBody2D";
    private static final String COLLISION = "metadata/" + WallStyle.COLLISION;
    private static final Set<String> TILE_MAPS = Set.of("TileMapLayer", "TileMap");
    private static final Set<String> SHAPES = Set.of("CollisionShape2D", "CollisionPolygon2D");
    private static final Set<String> VIEWPORTS = Set.of("SubViewport", "Window");
    private static final Set<String> MOVING_BODIES =
            Set.of("AnimatableBody2D", "CharacterBody2D", "RigidBody2D", "PhysicalBone2D");

    private static final Note SCROLLS = Note.info("part of a parallax layer, which moves with the camera");
    private static final Note KINEMATIC = Note.warning("a tile map whose bodies are kinematic, as if it moved");
    private static final Note SINGULAR = Note.warning("scaled to nothing");
    private static final String IN_CONTAINER =
            "a container arranges its children while the game runs, and these are placed as the scene stores them";

    private static final int MAX_NESTED_TILES = 8;
    private static final int MAX_MARKERS = 1_000_000;

    record PlacedMarker(SceneNode node, Matrix3x2dc world) {}

    /** A physics world, which belongs to the level's root or to a viewport in it. */
    record World(SceneNode owner, World2D content, List<PlacedMarker> markers) {}

    /**
     * What a node's children inherit.
     *
     * @param placement null below a parent that was not found
     * @param body the nearest body or area
     * @param tileDepth how many tile maps have painted it as a tile, one within another
     */
    private record Context(
            @Nullable SceneNode node,
            @Nullable Placement2D placement,
            @Nullable SceneNode body,
            InheritedSettings inherited,
            WallStyle style,
            World world,
            boolean holds3D,
            int tileDepth) {}

    private record SceneTile(SceneNode map, Value reference) {}

    private final ProjectLoader project;
    private final SceneTree scenes;
    private final Context2D scene2D;
    private final LeftOut leftOut;
    private final List<World> worlds = new ArrayList<>();
    private final Cache<SceneTile, SceneNode> sceneTiles = new Cache<>();

    /** Counts what was added to any world. */
    private long added;

    private Collector2D(ProjectLoader project, SceneTree scenes, Context2D scene2D, LeftOut leftOut) {
        this.project = project;
        this.scenes = scenes;
        this.scene2D = scene2D;
        this.leftOut = leftOut;
    }

    /** The root's own world comes first. */
    static List<World> collect(
            ProjectLoader project, SceneTree scenes, SceneNode root, Context2D scene2D, LeftOut leftOut)
            throws MapException {
        Collector2D collector = new Collector2D(project, scenes, scene2D, leftOut);
        WallStyle style = new WallStyle(World2D.DEFAULT_HEIGHT, "");
        collector.visit(
                root,
                new Context(
                        null,
                        Placement2D.origin(scene2D.window()),
                        null,
                        InheritedSettings.ROOT,
                        style,
                        collector.open(root),
                        false,
                        0));
        return collector.worlds;
    }

    static boolean mayBeSolid(SceneNode node) {
        return node.type().equals(STATIC_BODY) || TILE_MAPS.contains(node.type());
    }

    static WallStyle.Source metadata(SceneNode node) {
        return name -> {
            Value value = node.get("metadata/" + name);
            return value == null ? null : value.asText();
        };
    }

    private World open(SceneNode owner) {
        World world = new World(owner, new World2D(scene2D), new ArrayList<>());
        worlds.add(world);
        return world;
    }

    private void visit(SceneNode node, Context parent) throws MapException {
        String type = node.type();
        Context own = enter(node, parent);
        try {
            if (node.unresolved() != null && !parent.holds3D()) {
                refuseUnlessIgnored(node, own, node.unresolved());
            } else if (SHAPES.contains(type)) {
                addShape(node, own, parent);
            } else if (TILE_MAPS.contains(type)) {
                addTiles(node, own);
            } else if (type.equals(STATIC_BODY)
                    && node.children().stream().noneMatch(child -> SHAPES.contains(child.type()))) {
                leaveOut(node, own.inherited().isExcluded() ? GodotReasons.EXCLUDED : GodotReasons.NO_AREA);
            } else if (type.equals("Camera2D")) {
                own.world().content().addCamera();
            } else if (type.equals("Marker2D") || type.equals("CharacterBody2D")) {
                addPlace(node, own);
            }
        } catch (UnresolvedException e) {
            throw node.error(e.with("or set the node's citadel_export_collision metadata to false"));
        }
        for (SceneNode child : node.children()) {
            visit(child, own);
        }
    }

    private Context enter(SceneNode node, Context parent) throws MapException {
        boolean isBody = node.type().equals(STATIC_BODY) || reasonToIgnore(node) != null;
        boolean isViewport = VIEWPORTS.contains(node.type());
        // The class of an instance that cannot be read is not known.
        boolean hasPlace = Transforms2D.isNode2D(node) || Transforms2D.isControl(node) || node.unresolved() != null;
        Placement2D above = parent.placement();

        // Markers and tile maps go through all their properties, once for each cell if they are part of a tile.
        boolean readsAll = node.type().equals("Marker2D") || TILE_MAPS.contains(node.type());
        node.run(() -> scene2D.countWork(
                1L + (readsAll && parent.tileDepth() > 0 ? node.properties().size() : 0)));
        WallStyle style = node.locate(() -> parent.style().with(metadata(node)));
        return new Context(
                node,
                above == null || node.isMissing() ? null : above.enter(node),
                isBody ? node : isViewport ? null : parent.body(),
                parent.inherited()
                        .enter(node, MOVING_BODIES.contains(node.type()), hasPlace && !node.flag("top_level")),
                style,
                isViewport ? open(node) : parent.world(),
                holds3D(node),
                parent.tileDepth());
    }

    private void refuseUnlessIgnored(SceneNode node, Context own, String cause) throws UnresolvedException {
        if (own.inherited().isExcluded() || own.inherited().moves()) {
            leaveOut(node, own.inherited().isExcluded() ? GodotReasons.EXCLUDED : GodotReasons.MOVING);
        } else if (reasonToIgnore(own.body()) != null) {
            leftOut.warn(node, node::path, GodotReasons.UNREAD_BODIES + cause);
        } else {
            throw new UnresolvedException(cause);
        }
    }

    /** The ground must reach markers, and the places where characters start. */
    private void addPlace(SceneNode node, Context own) throws MapException {
        boolean isMarker = node.type().equals("Marker2D");
        Placement2D placement = own.placement();
        if (placement == null) {
            if (isMarker) {
                leaveOut(node, GodotReasons.NO_PLACE);
            }
            return;
        }
        if (isMarker && own.world().markers().size() == MAX_MARKERS) {
            throw node.error("it is past the limit of 1 million markers; remove some");
        }
        node.run(() -> own.world().content().addPlace(placement.world()));
        added++;
        if (isMarker) {
            own.world().markers().add(new PlacedMarker(node, placement.world()));
        }
    }

    private void addShape(SceneNode node, Context own, Context parent) throws MapException {
        SceneNode body = parent.node();
        if (body == null || !(body.equals(own.body()) || body.isMissing())) {
            leaveOut(node, own.inherited().isExcluded() ? GodotReasons.EXCLUDED : GodotReasons.NO_BODY);
            return;
        }
        boolean paints = body.type().equals("Area2D")
                && body.value(InheritedSettings.SURFACE).isPresent();
        Note reason = own.inherited().isExcluded()
                ? GodotReasons.EXCLUDED
                : node.flag("disabled") ? GodotReasons.DISABLED : null;
        if (reason == null && paints && own.style().surface().isEmpty()) {
            reason = GodotReasons.AREA;
        } else if (reason == null && !paints) {
            reason = whyNotSolid(body, parent);
        }
        if (reason != null) {
            leaveOut(node, reason);
            return;
        }
        // A body places its shapes by their own transforms, even those that are top_level.
        Matrix3x2d world = new Matrix3x2d(place(body, parent)).mul(Transforms2D.ofNode2D(node));
        WallStyle style = own.inherited().surface() != null
                ? own.style()
                : new WallStyle(
                        own.style().height(),
                        InheritedSettings.nameOf(project, body.value("physics_material_override")));
        World2D.Use use = paints ? World2D.Use.PAINT : own.tileDepth() > 0 ? World2D.Use.TILE_WALL : World2D.Use.WALL;
        added++;
        if (Transforms2D.isSingular(world)) {
            leaveOut(node, SINGULAR);
        } else if (!own.world().content().addShape(node, world, style, use)) {
            leaveOut(node, GodotReasons.NO_AREA);
        } else if (!paints) {
            scene2D.layers().addWall(CollisionLayers.bits(body));
            if (node.flag("one_way_collision")) {
                leftOut.warn(node, node::path, Context2D.ONE_WAY);
            }
        }
    }

    private @Nullable Note whyNotSolid(SceneNode body, Context context) throws MapException {
        Note reason = reasonToIgnore(context.body());
        if (reason != null) {
            return reason;
        }
        return scrolls(context) ? SCROLLS : context.inherited().whyNotSolid(body, true, scene2D.layers());
    }

    private void addTiles(SceneNode node, Context own) throws MapException {
        Note ignored = own.inherited().isExcluded() ? GodotReasons.EXCLUDED : scrolls(own) ? SCROLLS : null;
        if (ignored == null && own.inherited().moves() && !node.flag(InheritedSettings.EXPORT)) {
            ignored = GodotReasons.MOVING;
        }
        if (ignored != null || Transforms2D.isSingular(place(node, own))) {
            leaveOut(node, ignored == null ? SINGULAR : ignored);
            return;
        }
        boolean collides = Variants.flag(node.value("collision_enabled"), true);
        boolean moves = node.flag("use_kinematic_bodies") || node.flag("collision_animatable");
        Note whyNotSolid =
                !collides ? GodotReasons.DISABLED : moves && !node.flag(InheritedSettings.EXPORT) ? KINEMATIC : null;
        TileLayer.Settings settings = new TileLayer.Settings(
                own.style(),
                whyNotSolid,
                node.value(InheritedSettings.SURFACE).isPresent(),
                node.get(COLLISION) == null ? Optional.empty() : Optional.of(node.flag(COLLISION)),
                node.type().equals("TileMap"),
                material -> InheritedSettings.nameOf(project, material));
        for (TileLayer layer : TileLayer.of(node, place(node, own), settings, scene2D)) {
            added++;
            own.world().content().add(layer);
            addSceneTiles(node, layer, own);
        }
    }

    private void addSceneTiles(SceneNode map, TileLayer layer, Context own) throws MapException {
        // A scene that adds nothing in one cell, such as a tuft of grass, adds nothing in the others.
        Set<SceneNode> idle = new HashSet<>();
        layer.forEachScene((reference, cell) -> {
            if (own.tileDepth() == MAX_NESTED_TILES) {
                throw map.error("scenes are painted as tiles within one another past the limit of " + MAX_NESTED_TILES
                        + " levels; check that no scene is a tile of its own tile map");
            }
            SceneTile tile = new SceneTile(map, reference);
            SceneNode scene = sceneTiles.get(tile, () -> scenes.instance(map, reference));
            if (!idle.contains(scene)) {
                long before = added;
                Placement2D placement = Objects.requireNonNull(own.placement()).inCell(cell);
                visit(
                        scene,
                        new Context(
                                map,
                                placement,
                                own.body(),
                                own.inherited(),
                                own.style(),
                                own.world(),
                                false,
                                own.tileDepth() + 1));
                if (added == before) {
                    idle.add(scene);
                }
            }
        });
    }

    /** The transform of a node that is about to be used. */
    private Matrix3x2dc place(SceneNode node, Context context) throws MapException {
        Placement2D placement = context.placement();
        if (placement == null) {
            throw new UnresolvedException(
                    "a node above it is not in the instanced scene, so its place is unknown; move it");
        }
        if (placement.isArranged()) {
            leftOut.warn(node, node::path, IN_CONTAINER);
        }
        return placement.world();
    }

    /** An unreadable child of such a node is a model or part of a 3D level, so it is left to the 3D reader. */
    private static boolean holds3D(SceneNode node) {
        return node.type().equals("SubViewport")
                ? node.children().stream().anyMatch(GodotFormat::is3D)
                : GodotFormat.is3D(node);
    }

    private static boolean scrolls(Context context) {
        return context.placement() != null && context.placement().scrolls();
    }

    private static @Nullable Note reasonToIgnore(@Nullable SceneNode body) {
        if (body != null && MOVING_BODIES.contains(body.type())) {
            return GodotReasons.MOVING;
        }
        return body != null && body.type().equals("Area2D") ? GodotReasons.AREA : null;
    }

    /** A scene that is painted as a tile is walked for every cell, but its notes are given once. */
    private void leaveOut(SceneNode node, Note reason) {
        leftOut.addOnce(node, node::path, reason);
    }
}
