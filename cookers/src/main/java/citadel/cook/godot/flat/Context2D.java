package citadel.cook.godot.flat;

import citadel.cook.format.CookOptions;
import citadel.cook.format.Notes;
import citadel.cook.godot.file.FileSection;
import citadel.cook.godot.file.LimitedCount;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.file.UnresolvedException;
import citadel.cook.godot.tree.CollisionLayers;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.io.Value;
import citadel.cook.mesh.LeftOut;
import citadel.map.MapException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.joml.Vector2d;
import org.joml.Vector2dc;

/** What the parts of one 2D scene share while it is read: its rules, tile sets and limits. Not thread-safe. */
public final class Context2D {

    public static final String ONE_WAY = "one-way collision blocks from both sides";

    static final String TANGLED =
            "a polygon that crosses or touches itself is filled by the even-odd rule, though Godot may fail to fill it";

    final ProjectLoader project;
    final TileRules rules;
    final BiConsumer<SceneNode, String> doubts;
    final LeftOut leftOut;
    final Shapes2D shapes;
    private final CollisionLayers layers;
    private final Map<FileSection, TileSet> tileSets = new HashMap<>();
    private final LimitedCount work = new LimitedCount(20_000_000, "cells and shapes, counting every instance");

    /** @param doubts takes what is in the map, but perhaps not as it is in the game, with the cause */
    public Context2D(ProjectLoader project, CookOptions options, LeftOut leftOut, BiConsumer<SceneNode, String> doubts)
            throws MapException {
        this.project = project;
        this.doubts = doubts;
        rules = new TileRules(options);
        this.leftOut = leftOut;
        shapes = new Shapes2D(project);
        layers = new CollisionLayers(project, 2, options.layers());
    }

    /** Names the node in an error. An unresolved one stays as it is, for whoever walks the tree to add the remedy. */
    public static MapException at(SceneNode node, MapException error) {
        return error instanceof UnresolvedException ? error : node.error(String.valueOf(error.getMessage()));
    }

    public CollisionLayers layers() {
        return layers;
    }

    /** The size of the game's window, in pixels. */
    public Vector2dc window() throws MapException {
        return new Vector2d(
                project.setting("display/window/size/viewport_width").number(1152),
                project.setting("display/window/size/viewport_height").number(648));
    }

    public void tell(Notes notes) throws MapException {
        rules.tell(notes);
        layers.tell(notes);
    }

    /** Counts cells and the shapes that are placed, which instances multiply. */
    public void countWork(long amount) throws MapException {
        work.spend(amount, MapException::new);
    }

    /** What to do about a scene in which nothing is solid. */
    public String advice() {
        return rules.advice();
    }

    TileSet tileSet(Value reference) throws MapException {
        FileSection resource = project.resource(reference);
        TileSet tileSet = tileSets.get(resource);
        if (tileSet == null) {
            tileSet = new TileSet(project, resource);
            tileSets.put(resource, tileSet);
        }
        return tileSet;
    }
}
