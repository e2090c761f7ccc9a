package citadel.server.catalog;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.spatial.Baker;
import citadel.testing.RecordedLog;
import citadel.testing.TestLevels;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Real files, changed as people change them. The test is the watcher's thread and its clock. */
@Timeout(120)
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "it makes links")
class FolderWatcherTest {
    private static final String WALL = "o wall\nv 2 0 0\nv 2 0 4\nv 2 3 4\nv 2 3 0\nf -4 -3 -2\nf -4 -2 -1\n";

    @RegisterExtension
    final RecordedLog log = new RecordedLog();

    @TempDir
    Path root;

    private final BlockingQueue<Runnable> results = new LinkedBlockingQueue<>();
    private final MapMeters meters = new MapMeters();
    private Path maps;
    private FolderWatcher watcher;
    private MapCatalog catalog;
    private long nowNanos;

    @BeforeEach
    void makeFolder() throws IOException {
        maps = Files.createDirectory(root.resolve("maps"));
    }

    @Test
    void addsChangesAndRemovesAndLeavesTheRestAlone() throws Exception {
        write("a.obj", floor(4));
        write("b.obj", floor(4));
        write("c.obj", floor(4));
        start();
        LoadedMap untouched = catalog.find("c");

        Files.move(write(".a.obj.swp", floor(5)), maps.resolve("a.obj"), ATOMIC_MOVE);
        Files.delete(maps.resolve("b.obj"));
        write("c.obj", floor(4));
        write("d.obj", floor(6));
        settle();

        assertThat(catalog.names()).containsExactly("a", "c", "d");
        assertThat(width("a")).isEqualTo(5);
        assertThat(catalog.find("c")).isSameAs(untouched);
        assertThat(meters.reloads.sum()).isEqualTo(3);
    }

    @Test
    void seesACopyInPlaceThatKeepsTheSizeAndAnOldTime() throws Exception {
        FileTime old = FileTime.fromMillis(1_000_000_000_000L);
        Files.setLastModifiedTime(write("a.obj", floor(4)), old);
        start();
        settle();
        Files.setLastModifiedTime(write("a.obj", floor(5)), old);
        settle();
        assertThat(width("a")).isEqualTo(5);
    }

    @Test
    void anEditThatLosesTheNavmeshIsRefusedUnlessThereWasNone() throws Exception {
        String giant = "[agents.default]\nradius = 3000";
        write("a.obj", floor(4));
        write("b.obj", floor(4));
        write("b.toml", giant);
        start();
        LoadedMap good = catalog.find("a");
        log.clear();

        write("a.toml", giant);
        settle();
        assertThat(catalog.find("a")).isSameAs(good);
        assertThat(catalog.skipped()).hasSize(1);
        assertThat(log.warnings()).singleElement().asString().contains("no navmesh");
        assertThat(meters.failedReloads.sum()).isEqualTo(1);
        assertThat(meters.reloads.sum()).isZero();

        write("b.obj", floor(5));
        settle();
        assertThat(width("b")).isEqualTo(5);
    }

    @Test
    void followsSettingsThatComeChangeBreakAndGo() throws Exception {
        write("a.obj", floor(4));
        start();
        for (String[] step : new String[][] {{"0.5", "0.5"}, {"2", "2"}, {"= oops", "2"}}) {
            write("a.toml", "units_per_meter = " + step[0]);
            settle();
            assertThat(catalog.find("a").level().map().requireFrame().unitsPerMeter())
                    .isEqualTo(Double.parseDouble(step[1]));
        }
        assertThat(catalog.skipped()).hasSize(1);
        Files.delete(maps.resolve("a.toml"));
        settle();
        assertThat(catalog.find("a").level().map().requireFrame().unitsPerMeter())
                .isEqualTo(1);
        assertThat(catalog.skipped()).isEmpty();
    }

    @Test
    void followsATilesetAndATemplateOutsideTheFolderThatWereMissing() throws Exception {
        write("a.tmx", """
                <map orientation="orthogonal" width="3" height="3" tilewidth="16" tileheight="16">
                 <tileset firstgid="1" source="../tiles.tsx"/>
                 <layer name="Ground" width="3" height="3"><data encoding="csv">1,0,0,0,0,0,0,0,0</data></layer>
                 <objectgroup name="Game"><object id="1" template="../spawn.tx" x="40" y="40"/></objectgroup>
                </map>""");
        String tileset = """
                <tileset name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">
                 <tile id="0"><objectgroup><object id="1" x="0" y="0" width="%d" height="8"/></objectgroup></tile>
                </tileset>""";
        String template = "<template><object name=\"%s\" type=\"spawn\"><point/></object></template>";
        write("a.toml", "cook.layers = ['Ground']");
        start();
        assertThat(catalog.names()).isEmpty();

        write("../tiles.tsx", tileset.formatted(8));
        write("../spawn.tx", template.formatted("first"));
        settle();
        LoadedMap first = catalog.find("a");
        assertThat(first.markers().find("first", null)).hasSize(1);

        write("../spawn.tx", template.formatted("other"));
        settle();
        LoadedMap second = catalog.find("a");
        assertThat(second.markers().find("other", null)).hasSize(1);

        write("../tiles.tsx", tileset.formatted(9));
        settle();
        assertThat(catalog.find("a")).isNotSameAs(second);
    }

    @Test
    void followsAVixenSidecarThatArrivesAndIsRenamed() throws Exception {
        String id = "a1".repeat(16);
        write("a.vxscene", "roots: [{scale: 4 1 4, components: [!PrimitiveShape {material: vx:" + id + "}]}]");
        start();
        LoadedMap first = catalog.find("a");
        write("b.obj", floor(4));
        settle();
        assertThat(catalog.find("a")).isSameAs(first);

        Path sidecar = write("Ice.vxmat.meta", "guid: " + id);
        settle();
        assertThat(catalog.find("a").level().map().surfaces().names()).containsExactly("Ice");
        Files.move(sidecar, maps.resolve("Snow.vxmat.meta"));
        settle();
        assertThat(catalog.find("a").level().map().surfaces().names()).containsExactly("Snow");
    }

    @Test
    void followsASourceAndTheFilesOfItsProject() throws Exception {
        String shape = "[gd_resource type=\"BoxShape3D\" format=3]\n[resource]\nsize = Vector3(%d, 1, 4)\n";
        Files.createDirectory(root.resolve("game"));
        write("../game/project.godot", "config_version=5\n");
        write("../game/slab.tres", shape.formatted(4));
        write("../game/level.tscn", """
                [gd_scene format=3]
                [ext_resource type="Shape3D" path="res://slab.tres" id="1"]
                [node name="Floor" type="StaticBody3D"]
                [node name="Shape" type="CollisionShape3D" parent="."]
                shape = ExtResource("1")
                """);
        start();
        write("a.toml", "source = '../game/level.tscn'");
        settle();
        assertThat(width("a")).isEqualTo(2);

        write("../game/slab.tres", shape.formatted(8));
        settle();
        assertThat(width("a")).isEqualTo(4);

        write("a.toml", "source = '../game/other.obj'");
        settle();
        assertThat(width("a")).as("the last good version").isEqualTo(4);
        write("../game/other.obj", floor(7));
        settle();
        assertThat(width("a")).isEqualTo(7);

        write("a.toml", "up = 'y'");
        settle();
        assertThat(catalog.names()).isEmpty();
        assertThat(log.lines()).contains("INFO removed map map=a");
    }

    @Test
    void aJsonLevelThatIsGarbledKeepsItsLastVersionAndOtherJsonIsNoFailure() throws Exception {
        write("a.json", """
                {"orientation": "orthogonal", "width": 4, "height": 4, "tilewidth": 32, "tileheight": 32, "layers": [
                 {"type": "objectgroup", "name": "collision", "objects": [{"x": 0, "y": 0, "width": 32, "height": 32}]}]}
                """);
        start();
        write("notes.json", "{}");
        settle();
        assertThat(catalog.isUnloaded("notes")).isFalse();
        assertThat(meters.failedReloads.sum()).isZero();

        write("a.json", "{");
        settle();
        assertThat(catalog.names()).containsExactly("a");
        assertThat(catalog.skipped()).singleElement().asString().contains("cut short");
    }

    @Test
    void followsAGltfBuffer() throws Exception {
        write("a.gltf", """
                {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
                 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
                 "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "a.bin", "byteLength": 36}]}""");
        ByteBuffer bytes = ByteBuffer.allocate(36).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(new float[] {0, 0, 0, 0, 0, 8, 8, 0, 0});
        Files.write(maps.resolve("a.bin"), bytes.array());
        start();
        Files.write(maps.resolve("a.bin"), bytes.putFloat(24, 9).array());
        settle();
        assertThat(width("a")).isEqualTo(9);
    }

    @Test
    void followsAHeightmapAndItsMask() throws Exception {
        write("a.toml", "[heightmap]\nsize = 8\nheight = 1\nholes = 'mask.png'");
        writeWhite("a.png", 3, false);
        writeWhite("mask.png", 2, false);
        start();
        assertThat(triangles("a")).as(catalog.skipped().toString()).isEqualTo(8);
        writeWhite("mask.png", 2, true);
        settle();
        assertThat(triangles("a")).isEqualTo(6);
        writeWhite("a.png", 2, false);
        writeWhite("mask.png", 2, false);
        settle();
        assertThat(triangles("a")).isEqualTo(2);
    }

    @Test
    void followsTheLinksThatKubernetesSwaps() throws Exception {
        for (int width : new int[] {4, 5}) {
            Files.createDirectory(maps.resolve("..v" + width));
            write("..v" + width + "/a.obj", floor(width));
            write("..v" + width + "/b.obj", floor(7));
        }
        Files.createSymbolicLink(maps.resolve("..data"), Path.of("..v4"));
        Files.createSymbolicLink(maps.resolve("a.obj"), Path.of("..data/a.obj"));
        Files.createSymbolicLink(maps.resolve("b.obj"), Path.of("..data/b.obj"));
        start();
        LoadedMap same = catalog.find("b");

        Files.move(
                Files.createSymbolicLink(maps.resolve("..new"), Path.of("..v5")), maps.resolve("..data"), ATOMIC_MOVE);
        settle();
        assertThat(width("a")).isEqualTo(5);
        assertThat(catalog.find("b")).isSameAs(same);
    }

    @Test
    void keepsTheMapsWhileTheFolderIsAwayOrAFileIsBrieflyGone() throws Exception {
        write("a.obj", floor(4));
        start();
        Files.move(maps, root.resolve("old"));
        settle();
        assertThat(catalog.names()).containsExactly("a");
        assertThat(catalog.skipped()).hasSize(1);
        assertThat(log.warnings()).singleElement().asString().contains("cannot read maps_dir");

        Files.createDirectory(maps);
        poll(3);
        assertThat(catalog.names()).containsExactly("a");
        write("a.obj", floor(5));
        settle();
        assertThat(width("a")).isEqualTo(5);
        assertThat(catalog.skipped()).isEmpty();
    }

    @Test
    void doesNotReadAFileThatIsStillGrowing() throws Exception {
        write("a.obj", floor(4));
        start();
        for (int parts = 2; parts < 8; parts++) {
            write("a.obj", floor(4).repeat(parts));
            poll(1);
            assertThat(triangles("a")).isEqualTo(2);
        }
        settle();
        assertThat(triangles("a")).isEqualTo(14);
    }

    @Test
    void aCopyThatStallsAtEachLineOfAnObjLeavesTheLastGoodVersion() throws Exception {
        write("a.obj", floor(4) + WALL);
        start();
        LoadedMap good = catalog.find("a");
        String edited = floor(5) + floor(6) + floor(7) + WALL;
        for (int cut = 0; cut < edited.length(); cut = edited.indexOf('\n', cut) + 1) {
            write("a.obj", edited.substring(0, cut));
            poll(16);
            assertThat(catalog.find("a")).as("cut at %d", cut).isSameAs(good);
        }

        write("a.obj", edited);
        poll(22);
        assertThat(triangles("a")).isEqualTo(8);
    }

    @Test
    void aShortenedLevelGoesLiveAfterAMinuteAndTheLogSaysWhy() throws Exception {
        write("a.obj", floor(4) + WALL);
        start();
        write("a.obj", floor(4));
        poll(118);
        assertThat(triangles("a")).isEqualTo(4);
        assertThat(log.warnings()).singleElement().asString().contains("a.obj", "lost its end", "wait_s=60", "touch");
        poll(4);
        assertThat(triangles("a")).isEqualTo(2);
        assertThat(log.text()).contains("it did not change during the wait");
    }

    @Test
    void settingsThatAreEmptyOrBrieflyAbsentKeepTheAgent() throws Exception {
        write("a.obj", floor(4));
        write("a.toml", "[agents.default]\nradius = 0.5\n");
        start();
        write("a.toml", "");
        poll(100);
        assertThat(radius("a")).isEqualTo(0.5);
        Files.delete(maps.resolve("a.toml"));
        poll(16);
        assertThat(radius("a")).isEqualTo(0.5);
        write("a.toml", "[agents.default]\nradius = 0.6\n");
        poll(3);
        assertThat(radius("a")).isEqualTo(0.6);
    }

    @Test
    void aHeightmapStaysWhileItsSettingsAreEmpty() throws Exception {
        write("a.toml", "[heightmap]\nsize = 8\nheight = 1");
        writeWhite("a.png", 3, false);
        start();
        write("a.toml", "");
        poll(100);
        assertThat(catalog.names()).containsExactly("a");
    }

    @Test
    void aNewLevelThatStallsIsNotServedInPart() throws Exception {
        start();
        write("a.obj", floor(4));
        poll(16);
        assertThat(catalog.names()).isEmpty();
        write("a.obj", floor(4) + WALL);
        poll(22);
        assertThat(triangles("a")).isEqualTo(4);
    }

    @Test
    void aFileThatALevelNamesForTheFirstTimeIsWaitedForToo() throws Exception {
        String id = "a1".repeat(16);
        write("a.vxscene", "roots: [{scale: 4 1 4, components: [!PrimitiveShape {material: vx:" + id + "}]}]");
        start();
        LoadedMap good = catalog.find("a");
        write("Ice.vxmat.meta", "guid: " + id);
        poll(16);
        assertThat(catalog.find("a")).isSameAs(good);
        poll(12);
        assertThat(catalog.find("a").level().map().surfaces().names()).containsExactly("Ice");
    }

    @Test
    void aHalfCopiedCookedMapDoesNotGiveWayToItsSource() throws Exception {
        Path cooked = TestLevels.write(maps.resolve("a.map"), TestLevels.yard());
        write("a.obj", floor(4));
        start();
        byte[] whole = Files.readAllBytes(cooked);
        Files.write(cooked, Arrays.copyOf(whole, whole.length / 2));
        settle();
        assertThat(width("a")).isEqualTo(10);
        Files.delete(cooked);
        settle();
        assertThat(width("a")).isEqualTo(4);
    }

    @Test
    void aResultIsDroppedIfItsFileChangedMeanwhile() throws Exception {
        write("a.obj", floor(4));
        start();
        write("a.obj", floor(5));
        while (!watcher.isLoading()) {
            tick();
        }
        Runnable result = results.take();
        write("a.obj", floor(6));
        result.run();
        assertThat(width("a")).isEqualTo(4);
        settle();
        assertThat(width("a")).isEqualTo(6);
    }

    @Test
    void manyEditsLeaveABoundedCache() throws Exception {
        write("steady.obj", floor(3));
        write("a.obj", floor(4) + floor(2) + floor(1));
        start();
        Path steady = root.resolve(
                "cache/" + Baker.fingerprint(catalog.find("steady").level().map()) + ".navmesh");
        for (int edit = 0; edit < BakeCache.MAX_SPARE_ENTRIES + 5; edit++) {
            write("a.obj", floor(4.01 + edit / 100.0) + floor(2) + floor(1));
            poll(22);
        }
        assertThat(root.resolve("cache").toFile().list()).hasSize(BakeCache.MAX_SPARE_ENTRIES + 2);
        assertThat(steady).exists();
    }

    @Test
    void aCacheThatCannotBeWrittenStopsNoReload() throws Exception {
        write("../cache", "a file");
        start();
        for (int width : new int[] {4, 5}) {
            write("a.obj", floor(width));
            settle();
            assertThat(catalog.find("a").level().navigator()).isNotNull();
            assertThat(width("a")).isEqualTo(width);
        }
        assertThat(log.warnings()).singleElement().asString().contains("cannot cache");
    }

    private void start() {
        BakeCache cache = new BakeCache(root.resolve("cache"), maps);
        watcher = new FolderWatcher(maps, cache, meters, results::add, next -> catalog = next, () -> nowNanos);
        watcher.loadAll();
    }

    /** Passes the longest wait for a file that may be half copied. */
    private void settle() throws InterruptedException {
        poll(130);
    }

    private void poll(int times) throws InterruptedException {
        for (int i = 0; i < times; i++) {
            tick();
            while (watcher.isLoading()) {
                results.take().run();
            }
        }
    }

    private void tick() {
        nowNanos += Duration.ofMillis(500).toNanos();
        watcher.poll();
    }

    private static String floor(double width) {
        return "v 0 0 0\nv 0 0 4\nv %1$s 0 4\nv %1$s 0 0\nf -4 -3 -2\nf -4 -2 -1\n".formatted(width);
    }

    private double width(String map) {
        return catalog.find(map).level().map().bounds().max().x();
    }

    private double radius(String map) {
        return catalog.find(map).level().agent("default").radius();
    }

    private int triangles(String map) {
        return catalog.find(map).level().map().collision().triangleCount();
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(maps.resolve(name), text);
    }

    private void writeWhite(String name, int side, boolean blackCorner) throws IOException {
        BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_BYTE_GRAY);
        for (int pixel = blackCorner ? 1 : 0; pixel < side * side; pixel++) {
            image.getRaster().setSample(pixel % side, pixel / side, 0, 255);
        }
        ImageIO.write(image, "png", maps.resolve(name).toFile());
    }
}
