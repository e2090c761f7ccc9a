package citadel.cook.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileFinderTest {
    @TempDir
    Path folder;

    @BeforeEach
    void needsADiskThatTellsLetterCaseApart() throws IOException {
        Files.createDirectory(folder.resolve("Art"));
        assumeFalse(Files.exists(folder.resolve("art")));
    }

    @Test
    void aFileInAnotherCaseIsFoundAndWatched() throws Exception {
        Path file = write("Art/Walls.TSX", "x");
        List<Path> links = new ArrayList<>();
        assertThat(LevelFiles.reportingLinks(links::add, () -> find("art\\walls.tsx")))
                .isEqualTo(file);
        assertThat(links).contains(folder.resolve("art/walls.tsx"), file);
        assertThat(find("ART/../art/walls.tsx").normalize()).isEqualTo(file);
    }

    @Test
    void theExactSpellingWinsAndNoneIsChosenOfSeveralOthers() throws Exception {
        write("Art/a.bin", "x");
        Path upper = write("Art/A.BIN", "x");
        assertThat(find("art/A.BIN")).isEqualTo(upper);
        assertThat(find("Art/A.bin")).isEqualTo(folder.resolve("Art/A.bin"));
        assertThat(find("art/b.bin")).isEqualTo(folder.resolve("art/b.bin"));
    }

    @Test
    void tiledFindsItsTemplates() throws Exception {
        write("Art/Crate.TX", "<template><object width='8' height='8'/></template>");
        assertThat(triangles("level.tmx", """
                <map width='1' height='1' tilewidth='16' tileheight='16'>
                <objectgroup name='collision'><object template='art/crate.tx'/></objectgroup></map>""")).isEqualTo(12);
    }

    @Test
    void gltfFindsItsBuffers() throws Exception {
        ByteBuffer corners = ByteBuffer.allocate(36).order(ByteOrder.LITTLE_ENDIAN);
        Files.write(
                folder.resolve("Art/Scene.BIN"),
                corners.putFloat(12, 1).putFloat(32, 1).array());
        assertThat(triangles("level.gltf", """
                {'asset': {'version': '2.0'}, 'nodes': [{'mesh': 0}],
                 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],
                 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],
                 'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'uri': 'art/scene.bin'}]}""")).isOne();
    }

    private int triangles(String name, String text) throws IOException, MapException {
        return Cooker.cook(write(name, text), CookOptions.NONE)
                .map()
                .collision()
                .triangleCount();
    }

    private Path find(String link) throws MapException {
        return new FileFinder().linked(folder.resolve("level"), link);
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text.replace('\'', '"'));
    }
}
