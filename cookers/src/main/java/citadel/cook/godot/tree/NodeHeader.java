package citadel.cook.godot.tree;

import citadel.cook.godot.file.Document;
import citadel.cook.godot.file.FileSection;
import citadel.cook.godot.file.Variants;
import citadel.cook.io.Value;
import citadel.map.MapException;
import com.fasterxml.jackson.core.io.NumberInput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where a {@code [node]} section puts its node. It is read once for all the instances of a scene.
 *
 * @param parentNumber in a binary scene, the earlier heading of the parent; else -1, and the path counts
 * @param parentIds for each instance on the way to the parent, and then for the parent, its {@code unique_id}
 * @param index its place among its siblings, or -1 for the last
 * @param isOverride whether it only changes a node that an instance made
 */
record NodeHeader(
        FileSection section,
        String name,
        int parentNumber,
        String parentPath,
        List<Integer> parentIds,
        int id,
        int index,
        boolean isOverride) {
    static final int NO_ID = 0;

    /** The headers of all nodes of a scene, starting with the root's. */
    static List<NodeHeader> allIn(Document scene) throws MapException {
        FileSection first = scene.section("node");
        if (first.fields().containsKey("parent")) {
            throw first.error("the first node has a parent, so the scene has no root; save it again in Godot 4");
        }
        List<NodeHeader> all = new ArrayList<>();
        for (FileSection section : scene.sections()) {
            if (section.tag().equals("node")) {
                all.add(of(section, all.size()));
            }
        }
        return all;
    }

    private static NodeHeader of(FileSection section, int number) throws MapException {
        Value parent = field(section, "parent");
        if (number > 0 && (section.field("name").isEmpty() || parent.asText().isEmpty())) {
            throw section.error("a node has no name or no parent; save the scene again in Godot 4");
        }
        boolean isNumbered = parent.content() instanceof Number;
        return new NodeHeader(
                section,
                section.field("name"),
                isNumbered ? parent.integer(0, number - 1) : -1,
                isNumbered ? "" : parent.text(""),
                Arrays.stream(Variants.ints(field(section, "parent_id_path")))
                        .boxed()
                        .toList(),
                (int) field(section, "unique_id").number(NO_ID),
                // A text file has it in quotes.
                NumberInput.parseAsInt(field(section, "index").asText(), -1),
                Stream.of("type", "instance", "instance_placeholder").noneMatch(section.fields()::containsKey));
    }

    private static Value field(FileSection section, String key) {
        return section.fields().getOrDefault(key, section.absent(key));
    }
}
