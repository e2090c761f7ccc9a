package citadel.cook.godot;

import static citadel.cook.godot.BinaryResource.TRANSFORM;
import static citadel.cook.godot.BinaryResource.VECTOR2;
import static citadel.cook.godot.BinaryResource.VECTOR2_ARRAY;
import static citadel.cook.godot.BinaryResource.VECTOR3;
import static citadel.cook.godot.BinaryResource.VECTOR3_ARRAY;
import static citadel.cook.godot.BinaryResource.reals;
import static citadel.cook.godot.BinaryResource.words;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.cook.Cooked;
import citadel.cook.godot.BinaryResource.NodePath;
import citadel.map.MapException;
import citadel.map.Vec3;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Binary scenes and resources, and the files that Godot 3 saved. */
class GodotBinaryTest extends GodotProject {
    private static final int NO_TYPE = 0x7FFFFFFF;
    private static final int FLAG = 1 << 30;

    /** Godot 3.2.3 saved this compressed scene, and {@link #OLD_TEXT} of the same nodes. */
    private static final String OLD_BINARY = """
            UlNDQwIAAAAAEAAAUQQAAOcBAAAotS/9YFED7Q4AplNBNXAxAgAAAAAAAACICJuklch7wnflmZNfLYTw7rw0JuJgm7KEYooWZ/AK
            pgzs5gUpSSkxIWQHLwAzADUAbTnIYuzVHul/gq/7wAxpKNcgVtzVS8avUgZFHBX+p/yHXFcZ1TQAy83/CeN/4w8Oyx/S441eyZY1
            /xWm6Z/+Y0qTxdVKEDXizIBfJh6xoBzCYpH4L2n62oo61f/Is7P9dzxXxWXZtYu8aZhNeZg5Lrr3DuJogLnOLnh8LwWEIHviJmxS
            48xL12lRTy8F0PC48P+BKX0iEBoOxYF6KdvsuK7S18l2LQHUaX2XWUNyRgTyKPD/4X/lURs7ekXMKm28DApFBeFnSAczZ6jRtamq
            sIBFQhQDUIIhpshsABLAtRlNIyWdJJX9P9ZAPBghaYm5mCW84V4krDEVkIxBjtp73cgDgIl6McSUZisGwZH7mFdKTOWTVGhX5Ujk
            r5QyOLLqIiFSQPGAyVqlaRK78IVchVcfr18uUEEpB2Ga3QUEzb6Dwmc02+2wV2QqoCWWwBLs1a2sM8imOVRtbCboX6/78biCqnpV
            NwJMPGEAQm9bMV55w7w4+HAM4pKIRBsw5z6poAaDa9mh7IK/Qc1Kmrmidld5jzaPp+aVWZ2SiRY8UlNDQw==
            """;

    private static final String OLD_TEXT = """
            [gd_scene load_steps=3 format=2]
            [sub_resource type="BoxShape" id=1]
            extents = Vector3( 1, 2, 3 )
            [sub_resource type="ConcavePolygonShape" id=2]
            data = PoolVector3Array( 0, 5, 0, 1, 5, 0, 0, 5, 1 )
            [node name="Level" type="Spatial"]
            [node name="Body" type="StaticBody" parent="." groups=[
            "walls",
            ]]
            transform = Transform( 1, 0, 0, 0, 1, 0, 0, 0, 1, 10, 0, 0 )
            [node name="Box" type="CollisionShape" parent="Body"]
            shape = SubResource( 1 )
            [node name="Roof" type="CollisionShape" parent="Body"]
            shape = SubResource( 2 )
            [node name="Start" type="Position3D" parent="."]
            transform = Transform( 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 2, 3 )
            """;

    private static final String WALL = HEADER + """
            [sub_resource type='BoxShape3D' id='cube']
            [node name='Wall' type='Node3D' unique_id=1]
            [node name='Renamed' type='StaticBody3D' parent='.' unique_id=20]
            [node name='Shape' type='CollisionShape3D' parent='Renamed' unique_id=30]
            shape = SubResource('cube')
            """;

    /** The same as {@link #level}. */
    private static final String LEVEL = """
            [ext_resource type='PackedScene' path='res://wall.tscn' id='1']
            [sub_resource type='ConcavePolygonShape3D' id='roof']
            data = PackedVector3Array(0, 5, 0, 1, 5, 0, 0, 5, 1)
            [node name='Level' instance=ExtResource('1')]
            [node name='Wall' parent='.' instance=ExtResource('1')]
            transform = Transform3D(0, 0, 1, 0, 1, 0, -1, 0, 0, 10, 0, 0)
            [node name='Shape' parent='Wall/Renamed']
            shape = SubResource('roof')
            [node name='Late' parent='.' index='0' instance_placeholder='res://wall.tscn']
            transform = Transform3D(0, 0, 1, 0, 1, 0, -1, 0, 0, 10, 0, 0)
            [node name='Start' type='Marker3D' parent='Wall']
            metadata/team = 'red'
            """;

    /** It inherits from the wall, and names the wall's body as "Body", which only its id still finds. */
    static BinaryResource level() {
        BinaryResource file = new BinaryResource();
        Object wall = file.external("res://wall.tscn", -1);
        Object roof = file.add("ConcavePolygonShape3D", "data", reals(VECTOR3_ARRAY, 0, 5, 0, 1, 5, 0, 0, 5, 1));
        Object turned = reals(TRANSFORM, 0, 0, 1, 0, 1, 0, -1, 0, 0, 10, 0, 0);
        int[][] nodes = {
            // The parent, owner, type, name and instance; then properties, and then groups, each after their count.
            {-1, -1, NO_TYPE, 0, -1, 0, 0},
            {0, 0, NO_TYPE, 1, 0, 1, 2, 1, 1, 1},
            {FLAG, -1, NO_TYPE, 3, -1, 1, 4, 2, 0},
            {0, 0, NO_TYPE, 5 | (1 << 18), FLAG | 3, 1, 2, 1, 0},
            {1, 0, 7, 6, -1, 1, 8, 4, 0}
        };
        Map<String, Object> bundle = new TreeMap<>(Map.of(
                "names", "Level Wall transform Shape shape Late Start Marker3D metadata/team".split(" ", -1),
                "variants", List.of(wall, turned, roof, "res://wall.tscn", "red"),
                "node_count", nodes.length,
                "nodes", Arrays.stream(nodes).flatMapToInt(Arrays::stream).toArray(),
                "node_ids", new int[] {1, 2, 30, 4, 5},
                "node_paths", List.of(new NodePath("Wall/Body")),
                "id_paths", List.of(new int[] {2, 20}),
                "base_scene", 0,
                "version", 3));
        file.add("PackedScene", "_bundled", bundle);
        return file;
    }

    @ParameterizedTest
    @CsvSource({"0, false, 4", "0, true, 6", "4096, false, 6", "100, true, 5", "1, false, 6"})
    void aBinarySceneCooksAsItsTextDoes(int blockSize, boolean doubles, int format) throws Exception {
        write("wall.tscn", WALL);
        BinaryResource level = level();
        level.doubles = doubles;
        level.format = format;
        level.scriptClass = format == 5 ? "Town" : "";
        Cooked text = cook(LEVEL);
        assertThat(text.map().collision().triangleCount()).isEqualTo(25);
        assertThat(cook(save("level.scn", blockSize == 0 ? level.plain() : level.compressed(blockSize))))
                .isEqualTo(text);
        assertThat(cook("[ext_resource path='res://level.scn' id='1']\n[node name='Level' instance=ExtResource('1')]"))
                .isEqualTo(text);
    }

    @Test
    void aBinary2DSceneCooksAsItsTextDoes() throws Exception {
        BinaryResource file = new BinaryResource();
        Object triangle = reals(VECTOR2_ARRAY, -8, -8, 8, -8, 8, 8);
        Object atlas = file.add("TileSetAtlasSource", "0:0/0/physics_layer_0/polygon_0/points", triangle);
        Object tiles = file.add("TileSet", "physics_layer_0/collision_layer", 1, "sources/0", atlas);
        Object plank = file.add("RectangleShape2D", "size", reals(VECTOR2, 20, 4));
        byte[] cells = {0, 0, -1, -1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0};
        int[][] nodes = {
            {-1, -1, 1, 0, -1, 0, 0},
            {0, 0, 3, 2, -1, 2, 4, 0, 5, 1, 0},
            {0, 0, 7, 6, -1, 1, 8, 2, 0},
            {2, 0, 10, 9, -1, 1, 11, 3, 0}
        };
        String names = "Level Node2D Walls TileMapLayer tile_set tile_map_data Body StaticBody2D position"
                + " Shape CollisionShape2D shape";
        Map<String, Object> bundle = Map.of(
                "names", names.split(" ", -1),
                "variants", List.of(tiles, cells, reals(VECTOR2, 50, 10), plank),
                "node_count", nodes.length,
                "nodes", Arrays.stream(nodes).flatMapToInt(Arrays::stream).toArray(),
                "version", 3);
        file.add("PackedScene", "_bundled", new TreeMap<>(bundle));
        Cooked binary = cook(save("level.scn", file.compressed(4096)));
        Godot2D.assertBox(binary.map(), -16, 8, 60, 48);
        assertThat(binary)
                .isEqualTo(cook(Godot2D.tileSet(Godot2D.polygon("0:0/0", "-8, -8, 8, -8, 8, 8"), "")
                        + Godot2D.SQUARE + "size = Vector2(20, 4)\n" + Godot2D.ROOT
                        + Godot2D.layer("Walls", -1, 2, 0, 0, 0, 0)
                        + Godot2D.body("Body", ".", "position = Vector2(50, 10)")));
    }

    @Test
    void whatGodot3SavedIsReadOnlyInAGodot4Project() throws Exception {
        Path binary = save("old.scn", Base64.getMimeDecoder().decode(OLD_BINARY));
        Path text = write("old.tscn", OLD_TEXT);
        Cooked cooked = cook(binary);
        assertBounds(cooked.map().collision(), 9, -2, -3, 11, 5, 3);
        assertThat(cooked.map().markers().get(0).position()).isEqualTo(new Vec3(1, 2, 3));
        assertThat(cook(text)).isEqualTo(cooked);
        write("project.godot", "config_version=4\n");
        assertThat(error(binary)).contains("from Godot 3 or older (Godot 3.2)");
        Files.delete(folder.resolve("project.godot"));
        assertThat(error(text)).startsWith("line 1: this file is from Godot 3 or older (format=2)");
    }

    @ParameterizedTest
    @CsvSource({"rock.res, false", "rock.shape, true", "rock.other, true"})
    void aBinaryResourceIsFoundByItsUid(String name, boolean isCompressed) throws Exception {
        BinaryResource rock = new BinaryResource();
        // The largest uid, whose text Godot's source gives.
        rock.uid = Long.MAX_VALUE;
        rock.add("BoxShape3D", "size", reals(VECTOR3, 2, 4, 6));
        save(name, isCompressed ? rock.compressed(16) : rock.plain());
        String link = "[ext_resource uid='uid://d4n4ub6itg400' path='res://gone.res' id='1']\n";
        assertBounds(mesh(link + CUBE + "shape = ExtResource('1')"), -1, -2, -3, 1, 2, 3);
    }

    @Test
    void damageNeverEscapesAsAnotherException() throws Exception {
        write("wall.tscn", WALL);
        Random random = new Random(3);
        int refused = 0;
        for (int round = 0; round < 600; round++) {
            byte[] bytes = round % 4 == 0 ? level().compressed(256) : level().plain();
            bytes[random.nextInt(bytes.length)] = (byte) (random.nextBoolean() ? random.nextInt() : 0xFF);
            try {
                cook(save("level.scn", round % 5 == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes));
            } catch (MapException e) {
                refused++;
                assertThat(e.getMessage()).doesNotContain("Exception", "\n");
            }
        }
        assertThat(refused).isBetween(200, 550);
    }

    @Test
    void sizesAndNestingAreCheckedBeforeTheyAreUsed() throws Exception {
        assertThat(errorOf(words(VECTOR3_ARRAY, Integer.MAX_VALUE))).contains("the file is cut short");
        assertThat(errorOf(words(99))).contains("the unknown type 99");
        Integer[] nested = new Integer[2100];
        Arrays.setAll(nested, i -> i % 2 == 0 ? 30 : 1);
        assertThat(errorOf(words(nested))).contains("limit of 1000 levels");

        byte[] compressed = level().compressed(4096);
        ByteBuffer.wrap(compressed).order(ByteOrder.LITTLE_ENDIAN).putInt(12, 600 << 20);
        assertThat(error(save("level.scn", compressed))).contains("limit of 512 MiB after decompression");
        BinaryResource newer = level();
        newer.format = 7;
        assertThat(error(save("level.scn", newer.plain()))).contains("binary format 7", "docs/formats/godot-plugin.md");
    }

    @Test
    void aBadValueIsNamedWithItsFileAndResource() throws Exception {
        BinaryResource library = new BinaryResource();
        library.add("SphereShape3D", "radius", "wide");
        save("ball.res", library.plain());
        assertThat(error("[ext_resource path='res://ball.res' id='1']\n" + CUBE + "shape = ExtResource('1')"))
                .contains("res://ball.res: \"radius\" is the text \"wide\"");
    }

    private String errorOf(Object value) throws IOException {
        BinaryResource file = new BinaryResource();
        file.add("PackedScene", "_bundled", value);
        return error(save("level.scn", file.plain()));
    }

    private Path save(String name, byte[] bytes) throws IOException {
        return Files.write(folder.resolve(name), bytes);
    }
}
