package citadel.cook.godot.scene2d;

import citadel.cook.godot.file.FileSection;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.file.Variants;
import citadel.cook.godot.tree.CollisionLayers;
import citadel.cook.io.Cache;
import citadel.cook.io.Value;
import citadel.cook.select.Selectors;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The tiles of a TileSet resource. A source is read when a cell first uses it. Not thread-safe. */
final class TileSet {
    private static final Pattern ATLAS_KEY = Pattern.compile("(\\d{1,5}):(\\d{1,5})/(?:(\\d{1,5})(?:/|$))?(.*)");
    private static final Pattern POLYGON = Pattern.compile("(physics_layer_(\\d{1,9}))/polygon_\\d+/points");
    private static final Pattern PHYSICS_LAYER = Pattern.compile("physics_layer_(\\d{1,9})/.*");
    private static final Pattern CUSTOM_DATA = Pattern.compile("custom_data_(\\d+)");
    private static final Pattern SCENE_KEY = Pattern.compile("scenes/(\\d{1,5})/scene");

    /** By Godot's numbers for bool, int and float. */
    private static final Map<Integer, String> DEFAULTS = Map.of(1, "false", 2, "0", 3, "0.0");

    /** Stands for a part of an id that a proxy does not look at or change. */
    private static final int ANY = Integer.MIN_VALUE;

    /**
     * @param points measured from the centre of the cell, whatever the size and origin of the tile's picture
     * @param layers the bits of its collision layers
     * @param material the physics material, which may be absent
     */
    record Polygon(Value points, long layers, Value material, boolean oneWay) {}

    /** @param data the custom data, by the folded names of its layers */
    record Tile(
            List<Polygon> polygons,
            Map<String, String> data,
            @Nullable Value scene) {
        Tile() {
            this(new ArrayList<>(), new LinkedHashMap<>(), null);
        }
    }

    private final ProjectLoader project;
    private final FileSection resource;
    private final TileGrid grid;
    private final Cache<Integer, Map<TileId, Tile>> sources = new Cache<>();
    private final Map<TileId, TileId> proxies = new HashMap<>();
    private final Map<String, String> defaults = new HashMap<>();
    private int physicsLayers;

    TileSet(ProjectLoader project, FileSection resource) throws MapException {
        if (!resource.type().equals("TileSet")) {
            throw resource.error("a tile map uses this resource, which is not a TileSet; give the map a TileSet");
        }
        this.project = project;
        this.resource = resource;
        grid = TileGrid.of(resource);
        for (String key : resource.properties().keySet()) {
            Matcher layer = PHYSICS_LAYER.matcher(key);
            if (layer.matches()) {
                physicsLayers = Math.max(physicsLayers, group(layer, 1) + 1);
            } else if (key.startsWith("custom_data_layer_") && key.endsWith("/name")) {
                int type = resource.value(key.replace("/name", "/type")).integer(0, Integer.MAX_VALUE, 0);
                if (DEFAULTS.containsKey(type)) {
                    defaults.put(Selectors.fold(resource.value(key).text("")), DEFAULTS.get(type));
                }
            }
        }
        for (String level : List.of("source_level", "coords_level", "alternative_level")) {
            Value pairs = resource.value("tile_proxies/" + level);
            for (int i = 0; i < pairs.size(); i += 2) {
                proxies.put(proxyId(pairs.get(i)), proxyId(pairs.get(i + 1)));
            }
        }
    }

    TileGrid grid() {
        return grid;
    }

    /** The custom data of a tile that sets none. */
    Map<String, String> defaults() {
        return defaults;
    }

    boolean hasPhysics() {
        return physicsLayers > 0;
    }

    /** Null if there is no such tile. */
    @Nullable
    Tile tile(TileId id) throws MapException {
        Map<TileId, Tile> tiles = sources.get(id.source(), () -> {
            Value source = resource.value("sources/" + id.source());
            return source.isPresent() ? read(id.source(), project.resource(source)) : Map.of();
        });
        return tiles.get(id.unflipped());
    }

    /** The tile that the most exact proxy puts in place of one that is gone; null if there is none. */
    @Nullable
    Tile proxied(TileId id) throws MapException {
        TileId to = proxies.get(id.unflipped());
        to = to != null ? to : proxies.get(new TileId(id.source(), id.column(), id.row(), ANY));
        to = to != null ? to : proxies.get(new TileId(id.source(), ANY, ANY, ANY));
        return to == null
                ? null
                : tile(new TileId(
                        to.source(),
                        to.column() == ANY ? id.column() : to.column(),
                        to.row() == ANY ? id.row() : to.row(),
                        to.alternative() == ANY ? id.alternative() : to.alternative()));
    }

    /** A source's number, or a list of that, the atlas coordinates and perhaps the alternative. */
    private static TileId proxyId(Value id) throws MapException {
        if (!id.isList()) {
            return new TileId(id.integer(-1, Integer.MAX_VALUE), ANY, ANY, ANY);
        }
        int[] atlas = Variants.ints(id.get(1));
        if (atlas.length != 2) {
            throw id.get(1).expected("a Vector2i");
        }
        return new TileId(
                id.get(0).integer(-1, Integer.MAX_VALUE),
                atlas[0],
                atlas[1],
                id.get(2).integer(-1, Integer.MAX_VALUE, ANY));
    }

    private Map<TileId, Tile> read(int number, FileSection source) throws MapException {
        Map<TileId, Tile> tiles = new HashMap<>();
        for (String key : source.properties().keySet()) {
            Matcher scene = SCENE_KEY.matcher(key);
            Matcher atlas = ATLAS_KEY.matcher(key);
            if (scene.matches() && source.value(key).isPresent()) {
                tiles.put(new TileId(number, 0, 0, group(scene, 1)), new Tile(List.of(), Map.of(), source.value(key)));
            } else if (atlas.matches()) {
                // Any property makes the tile, and its first alternative with it.
                TileId id = new TileId(number, group(atlas, 1), group(atlas, 2), 0);
                Tile tile = tiles.computeIfAbsent(id, unused -> new Tile());
                if (atlas.group(3) != null) {
                    id = new TileId(number, id.column(), id.row(), group(atlas, 3));
                    tile = tiles.computeIfAbsent(id, unused -> new Tile());
                }
                set(tile, atlas.group(4), source, key);
            }
        }
        return tiles;
    }

    /** An alternative's own flip_h, flip_v and transpose turn its picture only. */
    private void set(Tile tile, String property, FileSection source, String key) throws MapException {
        Matcher polygon = POLYGON.matcher(property);
        Matcher data = CUSTOM_DATA.matcher(property);
        // Godot drops the polygons of a layer that the TileSet does not have.
        if (polygon.matches() && group(polygon, 2) < physicsLayers) {
            tile.polygons()
                    .add(new Polygon(
                            source.value(key),
                            CollisionLayers.bits(resource.value(polygon.group(1) + "/collision_layer")),
                            resource.value(polygon.group(1) + "/physics_material"),
                            Variants.flag(source.value(key.replace("/points", "/one_way")), false)));
        } else if (data.matches() && !source.value(key).asText().isEmpty()) {
            String name = resource.value("custom_data_layer_" + data.group(1) + "/name")
                    .text("");
            tile.data().put(Selectors.fold(name), source.value(key).asText());
        }
    }

    private static int group(Matcher matcher, int group) {
        return Integer.parseInt(matcher.group(group));
    }
}
