package citadel.cook.godot;

import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.format.Notes;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.scene2d.Transforms2D;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.godot.tree.SceneTree;
import citadel.cook.godot.tree.Transforms3D;
import citadel.cook.select.LeftOut;
import citadel.map.GameMap;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** Scenes of Godot 4, which are 2D or 3D by what they hold. */
public final class GodotFormat extends LevelFormat {

    /** A scene was read to its end, and nothing in it is solid. */
    static final class NoCollisionException extends MapException {
        private static final long serialVersionUID = 1;

        NoCollisionException(String remedy, LeftOut leftOut) {
            super("nothing to export: the scene has no static collision; " + remedy + summary(leftOut));
        }

        /** Each note with only the first of its nodes, which may be hundreds. */
        private static String summary(LeftOut leftOut) {
            StringBuilder text = new StringBuilder();
            Notes brief = note -> text.append("; ").append(note.text().replaceFirst("\", \".*", "\" and more"));
            leftOut.report(brief);
            return text.toString();
        }
    }

    private interface Reader {
        GameMap read(Notes notes) throws MapException;
    }

    public GodotFormat() {
        super("Godot", List.of("tscn", "scn"), Option.UP, Option.LAYERS, Option.SELECTORS);
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        ProjectLoader project = new ProjectLoader(file);
        SceneTree scenes = new SceneTree(project);
        SceneNode root = scenes.level();
        Reader flat = to -> Reader2D.read(project, scenes, root, name, options, to);
        Reader spatial = to -> Reader3D.read(project, root, name, options, to);
        boolean has3D = holds(root, GodotFormat::is3D);
        boolean has2D = (has3D && !Transforms2D.isNode2D(root))
                ? holds(root, Collector2D::mayBeSolid)
                : holds(root, node -> Transforms2D.isNode2D(node) || Transforms2D.isControl(node));
        GameMap map;
        if (!has2D || !has3D) {
            map = (has2D ? flat : spatial).read(notes);
        } else if (Transforms2D.isNode2D(root)) {
            map = either(flat, spatial, "2D, since its root is a Node2D", "3D", notes);
        } else {
            map = either(spatial, flat, "3D, since its root is not a Node2D", "2D", notes);
        }
        if (map.grid() == null
                && !(options.solid().isEmpty() && options.passable().isEmpty())) {
            throw new MapException("solid and passable are for 2D scenes, and this one is 3D; remove them");
        }
        return map;
    }

    /** Reads the scene with the first reader, or with the second if the first finds no collision. */
    private static GameMap either(Reader first, Reader second, String firstKind, String secondKind, Notes notes)
            throws MapException {
        GameMap map;
        try {
            map = first.read(notes);
        } catch (NoCollisionException none) {
            try {
                return second.read(notes);
            } catch (NoCollisionException neither) {
                throw none;
            }
        }
        if (mayCollide(second)) {
            notes.warn("the scene is read as " + firstKind + ", and any " + secondKind
                    + " collision in it is left out; set"
                    + " citadel_export_collision metadata to false on the part that is not the level");
        }
        return map;
    }

    private static boolean mayCollide(Reader reader) {
        try {
            reader.read(note -> {});
            return true;
        } catch (MapException e) {
            return !(e instanceof NoCollisionException);
        }
    }

    /** A node that was not found, or whose scene was not, is of neither kind. */
    static boolean is3D(SceneNode node) {
        return !node.isMissing() && node.unresolved() == null && Transforms3D.isSpatial(node);
    }

    private static boolean holds(SceneNode node, Predicate<SceneNode> kind) {
        if (kind.test(node)) {
            return true;
        }
        for (SceneNode child : node.children()) {
            if (holds(child, kind)) {
                return true;
            }
        }
        return false;
    }
}
