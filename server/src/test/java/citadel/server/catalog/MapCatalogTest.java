package citadel.server.catalog;

import static citadel.testing.TestLevels.FLOOR_OBJ;
import static citadel.testing.TestLevels.yard;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.maps.MapCatalog;
import citadel.engine.maps.SkippedFile;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import citadel.map.cmap.CmapWriter;
import citadel.testing.RecordedLog;
import citadel.testing.TestLevels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class MapCatalogTest {
    @RegisterExtension
    final RecordedLog log = new RecordedLog();

    @TempDir
    Path maps;

    Path cache;

    @BeforeEach
    void placeCache(@TempDir Path folder) {
        cache = folder;
    }

    @Test
    void logsEachMapWhatWasAssumedAndTheTotal() throws IOException {
        write("floor.obj", FLOOR_OBJ);

        assertThat(load().find("floor").level().navigator()).isNotNull();
        assertThat(log.lines())
                .endsWith(
                        "INFO loaded map map=floor verts=4 tris=2",
                        "INFO map catalog loaded maps_dir=" + maps + " loaded=1")
                .anyMatch(line -> line.contains("units_per_meter") && line.endsWith(" map=floor"));
        assertThat(maps.toFile().list()).containsExactly("floor.obj");
    }

    @Test
    void theKeyIsTheStemHoweverTheFileIsSpelt() throws Exception {
        TestLevels.write(maps.resolve("a.b.MAP"), yard());
        write("Grand Hall.Obj", FLOOR_OBJ);
        MapCatalog catalog = load();

        assertThat(catalog.names()).containsExactly("Grand Hall", "a.b");
        assertThat(catalog.find("grand hall")).isNull();
        assertThat(catalog.find("inner name")).isNull();
    }

    @Test
    void whatLooksLikeALevelAndIsNotLoadedIsNamed() throws IOException {
        write("cut.json", "{\"compressionlevel\": -1, \"layers\": [{");
        write("model.blend", "BLENDER");
        write("lost.toml", "source = 'game/gone.obj'");
        write("typo.toml", "sorce = 'game/floor.obj'");
        write("ogmo.json", "{\"ogmoVersion\": \"3.4.0\", \"layers\": []}");
        write("yard.toml.txt", "up = 'z'");
        write("waves.r16", "12345678");
        write("orphan.toml", "up = 'z'");
        write("yard.obj", FLOOR_OBJ);
        write("yard.blend", "BLENDER");
        Files.writeString(Files.createDirectories(maps.resolve("old/2019")).resolve("floor.obj"), FLOOR_OBJ);
        Files.writeString(Files.createDirectory(maps.resolve("game")).resolve("floor.obj"), FLOOR_OBJ);

        MapCatalog catalog = load();

        assertThat(catalog.names()).containsExactly("yard");
        assertThat(catalog.skipped())
                .extracting(SkippedFile::map)
                .containsExactly("cut", "lost", "model", "ogmo", "typo", "waves");
        assertThat(List.of("cut", "lost", "model", "ogmo", "typo", "waves")).allMatch(catalog::isUnloaded);
        assertThat(catalog.skipped().get(1).path()).endsWith("lost.toml");
        assertThat(catalog.skipped().get(1).reason()).contains("gone.obj", "no such file");
        assertThat(catalog.skipped().get(4).reason()).contains("sorce", "source");
        assertThat(log.warnings())
                .hasSize(9)
                .anyMatch(line -> line.contains("take .txt off") && line.contains("yard.toml.txt"))
                .anyMatch(line -> line.contains("has no level") && line.contains("orphan.toml"))
                .anyMatch(line -> line.contains("subfolder") && line.contains("old/2019/floor.obj"));
        assertThat(log.lines())
                .anyMatch(line -> line.contains("yard.blend"))
                .anyMatch(line -> line.startsWith("INFO levels in a subfolder") && line.contains("game/floor.obj"));
    }

    @Test
    void aSourceComesBeforeALevelBesideIt() throws IOException {
        Files.writeString(Files.createDirectory(maps.resolve("Mes modèles")).resolve("floor.obj"), FLOOR_OBJ);
        write("a.toml", "\uFEFFsource = 'mes modèles\\Floor.obj'\r\nunits_per_meter = 2");
        write("a.blockmap", "not read");
        write("b.toml", "source = 'b.obj'");
        write("b.obj", FLOOR_OBJ);
        write("c.toml", "source = 'https://example.org/floor.obj'");
        write("d.toml", "source = 'res://floor.tscn'");
        write("e.toml", "source = \"game\\level.tscn\"");

        MapCatalog catalog = load();

        assertThat(catalog.names()).containsExactly("a", "b");
        assertThat(catalog.find("a").level().map().requireFrame().unitsPerMeter())
                .isEqualTo(2);
        assertThat(catalog.skipped())
                .satisfiesExactly(
                        file -> assertThat(file.reason()).contains("a.toml", "was loaded instead"),
                        file -> assertThat(file.reason()).contains("only files on the local disk"),
                        file -> assertThat(file.reason()).contains("path on disk"),
                        file -> assertThat(file.reason()).contains("single quotes"));
    }

    @Test
    void companionsAndHiddenFilesArePassedOver() throws IOException {
        for (String name : List.of(
                "t.tsx", "m.mtl", "p.png", "n.json", "._x.map", ".#x.tmx", ".map", "x.map~", "~$x.obj", "README")) {
            write(name, "not a level");
        }
        write("tiles.json", "{\"type\": \"tileset\", \"tiledversion\": \"1.11\", \"tilewidth\": 16}");
        Files.writeString(Files.createDirectory(maps.resolve("art")).resolve("grass.png"), "a texture");

        MapCatalog catalog = load();
        assertThat(catalog.skipped()).isEmpty();
        assertThat(catalog.isUnloaded("tiles")).isFalse();
        assertThat(log.lines()).containsExactly("INFO map catalog loaded maps_dir=" + maps + " loaded=0");
    }

    @Test
    void eachBadFileIsSkippedWithItsReason() throws Exception {
        byte[] whole = CmapWriter.write(yard());
        Files.write(maps.resolve("cut.map"), Arrays.copyOf(whole, whole.length / 2));
        Files.createSymbolicLink(maps.resolve("dangling.map"), maps.resolve("gone"));
        write("empty.map", "");
        Files.createDirectory(maps.resolve("folder.tmx"));
        write("good.obj", FLOOR_OBJ);
        write("scene.FBX", "glTF");
        MapCatalog catalog = load();

        assertThat(catalog.names()).containsExactly("good");
        assertThat(catalog.skipped())
                .extracting(file -> Path.of(file.path()).getFileName().toString())
                .containsExactly("cut.map", "dangling.map", "empty.map", "folder.tmx", "scene.FBX");
        assertThat(log.warnings())
                .satisfiesExactly(
                        line -> assertThat(line)
                                .startsWith(
                                        "WARN skipping malformed map file map=cut path=" + maps + "/cut.map error="),
                        line -> assertThat(line).contains("no such file"),
                        line -> assertThat(line).contains("the file is empty"),
                        line -> assertThat(line).contains("it is a folder"),
                        line -> assertThat(line).contains("unsupported map format", "cannot read .fbx levels"));
    }

    @Test
    void aBugOrAFullHeapCostsOneMap() throws IOException {
        for (String name : List.of("bug", "deep", "good", "huge")) {
            write(name + ".obj", FLOOR_OBJ);
        }
        MapCatalog catalog = CatalogLoader.load(
                maps,
                (folder, stem) -> new MapLoader(
                                (name, map) -> switch (name) {
                                    case "bug" -> throw new ArrayIndexOutOfBoundsException(7);
                                    case "deep" -> throw new StackOverflowError();
                                    case "huge" -> throw new OutOfMemoryError();
                                    default -> LevelOpener.open(map, List.of());
                                },
                                file -> {})
                        .load(folder, stem));

        assertThat(catalog.names()).containsExactly("good");
        assertThat(catalog.skipped())
                .extracting(SkippedFile::reason)
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("internal error", "ArrayIndexOutOfBounds"),
                        reason -> assertThat(reason).contains("StackOverflow"),
                        reason -> assertThat(reason).contains("too large", "-Xmx"));
    }

    @Test
    void aMapThatCannotBeBakedStillLoads() throws Exception {
        TriangleMesh wall = TriangleMesh.of(new float[] {0, 0, 0, 5, 0, 0, 0, 5, 0}, new int[] {0, 1, 2});
        TestLevels.write(maps.resolve("wall.map"), GameMap.of("wall", wall).withFrame(Frame.Y_UP_METERS));
        MapCatalog catalog = load();

        assertThat(catalog.find("wall").level().navigator()).isNull();
        assertThat(catalog.skipped()).isEmpty();
        assertThat(log.warnings())
                .singleElement()
                .asString()
                .startsWith("WARN loaded map has no usable navigation mesh map=wall error=");
    }

    @Test
    void aCookedMapWinsAndWarnsOnlyOfANewerSource() throws Exception {
        Path cooked = TestLevels.write(maps.resolve("a.map"), yard());
        Path source = write("a.OBJ", FLOOR_OBJ);
        Files.setLastModifiedTime(cooked, FileTime.fromMillis(2_000_000));
        Files.setLastModifiedTime(source, FileTime.fromMillis(1_000_000));
        assertThat(load().find("a").level().map().collision()).isEqualTo(yard().collision());
        assertThat(log.warnings()).isEmpty();

        Files.setLastModifiedTime(source, FileTime.fromMillis(3_000_000));
        assertThat(load().skipped()).isEmpty();
        assertThat(log.warnings())
                .singleElement()
                .asString()
                .startsWith("WARN skipping duplicate map stem map=a path=" + source)
                .contains("the source is newer");
    }

    @Test
    void theSourceStandsInForASkippedMapAndASecondSourceIsSkipped() throws IOException {
        write("a.map", "");
        write("a.obj", FLOOR_OBJ);
        write("a.tmx", TestLevels.TWO_LAYERS_TMX);
        MapCatalog catalog = load();

        assertThat(catalog.find("a").level().map().collision().triangleCount()).isEqualTo(2);
        assertThat(catalog.skipped()).extracting(SkippedFile::path).containsExactly(maps + "/a.map", maps + "/a.tmx");
        assertThat(log.warnings().get(1)).startsWith("WARN skipping duplicate map stem map=a path=" + maps + "/a.tmx");
    }

    @Test
    void theSettingsBesideAMapApplyInAnyLetterCase() throws IOException {
        write("Floor.obj", FLOOR_OBJ);
        write("floor.TOML", "up = 'Y'\nunits_per_meter = 2\nagents.default.radius = 1");
        GameMap map = load().find("Floor").level().map();

        assertThat(map.frame()).isEqualTo(new Frame(UpAxis.Y, 2));
        assertThat(map.agent().radius()).isEqualTo(1);
        assertThat(map.agent().height()).isEqualTo(3.6);
    }

    @Test
    void theSettingsFileMayKeepTheLevelsExtension() throws IOException {
        write("Floor.obj", FLOOR_OBJ);
        write("Floor.obj.toml", "units_per_meter = 2");

        assertThat(load().find("Floor").level().map().frame().unitsPerMeter()).isEqualTo(2);
    }

    @Test
    void badSettingsSkipTheirOwnMap() throws IOException {
        write("a.obj", FLOOR_OBJ);
        write("a.toml", "\nupp = 'y'");
        write("b.obj", FLOOR_OBJ);
        MapCatalog catalog = load();

        assertThat(catalog.names()).containsExactly("b");
        assertThat(catalog.skipped())
                .containsExactly(
                        new SkippedFile(maps + "/a.obj", "a", maps + "/a.toml:2: unknown key upp; did you mean up?"));
    }

    @Test
    void anAbsentFolderIsEmptyButAnUnreadableOneIsAProblem() throws IOException {
        Path absent = maps.resolve("absent");

        assertThat(CatalogLoader.load(absent, cache).skipped()).isEmpty();
        assertThat(absent).doesNotExist();
        assertThat(CatalogLoader.load(write("file", ""), cache).skipped()).hasSize(1);
    }

    @Test
    void tellsTheLogWhatARoomGot() throws IOException {
        write("a.obj", FLOOR_OBJ);
        write("b.obj", FLOOR_OBJ);
        MapCatalog catalog = load();
        log.clear();

        assertThat(catalog.forRoom("a")).isSameAs(catalog.find("a"));
        assertThat(catalog.forRoom("c")).isNull();
        assertThat(MapCatalog.of().forRoom("c")).isNull();
        assertThat(log.lines())
                .containsExactly(
                        "INFO room map resolved to loaded geometry map=a verts=4 tris=2",
                        "WARN room map name has no matching .map in maps_dir, so moves there go unchecked against walls map=c available=a, b");
    }

    private MapCatalog load() {
        return CatalogLoader.load(maps, cache);
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(maps.resolve(name), text);
    }
}
