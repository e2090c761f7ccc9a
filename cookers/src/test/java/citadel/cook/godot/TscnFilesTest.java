package citadel.cook.godot;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.cook.Cooked;
import citadel.map.MapException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The grammar, the links between files, and the limits. */
class TscnFilesTest extends GodotProject {
    private static final String INSTANCE = """
            [ext_resource type='PackedScene' %s id='1']
            [node name='Level' type='Node3D']
            [node name='Part' parent='.' instance=ExtResource('1')]
            """;

    private static final String RICH = """
            [gd_scene load_steps=2 format=4 uid='uid://abc']
            ; A comment with a ' and a [
            [sub_resource type='ArrayMesh' id=7]
            _surfaces = [{
            'aabb': AABB(-1, -1, -1, 2, 2, 1e-05),
            'vertex_data': PackedByteArray('AACAPw//+A=='),
            &'name': 'a ) ] \\' b'
            }]
            """ + CUBE + """
            typed = Array[ExtResource('9')]([null])
            table = Dictionary[String, int]({
            'a': 1
            })
            event = Object(InputEventKey,'resource_name':'','script':null)
            far = -inf
            0:0/0/physics_layer_0/linear_velocity = Vector2(0, 0)

            [node name='M' type='Marker3D' parent='.' unique_id=12 node_paths=PackedStringArray('a') index='0']
            metadata/text = 'a
            b'
            [connection signal='ready' from='.' to='.' method='go' binds= [1]]
            [editable path='Body']
            """;

    @Test
    void aNodeThatIsOverriddenWithoutEndIsRefused() {
        assertThat(error(CUBE + "[node name='Body' parent='.']\n".repeat(128))).contains("limit of 128 headings");
    }

    @Test
    void everyKindOfValueIsSteppedOverHoweverTheFileIsSaved() throws Exception {
        Cooked clean = cook(write("a/level.tscn", RICH));
        assertThat(clean.map().collision()).isEqualTo(mesh(CUBE));
        assertThat(cook(write("b é/level.TSCN", "\uFEFF" + RICH.replace("\n", "\r\n"))))
                .isEqualTo(clean);
    }

    @Test
    void damageNeverEscapesAsAnotherException() throws Exception {
        Random random = new Random(6);
        int refused = 0;
        for (int round = 0; round < 2000; round++) {
            StringBuilder text = new StringBuilder(RICH);
            text.setCharAt(random.nextInt(text.length()), "[]()'\\=;&/.-0é\n u".charAt(random.nextInt(17)));
            text.setLength(round % 4 == 0 ? random.nextInt(text.length()) : text.length());
            try {
                cook(write("level.tscn", text.toString()));
            } catch (MapException e) {
                refused++;
                assertThat(e.getMessage()).matches("(line \\d+:|nothing to export|the file is empty).*");
            }
        }
        assertThat(refused).isBetween(500, 1900);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [gd_scene format=5]                 | newer than the formats 3 and 4
            RSCC                                | byte 4: the file is cut short
            version https://git-lfs.github.com  | git lfs pull
            [gd_scene format=3]                 | has no [node]
            [gd_scene format=3]~<<<<<<< HEAD~   | line 2: expected name = value, but found "<<<<<<< HEAD"
            [gd_scene format=3]~a = Vector3(1,~ | line 2: a bracket is never closed
            [gd_scene format=3]~~a = 'b~~       | line 3: a string is never closed
            """)
    void aBadFileIsNamedWithItsLine(String text, String message) throws Exception {
        assertThat(error(write("part.tscn", text.replace('~', '\n')))).contains(message);
        assertThat(error(INSTANCE.formatted("path='res://part.tscn'")))
                .startsWith("res://part.tscn: ")
                .contains(message);
    }

    @Test
    void utf16IsNamed() throws Exception {
        assertThat(error(Files.writeString(folder.resolve("a.tscn"), HEADER, UTF_16)))
                .contains("UTF-8");
    }

    @Test
    void overridesReachThroughInstancedAndInheritedScenes() throws Exception {
        write("base.tscn", HEADER + CUBE + moved(0, 50, 0));
        write("shapes/long.tres", "[gd_resource type='BoxShape3D' format=3]\n[resource]\nsize = Vector3(4, 2, 2)");
        write("parts/derived.tscn", HEADER + """
                [ext_resource type='PackedScene' path='../base.tscn' id='1']
                [ext_resource type='Shape3D' path='res://shapes/long.tres' id='2']
                [node name='Derived' instance=ExtResource('1')]
                %s[node name='Shape' parent='Body' index='0']
                shape = ExtResource('2')
                """.formatted(moved(0, 0, 7)));
        String level = INSTANCE.formatted("path='res://parts/derived.tscn'");
        assertBounds(mesh(level), -2, 49, 6, 2, 51, 8);
        Cooked edited = cook(level + moved(10, 0, 0) + """
                [node name='Shape' parent='Part/Body']
                %s[node name='M' type='Marker3D' parent='Part/Body/Shape']
                [node name='Vanished' parent='Part']
                %s[node name='Late' parent='.' instance_placeholder='res://base.tscn']
                [editable path='Part']
                """.formatted(moved(0, 1, 0), moved(9, 9, 9)));
        assertBounds(edited.map().collision(), -0.5, 0, -1, 12, 50.5, 1);
        assertThat(edited.map().markers().get(0).position().x()).isEqualTo(10);
    }

    @Test
    void aBodyUnderAVanishedNodeHasNoPlace() {
        assertThat(error(CUBE.replace("parent='.'", "parent='Gone'").replace("parent='Body'", "parent='Gone/Body'")))
                .contains("node \"Gone/Body/Shape\"", "its place is unknown");
    }

    @Test
    void aKnownUidWinsOverThePath() throws Exception {
        write("old.tscn", "[gd_scene format=3 uid='uid://other']\n" + CUBE);
        String moved = "[gd_scene format=3 uid='uid://wall']\n" + CUBE + moved(5, 0, 0);
        write("new/wall.tscn", moved);
        write(".godot/copy.tscn", moved);
        write("ignored/copy.tscn", moved);
        write("ignored/.gdignore", "");
        for (String path : new String[] {"res://old.tscn", "res://gone.tscn", "uid://wall"}) {
            assertBounds(
                    mesh(INSTANCE.formatted("uid='uid://wall' path='" + path + "'")), 4.5, -0.5, -0.5, 5.5, 0.5, 0.5);
        }
        assertThat(mesh(INSTANCE.formatted("uid='uid://stale' path='res://old.tscn'")))
                .isEqualTo(mesh(CUBE));
        write("twin.tscn", moved);
        assertThat(error(INSTANCE.formatted("path='uid://wall'"))).contains("a uid that several files have");
    }

    @Test
    void anImportedShapeOrAMissingProjectIsRefused() throws Exception {
        write("rock.png", "PNG");
        String scene =
                "[ext_resource type='Shape3D' path='res://rock.png' id='1']\n" + CUBE + "shape = ExtResource('1')";
        assertThat(error(scene)).contains("node \"Body/Shape\"", "res://rock.png", "docs/formats/godot-plugin.md");
        Files.delete(folder.resolve("project.godot"));
        assertThat(error(scene)).contains("no folder above the scene has a project.godot");
    }

    @ParameterizedTest
    @CsvSource({"Node3D, res://wall.tscn", "Node2D, res://wall.tscn", "Node3D, uid://wall"})
    void aSceneOutsideItsProjectIsToldToStayThere(String root, String link) throws Exception {
        Files.delete(folder.resolve("project.godot"));
        assertThat(error("[ext_resource path='" + link + "' id='1']\n[node name='Level' type='" + root + "']\n"
                        + "[node name='Wall' parent='.' instance=ExtResource('1')]"))
                .contains(link, "source = \"PATH\"", "Name.toml", "console")
                .doesNotContain("plug-in", "citadel_export_collision");
    }

    @ParameterizedTest
    @CsvSource({"Area3D, 1", "StaticBody3D, 1", "RigidBody3D, 0", "Area2D, 1", "RigidBody2D, 0"})
    void anUnreadInstanceGivesAWarningUnlessItMoves(String holder, int warnings) throws Exception {
        String scene = "[ext_resource path='res://gone.tscn' id='1']\n"
                + (holder.endsWith("3D") ? CUBE : Godot2D.SQUARE + Godot2D.ROOT + Godot2D.body("Rock", ".", ""))
                + "[node name='Holder' type='" + holder + "' parent='.']\ncollision_layer = 0\n"
                + "[node name='Hut' parent='Holder' instance=ExtResource('1')]\n";
        assertThat(cook(scene).warnings())
                .hasSize(warnings)
                .allSatisfy(line -> assertThat(line).contains("static bodies", "res://gone.tscn", "Holder/Hut"));
        assertThat(cook(scene + "metadata/citadel_export_collision = false").warnings())
                .isEmpty();
    }

    @Test
    void cyclesAndDepthAreRefused() throws Exception {
        assertThat(error(INSTANCE.formatted("path='level.tscn'"))).contains("instances itself");
        assertThat(error(CUBE + "a = " + "[".repeat(100_000))).contains("limit of 1000 levels");
        assertThat(error(CUBE + "[node name='A' type='Node' parent='" + "A/".repeat(300) + "A']"))
                .contains("limit of 256 levels");
        assertThat(error(chain(70, 1, CUBE))).contains("nested past the limit of 64");
    }

    @Test
    void instancesThatMultiplyAreRefused() throws Exception {
        assertThat(error(chain(12, 10, CUBE))).contains("limit of 1,000,000 nodes");
        String longName = "[node name='M' parent='" + "n".repeat(900) + "']\n";
        assertThat(error(chain(2, 70, CUBE + longName.repeat(100)))).contains("limit of 200,000,000 characters");
        assertThat(error(chain(2, 110, CUBE.replace("Box", "Sphere")))).contains("limit of 10 million triangles");
    }

    @Test
    void aMissingShapeFileIsNamedWithTheNodeThatNeedsIt() {
        String scene =
                "[ext_resource type='Shape3D' path='res://rock.tres' id='1']\n" + CUBE + "shape = ExtResource('1')";
        assertThat(error(scene)).contains("line 6: node \"Body/Shape\"", "rock.tres\", which is missing");
    }

    /** Each scene instances the one before it {@code copies} times. */
    private Path chain(int scenes, int copies, String first) throws Exception {
        Path file = write("0.tscn", HEADER + first);
        for (int i = 1; i <= scenes; i++) {
            file = write(
                    i + ".tscn",
                    HEADER
                            + INSTANCE.formatted("path='" + (i - 1) + ".tscn'")
                            + "[node name='Copy' parent='.' instance=ExtResource('1')]\n".repeat(copies - 1));
        }
        return file;
    }
}
