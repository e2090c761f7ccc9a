package citadel.cook.godot.file;

import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns the {@code _bundled} tables of a PackedScene resource into {@code [node]} sections, in the layout of Godot's
 * SceneState. Unlike in text, a {@code parent} may be the number of an earlier node.
 */
final class PackedScene {
    static final String TYPE = "PackedScene";

    private static final int LAST_VERSION = 3;
    private static final int NONE = -1;
    private static final int NO_TYPE = 0x7FFFFFFF;
    private static final int NAME_BITS = 18;

    /** Marks a parent that is a path, an instance that is a placeholder, and a property that holds a node. */
    private static final int FLAG = 1 << 30;

    private static final int INDEX_MASK = (1 << 24) - 1;

    private final Document file;
    private final Value bundle;
    private final int[] numbers;
    private int next;

    private PackedScene(Document file, Value bundle) throws MapException {
        this.file = file;
        this.bundle = bundle;
        this.numbers = Variants.ints(bundle.get("nodes"));
    }

    /** Does nothing to a file that holds another kind of resource, or a scene with its own node sections. */
    static void unpack(Document file) throws MapException {
        for (FileSection section : file.sections()) {
            if (section.tag().equals("resource") && section.type().equals(TYPE)) {
                new PackedScene(file, section.value("_bundled").required()).nodes();
                return;
            }
        }
    }

    private void nodes() throws MapException {
        if (bundle.get("version").number(1) > LAST_VERSION) {
            throw file.error("the scene is packed in a newer form than is read; " + ProjectLoader.USE_PLUGIN);
        }
        int count = bundle.get("node_count").integer(0, numbers.length);
        for (int i = 0; i < count; i++) {
            node(i);
        }
    }

    private void node(int number) throws MapException {
        int parent = take();
        // The owner is always the scene's root.
        take();
        int type = take();
        int nameAndIndex = take();
        int instance = take();

        String name = name(nameAndIndex & ((1 << NAME_BITS) - 1));
        FileSection node = file.add("node", "node " + number + " " + Messages.quote(name));
        node.putField("name", name);
        if (type != NO_TYPE) {
            node.putField("type", name(type));
        }
        if (parent != NONE && (parent & FLAG) != 0) {
            node.putField("parent", item("node_paths", parent & INDEX_MASK));
            node.putField(
                    "parent_id_path",
                    bundle.get("id_paths").get(parent & INDEX_MASK).content());
        } else if (parent != NONE) {
            node.putField("parent", (long) parent);
        }
        if (nameAndIndex >>> NAME_BITS != 0) {
            node.putField("index", (nameAndIndex >>> NAME_BITS) - 1L);
        }
        node.putField("unique_id", bundle.get("node_ids").get(number).content());
        int base = number == 0 ? bundle.get("base_scene").integer(NONE, INDEX_MASK, NONE) : NONE;
        if (base != NONE) {
            node.putField("instance", item("variants", base));
        } else if (instance >= 0) {
            String key = (instance & FLAG) != 0 ? "instance_placeholder" : "instance";
            node.putField(key, item("variants", instance & INDEX_MASK));
        }
        for (int left = take(); left > 0; left--) {
            node.putProperty(name(take() & ~FLAG), item("variants", take()), 0);
        }
        List<String> groups = new ArrayList<>();
        for (int left = take(); left > 0; left--) {
            file.limits().items.spend(1, node);
            groups.add(name(take()));
        }
        if (!groups.isEmpty()) {
            node.putField("groups", groups);
        }
    }

    private int take() throws MapException {
        if (next == numbers.length) {
            throw bundle.get("nodes").invalid("is cut short");
        }
        return numbers[next++];
    }

    private String name(int index) throws MapException {
        return bundle.get("names").get(index).text();
    }

    /** An item of one of the tables, with its tag. */
    private Value.Node item(String table, int index) throws MapException {
        Value items = bundle.get(table);
        if (index < 0 || index >= items.size()) {
            throw items.invalid("has no item " + index);
        }
        Value item = items.get(index);
        return new Value.Node(item.content(), item.tag(), 0, 0);
    }
}
