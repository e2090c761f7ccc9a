package citadel.engine.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.map.Marker.Rotation;
import citadel.map.Vec3;
import citadel.testing.Bits;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Whole frames against bytes worked out from the protocol's description. */
class FramesTest {
    private static final Hello RUST_CITADELS = new Hello(
            new Range(new Vec3(-262144, -262144, -32768), new Vec3(262144, 262144, 32768), 8),
            Range.around(32768, 4),
            20,
            60);
    private static final Xform XFORM = new Xform(new Vec3(1, 2, -2), Rotation.NONE, new Vec3(0.5, 0, 0));
    private static final String XFORM_HEX =
            "3f800000 40000000 c0000000 00000000 00000000 00000000 3f800000 3f000000 00000000 00000000";
    private static final String SHOOTING_INPUT = "00000007 00000063 3e000000 00000002 00000005"
            + " 3f800000 00000000 00000000 01 0002 abcd 00000000 40000000 00000000 00000000 00000000 bf800000";

    @Test
    void theRustCitadelsSnapshot() {
        SnapshotWriter out = new SnapshotWriter(RUST_CITADELS, new SnapshotWriter.Header(3, 1, 0, 0, 1));
        Xform still = new Xform(new Vec3(1234.5, -9876.25, 42), Rotation.NONE, Vec3.ZERO);
        out.update(1, 0, Quantised.ALL, RUST_CITADELS.quantise(still));

        assertFrame(
                out.frame(),
                8,
                "00000003 00000001 00000000 14 0000 0001 00000001 0000 7404d287b2d79005438020080100002000040000");
    }

    @Test
    void aDeltaWithARemovalAndAnInputSequence() {
        Hello coarse = new Hello(new Range(Vec3.ZERO, new Vec3(15, 15, 15), 1), Range.around(1, 1), 30, 60);
        SnapshotWriter out = new SnapshotWriter(coarse, new SnapshotWriter.Header(0x1_0000_0009L, 5, 4, 1, 1));
        out.remove(0x40000000);
        out.updateOwn(2, 3, Quantised.POSITION, coarse.quantise(XFORM), 0xfffffffeL);

        // Mask c, then x = 1, y = 2 and z clamped to 0 in four bits each.
        assertFrame(out.frame(), 8, "00000009 00000005 00000004 1e 0001 0001 40000000 00000002 0003 c 120 fffffffe");
    }

    @Test
    void hello() {
        assertFrame(
                RUST_CITADELS.frame(),
                7,
                "c8800000 c8800000 c7000000 48800000 48800000 47000000 00000008"
                        + " c7000000 c7000000 c7000000 47000000 47000000 47000000 00000004 0a 14 3c");
    }

    @Test
    void framesAboutOneObject() {
        ActorFrames.Spawn spawn = new ActorFrames.Spawn(1, 0xfffe, 9, XFORM);
        String spawnHex = "00000001 fffe 0000000000000009" + XFORM_HEX;

        assertFrame(ActorFrames.spawn(spawn), 17, spawnHex);
        assertFrame(ActorFrames.spawnBatches(List.of(spawn, spawn)).get(0), 18, "0002" + spawnHex + spawnHex);
        assertFrame(ActorFrames.spawnBatches(List.of()).get(0), 18, "0000");
        assertFrame(ActorFrames.despawn(0x40000001), 19, "40000001");
        assertFrame(ActorFrames.assignment(2, 9, 3, 4), 11, "00000002 00 0000000000000009 00000003 0004 00");
        assertFrame(
                ActorFrames.shotResult(7, 2, XFORM.position(), 60),
                12,
                "00000007 01 00000002 3f800000 40000000 c0000000 0000003c");
        assertFrame(ActorFrames.correction(2, XFORM, true), 0xF000, "00000002" + XFORM_HEX + "01");
        assertFrame(ActorFrames.heightKept(2), 0xF004, "00000002");
    }

    @Test
    void noCountWrapsAround() {
        List<byte[]> batches =
                ActorFrames.spawnBatches(Collections.nCopies(65_537, new ActorFrames.Spawn(1, 0, 0, XFORM)));

        assertThat(batches)
                .extracting(frame -> Short.toUnsignedInt(ByteBuffer.wrap(frame).getShort(6)))
                .containsExactly(65_535, 2);
        assertThatThrownBy(() -> new SnapshotWriter.Header(1, 1, 0, 0, 65_536))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void requests() {
        SyncRequest.Shot shot = new SyncRequest.Shot(new Vec3(0, 2, 0), new Vec3(0, 0, -1));

        assertThat(parse(16, "8001" + XFORM_HEX + "ff")).isEqualTo(new SyncRequest.Announce(0x8001, XFORM));
        assertThat(parse(20, "80000000" + XFORM_HEX)).isEqualTo(new SyncRequest.Move(0x80000000L, XFORM));
        assertThat(parse(10, "fffffff0 00000003")).isEqualTo(new SyncRequest.Ack(0xfffffff0L));
        assertThat(parse(9, "00000004 00000003 01" + SHOOTING_INPUT))
                .isEqualTo(new SyncRequest.Inputs(
                        4,
                        3,
                        List.of(new SyncRequest.Input(7, 0.125, 2, 5, new Vec3(1, 0, 0), false, Double.NaN, shot))));
    }

    @Test
    void aRequestThatIsCutShortOrCountsTooManyIsDropped() {
        byte[] inputs = bytes("00000004 00000003 01" + SHOOTING_INPUT);
        for (int length = 0; length < inputs.length; length++) {
            assertThat(SyncRequest.parse(9, ByteBuffer.wrap(inputs, 0, length))).isNull();
        }
        assertThat(parse(10, "00000001 000000")).isNull();
        assertThat(parse(9, "00000000 00000000 20" + SHOOTING_INPUT.repeat(32))).isNotNull();
        assertThat(parse(9, "00000000 00000000 21" + SHOOTING_INPUT.repeat(33))).isNull();
    }

    @Test
    void anyRotationComesBackWithinAQuarterOfADegree() {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            Rotation turn = SmallestThree.normalise(new Rotation(
                    random.nextFloat(-9, 9),
                    random.nextFloat(-9, 9),
                    random.nextFloat(-9, 9),
                    random.nextFloat(-9, 9)));
            BitWriter out = new BitWriter();
            out.write(SmallestThree.pack(turn, 10), 32);
            float[] back = new Bits(out.toBytes()).rotation(10);
            double cosine = turn.x() * back[0] + turn.y() * back[1] + turn.z() * back[2] + turn.w() * back[3];

            assertThat(Math.abs(cosine)).isGreaterThan(Math.cos(Math.toRadians(0.25 / 2)));
        }
    }

    private static void assertFrame(byte[] frame, int kind, String bodyHex) {
        String body = bodyHex.replace(" ", "");
        assertThat(HexFormat.of().formatHex(frame)).isEqualTo("%08x%04x%s", body.length() / 2 + 2, kind, body);
    }

    private static SyncRequest parse(int kind, String hex) {
        return SyncRequest.parse(kind, ByteBuffer.wrap(bytes(hex)));
    }

    private static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex.replace(" ", ""));
    }
}
