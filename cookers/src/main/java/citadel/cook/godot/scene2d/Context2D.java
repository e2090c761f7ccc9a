package citadel.cook.godot.scene2d;

import citadel.cook.format.CookOptions;
import citadel.cook.format.Notes;
import citadel.cook.godot.file.FileSection;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.tree.CollisionLayers;
import citadel.cook.io.Cache;
import citadel.cook.io.LimitedCount;
import citadel.cook.io.Value;
import citadel.cook.select.LeftOut;
import citadel.map.MapException;
import org.joml.Vector2d;
import org.joml.Vector2dc;

/** What the parts of one 2D scene share while it is read: its rules, tile sets and limits. Not thread-safe. */
public final class Context2D {

    public static final String ONE_WAY = "one-way collision blocks from both sides";

    static final String TANGLED =
            "a polygon that crosses or touches itself is filled by the even-odd rule, though Godot may fail to fill it";

    final ProjectLoader project;
    final TileRules rules;
    final LeftOut leftOut;
    final Shapes2D shapes;
    private final CollisionLayers layers;
    private final Cache<FileSection, TileSet> tileSets = new Cache<>();
    private final LimitedCount work = LimitedCount.of(20_000_000, "cells and shapes, counting every instance");

    public Context2D(ProjectLoader project, CookOptions options, LeftOut leftOut) throws MapException {
        this.project = project;
        rules = new TileRules(options);
        this.leftOut = leftOut;
        shapes = new Shapes2D(project);
        layers = new CollisionLayers(project, 2, options.layers());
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

    public void report(Notes notes) throws MapException {
        rules.report(notes);
        layers.report(notes);
    }

    /** Counts cells and the shapes that are placed, which instances multiply. */
    public void countWork(long amount) throws MapException {
        work.spend(amount);
    }

    /** What to do about a scene in which nothing is solid. */
    public String advice() {
        return rules.advice();
    }

    TileSet tileSet(Value reference) throws MapException {
        FileSection resource = project.resource(reference);
        return tileSets.get(resource, () -> new TileSet(project, resource));
    }
}
