package citadel.cook.godot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.Plan;
import citadel.cook.format.CookOptions;
import citadel.map.Bounds;
import citadel.map.GameMap;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;

/** Pieces of 2D scenes. */
abstract class Godot2D extends GodotProject {
    static final String ROOT = "[node name='Level' type='Node2D']\n";

    /** Offers a square of 20 pixels as {@code SubResource('square')}. */
    static final String SQUARE = "[sub_resource type='RectangleShape2D' id='square']\n";

    /** A static body that holds the square, with these properties. */
    static String body(String name, String parent, String properties) {
        return "[node name='" + name + "' type='StaticBody2D' parent='" + parent + "']\n" + properties
                + "\n[node name='Shape' type='CollisionShape2D' parent='"
                + (parent.equals(".") ? name : parent + "/" + name) + "']\nshape = SubResource('square')\n";
    }

    /** A TileSet {@code SubResource('set')} with one physics layer, whose source 0 has these tiles. */
    static String tileSet(String tiles, String properties) {
        return "[sub_resource type='TileSetAtlasSource' id='atlas']\n" + tiles
                + "\n[sub_resource type='TileSet' id='set']\nphysics_layer_0/collision_layer = 1\n"
                + "sources/0 = SubResource('atlas')\n" + properties + "\n";
    }

    /** Gives a tile, such as {@code 0:0/0}, a polygon. */
    static String polygon(String tile, String points) {
        return tile + "/physics_layer_0/polygon_0/points = PackedVector2Array(" + points + ")\n";
    }

    /** Each cell is x, y, source, atlas x, atlas y and alternative. */
    static String layer(String name, int... cells) {
        ByteBuffer bytes = ByteBuffer.allocate(2 + 2 * cells.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.putShort((short) 0);
        for (int number : cells) {
            bytes.putShort((short) number);
        }
        return "[node name='" + name + "' type='TileMapLayer' parent='.']\ntile_set = SubResource('set')\n"
                + "tile_map_data = PackedByteArray('" + Base64.getEncoder().encodeToString(bytes.array()) + "')\n";
    }

    GameMap map(String sections) throws IOException, MapException {
        return cook(sections).map();
    }

    Cooked cook(String sections, CookOptions options) throws IOException, MapException {
        return Cooker.cook(write("levels/level.tscn", HEADER + sections), options);
    }

    static boolean isSolid(GameMap map, double x, double y) {
        // A little aside, so that the point is on no edge of a triangle.
        return Plan.capsOver(map.collision(), x + 0.0013, y + 0.0007) > 0;
    }

    static void assertBox(GameMap map, double... leftTopRightBottom) {
        assertThat(Plan.box(map)).containsExactly(leftTopRightBottom, within(1e-3));
    }

    static void assertGround(GameMap map, double... leftTopRightBottom) {
        Bounds ground = map.ground().bounds();
        assertThat(new double[] {
                    ground.min().x(),
                    ground.min().z(),
                    ground.max().x(),
                    ground.max().z()
                })
                .containsExactly(leftTopRightBottom, within(1e-3));
    }
}
