package citadel.cook.blocks;

import citadel.cook.blocks.Block.BlockFacing;
import citadel.cook.blocks.Block.BlockShape;
import citadel.io.Messages;
import citadel.map.MapException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The characters and the variants that a file has defined so far. */
final class BlockPalette {
    static final char EMPTY = '.';
    static final char ROW = '|';

    private static final int MAX_PROPERTIES = 16;

    /** What a character of the palette stands for. */
    sealed interface PaletteEntry {
        record Solid(Block block) implements PaletteEntry {}

        /** Takes up a cell of its block map, and adds nothing to the level. */
        record Decoration() implements PaletteEntry {}

        record Mark(String type, String name, BlockFacing facing, Map<String, Object> properties)
                implements PaletteEntry {}
    }

    record Entry(int character, int line, PaletteEntry item) {}

    private record Variant(int line, boolean walkable) {}

    private final Map<Integer, Entry> entries = new HashMap<>();
    private final Map<String, Variant> variants = new HashMap<>();

    /** The entry of a character that the line has just given. */
    Entry find(int character, LineScanner line) throws MapException {
        Entry entry = entries.get(character);
        if (entry == null) {
            String remedy = switch (character) {
                case EMPTY -> "use clear to empty cells";
                case '/' -> "define it, or close the row with | before a comment";
                default ->
                    "define it further up, as in " + Messages.quote(Character.toString(character) + " = block Stone");
            };
            throw line.error(LineScanner.describe(character) + " is not in the palette; " + remedy);
        }
        return entry;
    }

    /** Reads {@code C = KIND ...}. */
    void define(LineScanner line) throws MapException {
        int character = line.symbol("a character");
        if (character == EMPTY) {
            throw line.error("\".\" is always an empty cell; choose another character");
        }
        Entry earlier = entries.get(character);
        if (earlier != null) {
            throw line.error(LineScanner.describe(character) + " is already defined on line " + earlier.line
                    + "; choose another character");
        }
        line.take('=');
        entries.put(character, new Entry(character, line.number(), item(line)));
    }

    /** Reads what follows {@code variant}. */
    void defineVariant(LineScanner line) throws MapException {
        String name = line.word("the variant's name");
        Variant earlier = variants.get(name);
        if (earlier != null) {
            throw line.error("variant " + Messages.quote(name) + " is already defined on line " + earlier.line
                    + "; choose another name");
        }
        boolean walkable = line.isDone();
        if (!walkable && !line.keyword("not-walkable").equals("not-walkable")) {
            throw line.error("only not-walkable may follow a variant's name; put a name with spaces in quotes");
        }
        variants.put(name, new Variant(line.number(), walkable));
    }

    private PaletteEntry item(LineScanner line) throws MapException {
        String kind = line.keyword("a kind of object, such as block");
        return switch (kind) {
            case "block" -> solid(BlockShape.BLOCK, line);
            case "half-block" -> solid(BlockShape.HALF_BLOCK, line);
            case "half-wall" -> solid(BlockShape.HALF_WALL, line);
            case "ramp" -> solid(BlockShape.RAMP, line);
            case "stairs" -> solid(BlockShape.STAIRS, line);
            case "spawn", "nav-node", "switch", "pickup" -> mark(kind.replace('-', '_'), line);
            case "marker" -> mark(line.word("the marker's type"), line);
            case "decoration" -> {
                line.word("the decoration's name");
                yield new PaletteEntry.Decoration();
            }
            default ->
                throw line.error(Messages.quote(kind) + " is not a kind of object; use block, half-block, half-wall,"
                        + " ramp, stairs, decoration, spawn, nav-node, switch, pickup or marker");
        };
    }

    private PaletteEntry solid(BlockShape shape, LineScanner line) throws MapException {
        BlockFacing facing = facing(line);
        if (facing == null && shape.hasFacing()) {
            String found = line.word("north, east, south or west");
            throw line.error("expected north, east, south or west, for the side that is high, but found "
                    + Messages.quote(found));
        }
        String skin = line.word("a skin, such as Stone");
        if (skin.isEmpty() || skin.contains(Block.SEPARATOR)) {
            throw line.error("a skin's name cannot be empty or hold \"" + Block.SEPARATOR + "\"; rename it");
        }
        boolean walkable = true;
        if (!line.isDone()) {
            if (!line.keyword("variant=NAME").equals("variant") || !line.take('=')) {
                throw line.error("only variant=NAME may follow the skin " + Messages.quote(skin)
                        + "; put a turn before the skin, and a name with spaces in quotes");
            }
            String name = line.word("a variant's name");
            Variant variant = variants.get(name);
            if (variant == null) {
                throw line.error("there is no variant " + Messages.quote(name) + "; define it further up, as in "
                        + Messages.quote("variant " + name));
            }
            walkable = variant.walkable;
        }
        return new PaletteEntry.Solid(new Block(shape, facing == null ? BlockFacing.NORTH : facing, skin, walkable));
    }

    private static PaletteEntry mark(String type, LineScanner line) throws MapException {
        BlockFacing facing = facing(line);
        Map<String, Object> properties = new HashMap<>();
        while (!line.isDone()) {
            String key = line.word("a property, as in team=red");
            if (properties.containsKey(key)) {
                throw line.error(Messages.quote(key) + " is given twice; remove one");
            }
            if (properties.size() == MAX_PROPERTIES) {
                throw line.error("a marker has more than the limit of " + MAX_PROPERTIES + " properties; remove some");
            }
            if (!line.take('=')) {
                throw line.error(Messages.quote(key) + " has no value; write a property as in team=red or name=gate");
            }
            properties.put(key, key.equals("name") ? line.word("a name") : line.value("a value"));
            line.take(',');
        }
        Object name = properties.remove("name");
        return new PaletteEntry.Mark(
                type, name == null ? type : name.toString(), facing == null ? BlockFacing.NORTH : facing, properties);
    }

    private static @Nullable BlockFacing facing(LineScanner line) {
        for (BlockFacing facing : BlockFacing.values()) {
            if (line.take(facing.name())) {
                return facing;
            }
        }
        return null;
    }
}
