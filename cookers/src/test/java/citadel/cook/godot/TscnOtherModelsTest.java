package citadel.cook.godot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Models that only Godot can import. In the text of a file, ~ stands for the byte 0 and ^ for the byte 1. */
class TscnOtherModelsTest extends ModelProject {
    private static final String BLEND = "BLENDER-v402~~vertex_col~~OB%s~~ENDB";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "blend | " + BLEND,
                "fbx   | Kaydara FBX Binary  ~FBXHeaderExtension~wood_col~^Material~%s~^Model",
                "fbx   | FBXHeaderExtension: { Model: 7, \"Model::%s\", \"Mesh\" {",
                "dae   | <COLLADA><source id=\"Cube-colors-Col\"/><node id=\"a\" name=\"%s\" type=\"NODE\">",
                "obj   | usemtl wood_col;o %s;v 0 0 0;"
            })
    void aModelWithNoHintAddsNoCollision(String extension, String text) throws Exception {
        String model = "house." + extension;
        for (String name : new String[] {"Wall", "Protocol", "Wall-color"}) {
            bytes(model, text.formatted(name));
            assertThat(mesh(level(model)).triangleCount()).isEqualTo(12);
        }
        for (String name : new String[] {"Wall-col", "Wall_ConvColOnly.001", "Wall.col", "Wall$col big"}) {
            bytes(model, text.formatted(name));
            assertThat(error(level(model))).contains("res://" + model, "collision hint", "open the project in Godot");
        }
        settings(model, "nodes/use_name_suffixes=false");
        assertThat(mesh(level(model)).triangleCount()).isEqualTo(12);
    }

    @ParameterizedTest
    @ValueSource(ints = {-320, -310, -300, -30, -24, -20, 0})
    void aHintIsFoundAnywhereInALargeFile(int offset) throws Exception {
        bytes("house.blend", "BLENDER" + "~".repeat((1 << 20) + offset) + "OBLong wall name-col~" + "~".repeat(50));
        assertThat(error(level("house.blend"))).contains("collision hint");
    }

    @Test
    void aCompressedBlendFileIsSearched() throws Exception {
        byte[] plain = BLEND.formatted("Wall-col").replace('~', '\0').getBytes(ISO_8859_1);
        Files.write(folder.resolve("house.blend"), Zstd.compress(plain));
        assertThat(error(level("house.blend"))).contains("collision hint");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("house.blend")))) {
            out.write(plain);
        }
        assertThat(error(level("house.blend"))).contains("collision hint");
    }

    @Test
    void whatCannotBeKnownIsRefused() throws Exception {
        assertThat(error(level("house.blend"))).contains("missing");
        bytes("house.blend", "version https://git-lfs.github.com/spec/v1;");
        assertThat(error(level("house.blend"))).contains("Git LFS");
        bytes("house.blend", "BLENDER-v402LI" + "~".repeat(60) + "LIprops.blend~");
        assertThat(error(level("house.blend"))).contains("links other");
        bytes("house.blend", "BLENDER-v402~MECol~");
        assertThat(error(level("house.blend"))).contains("collision hint");
        bytes("house.blend", BLEND.formatted("Wall"));
        assertThat(error(withCubeUnder("Wall").replace("platform.glb", "house.blend")))
                .contains("its place is unknown", "open the project in Godot");
        assertThat(error(level("house.blend") + "metadata/citadel_export_collision = true\n"))
                .contains("its meshes stand for collision", "open the project in Godot");
        settings("house.blend", "_subresources={'nodes': {'PATH:Wall': {'generate/physics': true}}}");
        assertThat(error(level("house.blend"))).contains("generate physics");
        bytes("house.usd", "#usda");
        assertThat(error(level("house.usd"))).contains("format is not read");
    }

    @Test
    void theImportedSceneIsUsedWhileTheModelIsUnchanged() throws Exception {
        String alone = ALONE.replace("platform.glb", "house.blend");
        bytes("house.blend", BLEND.formatted("Wall-col"));
        settings("house.blend", "");
        cache("house.blend");
        assertBounds(
                mesh(alone + "[node name='Body' parent='Model']\n" + moved(5, 0, 0)), 4.5, -0.5, -0.5, 5.5, 0.5, 0.5);
        bytes("house.blend", BLEND.formatted("Tower-col"));
        assertThat(error(alone)).contains("open the project in Godot");
    }

    @Test
    void settingsThatAreNewerThanTheImportedSceneGiveAWarning() throws Exception {
        bytes("house.blend", BLEND.formatted("Wall-col"));
        settings("house.blend", "");
        cache("house.blend");
        assertThat(cook(level("house.blend")).warnings()).isEmpty();
        Files.setLastModifiedTime(folder.resolve(".godot/imported/model-0a.md5"), FileTime.fromMillis(0));
        assertThat(cook(level("house.blend")).warnings())
                .singleElement()
                .asString()
                .contains("reimport", "\"Model\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"platform.glb", "house.blend"})
    void aModelWithNoImportFileGivesAWarning(String model) throws Exception {
        model("Mesh", "'nodes':[{'name':'Floor','mesh':0}]");
        bytes("house.blend", BLEND.formatted("Wall"));
        assertThat(cook(level(model)).warnings()).singleElement().asString().contains("no .import file", "\"Model\"");
        assertThat(cook(level(model) + "metadata/citadel_export_collision = false")
                        .warnings())
                .isEmpty();
        settings(model, "");
        assertThat(cook(level(model)).warnings()).isEmpty();
    }

    @Test
    void anImportScriptNeedsTheImportedScene() throws Exception {
        model("Mesh", "'nodes':[{'name':'A-col','mesh':0}]");
        settings("import_script/path='res://post.gd'");
        assertThat(error(ALONE)).contains("node \"Model\"", "res://platform.glb", "import script");
        cache("platform.glb");
        assertThat(mesh(ALONE).triangleCount()).isEqualTo(12);
    }

    @Test
    void anyModelMayBePartOfAMovingBody() throws Exception {
        String level = LINK + CUBE + "[node name='Player' type='CharacterBody3D' parent='.']\n"
                + INSTANCE.replace("'.'", "'Player'");
        assertThat(cook(level).lines()).singleElement().asString().contains("moving body", "Player/Model");
    }

    private static String level(String model) {
        return LINK.replace("platform.glb", model) + CUBE + INSTANCE;
    }

    private void bytes(String name, String text) throws IOException {
        Files.writeString(
                folder.resolve(name), text.replace('~', '\0').replace('^', '\1').replace(';', '\n'), ISO_8859_1);
    }
}
