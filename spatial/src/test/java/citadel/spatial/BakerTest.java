package citadel.spatial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.fixtures.Blockout;
import citadel.fixtures.FlatLevel;
import citadel.fixtures.Town;
import citadel.map.Agent;
import citadel.map.BakedNavigation;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.UpAxis;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;

class BakerTest {
    private static final GameMap ROOM =
            new Blockout().floor(0, 0, 12, 12, 0).box(5, 5, 7, 7, 0, 1).map("room");

    @Test
    void oneThreadAndManyGiveTheSameBytes() throws Exception {
        ForkJoinPool oneThread = new ForkJoinPool(1);
        try {
            for (GameMap map :
                    List.of(Levels.withCellsPerRadius(Town.generate(50), 3), FlatLevel.of(FlatLevel.maze(40, 1)))) {
                assertThat(Baker.bake(map, BakeProgress.NONE))
                        .isEqualTo(oneThread
                                .submit(() -> Baker.bake(map, BakeProgress.NONE))
                                .get());
            }
        } finally {
            oneThread.shutdown();
        }
    }

    @Test
    void progressCountsEveryTileInOrder() throws MapException {
        List<Integer> reports = new ArrayList<>();
        Baker.bake(
                new Blockout().floor(0, 0, 25, 25, 0).map("nine tiles"),
                (done, total) -> reports.add(100 * total + done));
        assertThat(reports).isEqualTo(IntStream.rangeClosed(901, 909).boxed().toList());
    }

    @Test
    void theFingerprintFollowsWhatTheBakeDependsOn() {
        assertThat(List.of(
                        ROOM,
                        new Blockout()
                                .floor(0, 0, 12, 12, 0)
                                .box(5, 5, 7, 7.01, 0, 1)
                                .map("room"),
                        ROOM.withFrame(new Frame(UpAxis.Z, 1)),
                        ROOM.withFrame(new Frame(UpAxis.Y, 2)),
                        ROOM.withGround(ROOM.collision()),
                        ROOM.withAgent(new Agent(0.3, 1.8, 0.4, 44)),
                        ROOM.withAgent(new Agent(0.3, 1.8, 0.4, 45, 0.2))))
                .extracting(Baker::fingerprint)
                .doesNotHaveDuplicates();
        assertThat(Baker.fingerprint(GameMap.of("renamed", ROOM.collision()).withFrame(Frame.Y_UP_METERS)))
                .isEqualTo(Baker.fingerprint(ROOM));
    }

    @Test
    void aLevelThatCannotBeBakedSaysWhy() {
        assertFails(new Blockout().map("empty"), "nothing is walkable");
        assertFails(new Blockout().floor(0, 0, 0.5, 0.5, 0).map("tiny"), "nothing is walkable");
        assertFails(FlatLevel.of(List.of("##", "##")), "nothing is walkable");
        assertFails(new Blockout().floor(0, 0, 50_000, 50_000, 0).map("vast"), "billion cells");
        assertFails(
                new Blockout().floor(0, 0, 9, 9, 0).floor(1e30, 0, 2e30, 9, 0).map("stray"), "cells across");
        assertFails(ROOM.withAgent(new Agent(0.3, 1.8, 0.4, 45, 0.001)), "cell_size is too small");
    }

    private static void assertFails(GameMap map, String cause) {
        assertThatThrownBy(() -> Baker.bake(map, BakeProgress.NONE))
                .isInstanceOf(MapException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aDamagedNavmeshIsRefused() throws MapException {
        byte[] whole = Baker.bake(ROOM, BakeProgress.NONE).data();
        byte[] flipped = whole.clone();
        flipped[flipped.length / 2] ^= 4;
        for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, whole.length / 2), new byte[0])) {
            assertThatThrownBy(() -> Level.of(ROOM, new BakedNavigation("", damaged)))
                    .isInstanceOf(MapException.class)
                    .hasMessageContaining("damaged");
        }
    }

    @Test
    void damageBehindAGoodChecksumIsRefusedOrHarmless() throws MapException {
        byte[] whole = Baker.bake(ROOM, BakeProgress.NONE).data();
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 3000; round++) {
            byte[] data = whole.clone();
            data[random.nextInt(data.length - 4)] = (byte) random.nextInt();
            CRC32 crc = new CRC32();
            crc.update(data, 0, data.length - 4);
            ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN).putInt(data.length - 4, (int) crc.getValue());
            try {
                var navigator = Level.of(ROOM, new BakedNavigation("", data)).navigator();
                assertThat(navigator.findPath(navigator.randomPoint(random), navigator.randomPoint(random), true))
                        .isNotNull();
            } catch (MapException expected) {
                refused++;
            }
        }
        assertThat(refused).isBetween(100, 2900);
    }
}
