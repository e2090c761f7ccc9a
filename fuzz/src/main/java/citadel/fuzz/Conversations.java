package citadel.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.fuzz.FramesTarget.Step;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import com.google.common.primitives.Shorts;
import java.util.ArrayList;
import java.util.List;

/** The seeds of {@link FramesTarget}: what well-behaved clients say, by docs/reference/protocol.md. */
final class Conversations {
    static final int SAMPLE_GAME = 0;
    static final int RELAY = 1;

    private static final byte[] TICK = step(0, Step.TICK);
    private static final short PREDICTED = 1;
    private static final short REPORTED = 2;

    private Conversations() {}

    static List<byte[]> all() {
        List<byte[]> all = new ArrayList<>();
        for (int game : new int[] {SAMPLE_GAME, RELAY}) {
            all.addAll(List.of(rooms(game), calls(game), resume(game), fragments(game)));
            all.add(avatars(game, "courtyard", 480, 0, 400));
            all.add(avatars(game, "tower", 2, 0, 2));
            all.add(steering(game));
        }
        return all;
    }

    private static byte[] rooms(int game) {
        return play(
                game,
                frame(0, 5),
                frame(0, 21, "tower:red"),
                frame(1, 22, 1L),
                frame(1, 25, 1L),
                frame(1, 1, 1f, 2f),
                rpc(
                        1,
                        "citadel.rooms",
                        "{\"name_prefix\": \"t\", \"map\": \"tower\", \"free_seats\": 1, \"limit\": 1}"),
                frame(1, 24, 1L),
                rpc(1, "citadel.match", "{\"map\": \"tower\", \"party\": \"p\", \"party_size\": 2, \"timeout\": 1}"),
                rpc(0, "citadel.match", "{\"map\": \"tower\", \"party\": \"p\", \"party_size\": 2}"),
                rpc(1, "citadel.cancel_match", ""),
                frame(1, 21, "other"),
                step(1, Step.RECONNECT),
                frame(1, 5, "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhIiwiZXhwIjo5fQ.AAAA".getBytes(UTF_8)));
    }

    static byte[] calls(int game) {
        return play(
                game,
                frame(0, 21, "courtyard"),
                rpc(0, "path", "{\"from\": [144, 0, 144], \"to\": [816, 0, 528]}"),
                rpc(0, "shoot", "{\"from\": [480, 9, 400], \"along\": [0, 0, 500]}"),
                rpc(0, "door", ""));
    }

    /** The ids of avatars depend on how many actors a room starts with, so the first few are all tried. */
    static byte[] avatars(int game, String map, float x, float y, float z) {
        byte[] place = fields(x, y, z, 0f, 0f, 0f, 1f, 0f, 0f, 0f);
        List<byte[]> steps = new ArrayList<>(List.of(
                frame(0, 21, map),
                frame(1, 22, 1L),
                frame(0, 16, PREDICTED, place),
                frame(1, 16, REPORTED, place),
                frame(0, 7),
                frame(1, 7),
                TICK,
                frame(1, 10, 1, 0)));
        for (int id = 1; id <= 4; id++) {
            byte[] shot = fields(x, y + 1, z, 1f, 0f, 0f);
            byte[] input = fields(id, 0, 0.05f, id, 1, 1f, 0f, 1f, new byte[] {1}, (short) 0, shot);
            steps.addAll(List.of(frame(0, 9, 1, 1, new byte[] {1}, input), frame(1, 20, id, place), TICK));
        }
        return play(game, steps.toArray(byte[][]::new));
    }

    /** In the sample game, the players of the keep are simulated. Otherwise they report a jump. */
    static byte[] steering(int game) {
        byte[] start = fields(1150f, 0f, 2650f, 0f, 0f, 0f, 1f, 0f, 0f, 0f);
        List<byte[]> steps = new ArrayList<>(List.of(
                frame(0, 21, "keep"),
                frame(0, 0xF005, new byte[] {7}),
                frame(0, 16, REPORTED, start),
                frame(0, 7),
                frame(0, 0xF00C, 0),
                TICK));
        for (int seq = 1; seq <= 4; seq++) {
            byte[] jumpAndFacing = fields(new byte[] {6}, (short) 4, 1f);
            byte[] input = fields(seq, 0, 0.05f, 1, 1, 0f, 0f, -300f, jumpAndFacing);
            steps.add(frame(0, 9, 0, 0, new byte[] {1}, input));
            steps.add(frame(0, 20, 1, 1150f, 30f * seq, 2650f, 0f, 0f, 0f, 1f, 0f, 0f, 0f));
            steps.add(frame(0, 0xF009, seq, 1, 1, 0.1f, 1150f, 130f, 2650f, 0f, 0f, -1f));
            steps.add(TICK);
        }
        return play(game, steps.toArray(byte[][]::new));
    }

    static byte[] resume(int game) {
        return play(
                game,
                rpc(0, "citadel.resumable", ""),
                frame(0, 21, "tower"),
                frame(0, 0xF003, 1L),
                step(0, Step.RECONNECT),
                step(0, Step.WAIT, new byte[2]),
                step(0, Step.FRAME_WITH_TOKEN, (short) 0xF001, 1L),
                frame(0, 7));
    }

    private static byte[] fragments(int game) {
        return play(
                game,
                step(0, Step.WEBSOCKET_FRAME, new byte[] {0x02}, 5, (short) 21),
                step(0, Step.WEBSOCKET_FRAME, new byte[] {(byte) 0x89}),
                step(0, Step.WEBSOCKET_FRAME, new byte[] {(byte) 0x80}, "a", 2, (short) 7),
                step(1, Step.SOCKET_BYTES, new byte[] {(byte) 0x88, (byte) 0x82}, 0, (short) 1000));
    }

    private static byte[] play(int game, byte[]... steps) {
        return Bytes.concat(new byte[] {(byte) game}, Bytes.concat(steps));
    }

    private static byte[] rpc(int client, String method, String payload) {
        return frame(client, 3, 7L, method, payload.getBytes(UTF_8));
    }

    private static byte[] frame(int client, int kind, Object... body) {
        return step(client, Step.FRAME, (short) kind, fields(body));
    }

    @SuppressWarnings("EnumOrdinal") // A step is sent as its place in the enum.
    private static byte[] step(int client, Step step, Object... content) {
        byte[] bytes = fields(content);
        return Bytes.concat(new byte[] {(byte) (step.ordinal() << 1 | client), (byte) bytes.length}, bytes);
    }

    private static byte[] fields(Object... values) {
        return Bytes.concat(List.of(values).stream().map(Conversations::field).toArray(byte[][]::new));
    }

    private static byte[] field(Object value) {
        if (value instanceof Short number) {
            return Shorts.toByteArray(number);
        } else if (value instanceof Integer number) {
            return Ints.toByteArray(number);
        } else if (value instanceof Long number) {
            return Longs.toByteArray(number);
        } else if (value instanceof Float number) {
            return Ints.toByteArray(Float.floatToIntBits(number));
        } else if (value instanceof String ascii) {
            return fields((short) ascii.length(), ascii.getBytes(UTF_8));
        }
        return (byte[]) value;
    }
}
