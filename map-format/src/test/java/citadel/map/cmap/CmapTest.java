package citadel.map.cmap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.map.Agent;
import citadel.map.BakedNavigation;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.OffMeshLink;
import citadel.map.Patches;
import citadel.map.Surfaces;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.map.WalkRules;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CmapTest {
    private static final String HEADER = "434d4150 00000001";
    // "Hall", with bounds (0, 0, 0) to (2, 0, 1)
    private static final String METADATA =
            "00000001 0000001e 0004 48616c6c 00000000 00000000 00000000 40000000 00000000 3f800000";
    private static final String VERTICES =
            "00000003 00000000 00000000 00000000 00000000 00000000 3f800000 40000000 00000000 00000000";
    private static final String COLLISION = "00000002 00000038" + VERTICES + "00000001 00000000 00000001 00000002";

    private static byte[] hex(String... parts) {
        return HexFormat.of().parseHex(String.join("", parts).replace(" ", ""));
    }

    private static GameMap hall() throws MapException {
        return GameMap.of("Hall", TriangleMesh.of(new float[] {0, 0, 0, 0, 0, 1, 2, 0, 0}, new int[] {0, 1, 2}));
    }

    private static GameMap withEverything() throws MapException {
        Marker door = new Marker(
                "Tür",
                "door",
                new Vec3(1, 2, 3),
                new Marker.Rotation(0, 1, 0, 0),
                new Vec3(4, 5, 6),
                List.of(new Vec3(7, 8, 9), Vec3.ZERO),
                Map.of("key", "gold", "weight", 2.5, "locked", true));
        return hall().withFrame(new Frame(UpAxis.Z, 39.37))
                .withSurfaces(new Surfaces(List.of("Mud", "Ice"), new char[] {2}))
                .withGround(hall().collision())
                .withMarkers(List.of(door, Marker.point("spawn", "", Vec3.ZERO)))
                .withPatches(new Patches(hall().collision(), new Surfaces(List.of("Mud", "Ice"), new char[] {1})))
                .withRules(new WalkRules(
                        Map.of("Bär", new Agent(2, 3, 1, 20, 0.5)),
                        Map.of("Mud", 4.0),
                        Set.of("Ice"),
                        List.of(new OffMeshLink(new Vec3(0.1, 2, 3), new Vec3(4, 5, 6), true, 0.5))))
                .withGrid(new Grid(16, 8, true))
                .withAgent(new Agent(1, 4, 0.5, 30, 0.25))
                .withNavmeshes(List.of(
                        new BakedNavigation("abc", new byte[] {1, 2, 3}), new BakedNavigation("de", new byte[] {4})));
    }

    private static void assertRefused(byte[] file, String cause) {
        assertThatThrownBy(() -> CmapReader.read(file))
                .isInstanceOf(MapException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void readsAFileAssembledByHand() throws MapException {
        assertThat(CmapReader.read(hex(HEADER, METADATA, COLLISION))).isEqualTo(hall());
    }

    @Test
    void readsTheExampleInTheManual() throws Exception {
        String page = Files.readString(Path.of(System.getProperty("citadel.root"), "docs/internals/file-format.md"));
        int start = page.indexOf("```hex") + "```hex".length();
        byte[] file = hex(page.substring(start, page.indexOf("```", start)).replace("\n", ""));
        assertThat(CmapReader.read(file)).isEqualTo(hall().withFrame(Frame.Y_UP_METERS));
    }

    @Test
    void writesTheTwoStandardSectionsAsSpecified() throws MapException {
        assertThat(CmapWriter.write(withEverything()))
                .startsWith(hex(HEADER, METADATA))
                .containsSequence(hex(COLLISION));
    }

    @Test
    void everySectionSurvivesARoundTrip() throws MapException {
        assertThat(CmapReader.read(CmapWriter.write(withEverything()))).isEqualTo(withEverything());
    }

    @Test
    void acceptsAnyOrderUnknownSectionsAndSpareBytes() throws MapException {
        String padded = METADATA.replace("0000001e", "00000020") + "ffff";
        assertThat(CmapReader.read(hex(HEADER, COLLISION, "00000063 00000001 07", padded)))
                .isEqualTo(hall());
    }

    @Test
    void theLastOfTwoSectionsWins() throws MapException {
        String noCollision = "00000002 00000008 00000000 00000000";
        assertThat(CmapReader.read(hex(HEADER, METADATA, noCollision, COLLISION)))
                .isEqualTo(hall());
    }

    @Test
    void anUnusableNavmeshIsIgnored() throws MapException {
        assertThat(CmapReader.read(hex(HEADER, METADATA, COLLISION, "00000003 00000002 0102", "00000105 00000001 09")))
                .isEqualTo(hall());
    }

    @Test
    void boundsThatAreNotFiniteAreReplacedByTheRealOnes() throws MapException {
        assertThat(CmapReader.read(hex(HEADER, METADATA.replace("40000000", "7fc00000"), COLLISION)))
                .isEqualTo(hall());
    }

    @Test
    void namesWhatIsWrong() {
        assertRefused(new byte[0], "empty");
        assertRefused(hex("50414d43 00000001"), "not a CMAP file");
        assertRefused(hex("434d4150 00000002"), "version 2");
        assertRefused(hex(HEADER, METADATA), "no COLLISION section");
        assertRefused(hex(HEADER, COLLISION), "no METADATA section");
        assertRefused(hex(HEADER, METADATA, COLLISION, "00"), "truncated");
        assertRefused(hex(HEADER, METADATA.replace("48616c6c", "48ff6c6c"), COLLISION), "not UTF-8");
        assertRefused(hex(HEADER, METADATA, COLLISION.replace("3f800000", "7f800000")), "vertex 1");
        assertRefused(
                hex(HEADER, METADATA, COLLISION.replace("00000001 00000002", "00000001 00000003")), "uses vertex 3");
    }

    @Test
    void aHugeCountInATinyFileAllocatesNothing() {
        assertRefused(hex(HEADER, METADATA, "00000002 00000008 ffffffff 00000000"), "4294967295 vertices");
        assertRefused(hex(HEADER, METADATA, "00000002 00000008 00000000 ffffffff"), "4294967295 triangles");
        assertRefused(hex(HEADER, METADATA, COLLISION, "00000103 00000004 ffffffff"), "marker 0");
    }

    @Test
    void refusesMoreThanTenMillionTriangles() {
        int triangles = 10_000_001;
        byte[] start = hex(HEADER, METADATA, "00000002");
        ByteBuffer file = ByteBuffer.allocate(start.length + 48 + 12 * triangles);
        file.put(start).putInt(44 + 12 * triangles).put(hex(VERTICES)).putInt(triangles);
        assertRefused(file.array(), "10 million triangles");
    }

    @Test
    void everyTruncationOfOurFileIsRefused() throws MapException {
        byte[] file = CmapWriter.write(withEverything().withNavmeshes(List.of()));
        for (int length = 1; length < file.length; length++) {
            assertRefused(Arrays.copyOf(file, length), "truncated");
        }
    }

    @Test
    void aFlippedBitInTheGeometryFailsTheChecksum() throws MapException {
        byte[] file = CmapWriter.write(hall());
        file[file.length - 20] ^= 1;
        assertRefused(file, "checksum");
    }

    @Test
    void randomDamageGivesAMapOrOurOwnError() throws MapException {
        byte[] whole = CmapWriter.write(withEverything());
        // Turn the checksum into an unknown section, so that the damage reaches the section readers.
        whole[hex(HEADER, METADATA).length] = 0x7f;
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 20_000; round++) {
            byte[] file = whole.clone();
            file[random.nextInt(file.length)] = (byte) random.nextInt();
            try {
                assertThat(CmapReader.read(file).bounds().min().isFinite()).isTrue();
            } catch (MapException expected) {
                refused++;
            }
        }
        assertThat(refused).isBetween(1_000, 19_000);
    }

    @Test
    void aNameInARefusalStaysOnOneLine() {
        String ruleOfAnUnknownSurface = "0000010a 00000016 00000001 0000000e 0003 610a62 01 3ff0000000000000";
        assertRefused(hex(HEADER, METADATA, COLLISION, ruleOfAnUnknownSurface), "surface \"a b\" is not in the map");
    }
}
