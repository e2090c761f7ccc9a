package citadel.fuzz;

import citadel.cook.format.CookOptions;
import citadel.fixtures.Blockout;
import citadel.fixtures.FlatLevel;
import citadel.map.Agent;
import citadel.map.BakedNavigation;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.OffMeshLink;
import citadel.map.Surfaces;
import citadel.map.Vec3;
import citadel.map.WalkRules;
import citadel.map.cmap.CmapWriter;
import citadel.spatial.Baker;
import citadel.spatial.Level;
import citadel.spatial.nav.Navigator;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.zip.CRC32;

/**
 * Opens a {@code .map} and its stored navmesh, then asks the navmesh for routes. Both checksums are put right first,
 * and the fingerprint is ignored, as anyone who writes such a file on purpose could match them.
 */
final class CmapTarget implements Target {
    private static final int HEADER_BYTES = 8;
    private static final int CHECKSUM_SECTION = 0x106;

    @Override
    public boolean accepts(byte[] input) throws IOException {
        Optional<GameMap> map;
        try (MemoryFolder folder = new MemoryFolder()) {
            map = CookerTarget.cook(folder.unpack("level.map", withRightChecksum(input)), CookOptions.NONE);
        }
        if (map.isEmpty()) {
            return false;
        }
        try {
            if (map.get().navmeshes().isEmpty()) {
                castRay(Level.withoutNavigation(map.get()));
            } else {
                // Not through LevelOpener, which answers any exception by baking again.
                Level level = Level.of(
                        map.get(), withRightChecksum(map.get().navmeshes().get(0)));
                castRay(level);
                walk(level);
            }
            return true;
        } catch (MapException refusal) {
            Refusals.requireClear(refusal);
            return false;
        }
    }

    private static void castRay(Level level) {
        Vec3 corner = level.map().bounds().max();
        level.collision().lineOfSight(corner, level.map().bounds().min());
    }

    private static void walk(Level level) {
        Navigator navigator = Objects.requireNonNull(level.navigator());
        SplittableRandom random = new SplittableRandom(1);
        Vec3 from = navigator.nearestPoint(Vec3.ZERO);
        for (int leg = 0; leg < 4 && from != null; leg++) {
            Vec3 to = navigator.randomPoint(random);
            if (to != null) {
                navigator.findPath(from, to, true);
            }
            from = to;
        }
    }

    private static byte[] withRightChecksum(byte[] input) {
        ByteBuffer file = ByteBuffer.wrap(input.clone());
        long at = HEADER_BYTES;
        while (at + 2 * HEADER_BYTES <= input.length) {
            int payload = (int) at + HEADER_BYTES;
            int covered = file.getInt(payload);
            if (file.getInt((int) at) == CHECKSUM_SECTION && covered >= payload + 8 && covered <= input.length) {
                CRC32 crc = new CRC32();
                crc.update(input, 0, payload + 4);
                crc.update(input, payload + 8, covered - payload - 8);
                return file.putInt(payload + 4, (int) crc.getValue()).array();
            }
            at = payload + Integer.toUnsignedLong(file.getInt(payload - 4));
        }
        return input;
    }

    private static BakedNavigation withRightChecksum(BakedNavigation stored) {
        byte[] data = stored.data().clone();
        int length = data.length - Integer.BYTES;
        if (length >= 0) {
            CRC32 crc = new CRC32();
            crc.update(data, 0, length);
            ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN).putInt(length, (int) crc.getValue());
        }
        return new BakedNavigation(stored.fingerprint(), data);
    }

    @Override
    public boolean isText() {
        return false;
    }

    @Override
    public List<byte[]> madeSeeds() throws MapException {
        GameMap yard = new Blockout()
                .floor(0, 0, 8, 8, 0)
                .floor(8, 0, 12, 8, 0)
                .box(3, 3, 5, 5, 0, 2)
                .map("yard");
        char[] surfaces = new char[yard.collision().triangleCount()];
        surfaces[2] = surfaces[3] = 1;
        OffMeshLink ladder = new OffMeshLink(new Vec3(1, 0, 1), new Vec3(4, 2, 4), true, 2);
        WalkRules rules =
                new WalkRules(Map.of("ogre", new Agent(1, 3, 0.5, 30)), Map.of("mud", 3.0), Set.of(), List.of(ladder));
        List<byte[]> seeds = new ArrayList<>();
        for (GameMap map : List.of(
                yard.withSurfaces(new Surfaces(List.of("mud"), surfaces)).withRules(rules),
                FlatLevel.of(List.of("....", ".#..", "...#")),
                FlatLevel.of(FlatLevel.maze(3, 1)))) {
            seeds.add(CmapWriter.write(map));
            seeds.add(CmapWriter.write(map.withNavmeshes(List.of(Baker.bake(map, (done, total) -> {})))));
        }
        return seeds;
    }

    @Override
    public List<String> extensions() {
        return List.of("map");
    }
}
