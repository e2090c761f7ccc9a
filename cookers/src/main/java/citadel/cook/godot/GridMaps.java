package citadel.cook.godot;

import citadel.cook.godot.Shapes3D.Shape;
import citadel.cook.godot.StaticBodies.BodyShape;
import citadel.cook.godot.file.FileSection;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.file.Variants;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.godot.tree.Transforms3D;
import citadel.cook.io.Cache;
import citadel.cook.io.LimitedCount;
import citadel.cook.io.Value;
import citadel.cook.select.LeftOut;
import citadel.map.MapException;
import citadel.map.Note;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3i;

/** Places the shapes of a MeshLibrary's items in the cells of a GridMap. Not thread-safe. */
final class GridMaps {
    private static final Pattern ITEM_KEY = Pattern.compile("item/(\\d{1,9})/(.*)");
    private static final Matrix3d[] ORIENTATIONS = orientations();

    /** An item of a library. Its shapes are read when a cell first uses it. */
    private static final class Item {
        String name = "";
        final List<Value> pairs = new ArrayList<>();
    }

    private record Placed(Shape shape, Matrix4d local) {}

    private final ProjectLoader project;
    private final Shapes3D shapes;
    private final LeftOut leftOut;
    private final Cache<FileSection, Map<Integer, Item>> libraries = new Cache<>();
    private final Cache<Item, List<Placed>> shapesOfItems = new Cache<>();
    private final LimitedCount limit =
            LimitedCount.of(1_000_000, "GridMap cells or their shapes, counting every instance");

    GridMaps(ProjectLoader project, Shapes3D shapes, LeftOut leftOut) {
        this.project = project;
        this.shapes = shapes;
        this.leftOut = leftOut;
    }

    /** The parts of each body that Godot makes, which is one for each octant. They are in the order of their cells. */
    Collection<List<BodyShape>> bodies(SceneNode grid, String surface) throws MapException {
        Value data = grid.value("data").get("cells");
        Map<Long, Integer> cells = data.isPresent() ? cells(grid, data) : Map.of();
        if (cells.isEmpty() || !grid.value("mesh_library").isPresent()) {
            leftOut.add(grid::path, GodotReasons.NO_CELLS);
            return List.of();
        }
        Map<Integer, Item> library = library(grid.value("mesh_library"));
        Vector3d size = new Vector3d(Variants.vector(grid.value("cell_size"), "Vector3", new float[] {2, 2, 2}));
        Vector3d centre = new Vector3d(centre(grid, "x"), centre(grid, "y"), centre(grid, "z"));
        double scale = grid.value("cell_scale").number(1);
        int octant = grid.value("cell_octant_size").integer(1, Integer.MAX_VALUE, 8);

        Map<Vector3i, List<BodyShape>> bodies = new LinkedHashMap<>();
        Map<Integer, Integer> bareCells = new TreeMap<>();
        for (Map.Entry<Long, Integer> cell : cells.entrySet()) {
            long key = cell.getKey();
            Vector3i at = new Vector3i((short) key, (short) (key >> 16), (short) (key >> 32));
            int number = cell.getValue() & 0xFFFF;
            int orientation = (cell.getValue() >> 16) & 31;
            if (orientation >= ORIENTATIONS.length) {
                throw data.invalid("has a cell with the orientation " + orientation + ", but the last is 23");
            }
            Item item = library.get(number);
            List<Placed> placed = item == null ? List.of() : shapes(item);
            if (placed.isEmpty()) {
                bareCells.merge(number, 1, Integer::sum);
                continue;
            }
            limit.spend(placed.size() - 1L, grid);
            Matrix4d place = new Matrix4d(ORIENTATIONS[orientation])
                    .scale(scale)
                    .setTranslation(new Vector3d(at).add(centre).mul(size));
            at.set(Math.floorDiv(at.x, octant), Math.floorDiv(at.y, octant), Math.floorDiv(at.z, octant));
            List<BodyShape> parts = bodies.computeIfAbsent(at, unused -> new ArrayList<>());
            for (Placed shape : placed) {
                parts.add(new BodyShape(grid, shape.shape(), new Matrix4d(place).mul(shape.local()), surface));
            }
        }
        bareCells.forEach((number, count) -> {
            Item item = library.get(number);
            Note reason = item == null ? GodotReasons.NO_ITEM : GodotReasons.BARE_ITEM;
            String name = item == null || item.name.isEmpty() ? "item " + number : item.name;
            leftOut.add(() -> grid.path() + ": " + count + " of " + name, reason);
        });
        return bodies.values();
    }

    /** A cell is three ints: x, y and z in 16 bits each, and then its item in 16 bits and its orientation in 5. */
    private Map<Long, Integer> cells(SceneNode grid, Value data) throws MapException {
        int[] ints = Variants.ints(data);
        if (ints.length % 3 != 0) {
            throw data.invalid("has " + ints.length + " numbers, not a multiple of 3");
        }
        limit.spend(ints.length / 3, grid);
        // Sorted, since Godot saves cells in the order in which they were painted.
        Map<Long, Integer> cells = new TreeMap<>();
        for (int i = 0; i < ints.length; i += 3) {
            cells.put(Integer.toUnsignedLong(ints[i]) | (ints[i + 1] & 0xFFFFL) << 32, ints[i + 2]);
        }
        return cells;
    }

    private Map<Integer, Item> library(Value reference) throws MapException {
        FileSection library = project.resource(reference);
        return libraries.get(library, () -> {
            if (!library.type().equals("MeshLibrary")) {
                throw reference.invalid("is not a MeshLibrary");
            }
            Map<Integer, Item> items = new HashMap<>();
            for (String key : library.properties().keySet()) {
                Matcher match = ITEM_KEY.matcher(key);
                if (match.matches()) {
                    Item item = items.computeIfAbsent(Integer.valueOf(match.group(1)), unused -> new Item());
                    Value value = library.value(key);
                    switch (match.group(2)) {
                        case "name" -> item.name = value.text("");
                        case "shapes" -> item.pairs.addAll(value.items());
                        case "shape" -> item.pairs.add(value);
                        default -> {}
                    }
                }
            }
            return items;
        });
    }

    /** The list holds each shape and then its transform. Only an item's mesh follows its {@code mesh_transform}. */
    private List<Placed> shapes(Item item) throws MapException {
        return shapesOfItems.get(item, () -> {
            List<Placed> placed = new ArrayList<>();
            for (int i = 0; i < item.pairs.size(); i += 2) {
                Shape shape = shapes.of(item.pairs.get(i));
                if (!shape.isEmpty()) {
                    boolean hasTransform = i + 1 < item.pairs.size();
                    placed.add(new Placed(
                            shape, hasTransform ? Transforms3D.transform(item.pairs.get(i + 1)) : new Matrix4d()));
                }
            }
            return placed;
        });
    }

    private static double centre(SceneNode grid, String axis) throws MapException {
        return grid.value("cell_center_" + axis).flag(true) ? 0.5 : 0;
    }

    /** Godot numbers them in six groups, each of four quarter turns about Z. */
    private static Matrix3d[] orientations() {
        Matrix3d aboutX = new Matrix3d(1, 0, 0, 0, 0, 1, 0, -1, 0);
        Matrix3d aboutY = new Matrix3d(0, 0, -1, 0, 1, 0, 1, 0, 0);
        Matrix3d aboutZ = new Matrix3d(0, 1, 0, -1, 0, 0, 0, 0, 1);
        Matrix3d[] all = new Matrix3d[24];
        for (int i = 0; i < all.length; i++) {
            all[i] = switch (i) {
                case 0 -> new Matrix3d();
                case 4, 8, 12 -> new Matrix3d(aboutX).mul(all[i - 4]);
                case 16 -> aboutY;
                case 20 -> new Matrix3d(aboutY).mul(aboutZ).mul(aboutZ);
                default -> new Matrix3d(aboutZ).mul(all[i - 1]);
            };
        }
        return all;
    }
}
