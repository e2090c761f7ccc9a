package citadel.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import citadel.api.GameException;
import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Corpus;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.server.catalog.LevelOpener;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Plays two clients against a fresh server. The first byte of an input chooses the sample game or the relay. Each step
 * after it is a byte for the client (its lowest bit) and the {@link Step}, a byte for a length, and that many bytes.
 */
final class FramesTarget implements Target {
    enum Step {
        /** The bytes are a kind and a body, and get the right length. */
        FRAME,
        /** As a frame, with the last resume token that the server gave out added at the end. */
        FRAME_WITH_TOKEN,
        /** The first byte is that of a WebSocket frame, so any opcode and fragment can be sent. The rest is its data. */
        WEBSOCKET_FRAME,
        SOCKET_BYTES,
        TICK,
        /** As many seconds as there are bytes. */
        WAIT,
        /** The connection is lost, and the client opens another. */
        RECONNECT
    }

    private static final List<Step> STEPS = List.of(Step.values());
    private static final int MAX_STEPS = 100;
    private static final byte WHOLE_BINARY_MESSAGE = (byte) 0x82;
    private static final Pattern TOKEN = Pattern.compile("\"token\": ?\"([^\"]+)\"");
    private static final byte[] UPGRADE = """
            GET / HTTP/1.1\r
            Upgrade: websocket\r
            Connection: Upgrade\r
            Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r
            Sec-WebSocket-Version: 13\r
            \r
            """.getBytes(ISO_8859_1);
    private static final String SETTINGS = """
            [runtime]
            enabled = %s
            scripts_dir = '%s'
            deadline_ms = 2000
            tick_deadline_ms = 2000
            [transport.transform_sync]
            player_slots = %d
            predicted_authoritative_archetypes = [1]
            [transport.auth.jwt]
            secret = "a secret for fuzzing, of 32 bytes or more"
            """;

    private final LoggedFaults faults = new LoggedFaults();
    private final MapCatalog catalog = MapCatalog.of(load("courtyard.tmx"), load("tower.obj"), load("keep.blockmap"));
    private final List<Settings> games = List.of(settings(true, 0), settings(false, 2));

    FramesTarget() throws MapException, ConfigException {}

    private static LoadedMap load(String file) throws MapException {
        GameMap map = Cooker.cook(Corpus.projectRoot().resolve("maps").resolve(file), CookOptions.NONE)
                .map();
        return new LoadedMap(map.name(), LevelOpener.open(map, map.agentNames()).level());
    }

    private static Settings settings(boolean scripted, int slots) throws ConfigException {
        return Settings.parse(SETTINGS.formatted(scripted, Corpus.projectRoot().resolve("game"), slots));
    }

    /** A result is that a client got into a room. */
    @Override
    public boolean accepts(byte[] input) throws ConfigException, GameException {
        return play(input).contains("\0\27\0\0\0\0\0\0\0\1");
    }

    /** Returns what the clients were sent. */
    String play(byte[] input) throws ConfigException, GameException {
        ByteBuffer steps = ByteBuffer.wrap(input);
        OneThreadServer server = new OneThreadServer(games.get(input.length == 0 ? 0 : steps.get() & 1), catalog);
        try {
            EmbeddedChannel[] clients = {connect(server), connect(server)};
            for (int count = 0; count < MAX_STEPS && steps.remaining() >= 2; count++) {
                int choice = Byte.toUnsignedInt(steps.get());
                int length = Byte.toUnsignedInt(steps.get());
                byte[] bytes = new byte[Math.min(length, steps.remaining())];
                steps.get(bytes);
                clients[choice & 1] = take(STEPS.get((choice >> 1) % STEPS.size()), bytes, clients[choice & 1], server);
                server.settle();
            }
            server.tick();
            server.stop();
        } finally {
            faults.requireNone();
        }
        return server.sent();
    }

    /** Returns the connection that the client goes on with. */
    private static EmbeddedChannel take(Step step, byte[] bytes, EmbeddedChannel client, OneThreadServer server) {
        switch (step) {
            case FRAME -> sendFrame(client, bytes);
            case FRAME_WITH_TOKEN -> {
                String token = TOKEN.matcher(server.sent())
                        .results()
                        .map(found -> found.group(1))
                        .reduce("", (earlier, later) -> later);
                sendFrame(client, Bytes.concat(bytes, token.getBytes(ISO_8859_1)));
            }
            case WEBSOCKET_FRAME -> {
                if (bytes.length > 0) {
                    sendWebSocketFrame(client, bytes[0], ByteBuffer.wrap(bytes, 1, bytes.length - 1));
                }
            }
            case SOCKET_BYTES -> write(client, bytes);
            case TICK -> server.tick();
            case WAIT -> server.pass(Duration.ofSeconds(bytes.length));
            case RECONNECT -> {
                client.finishAndReleaseAll();
                return connect(server);
            }
        }
        return client;
    }

    private static EmbeddedChannel connect(OneThreadServer server) {
        EmbeddedChannel client = server.accept();
        write(client, UPGRADE);
        if (!client.isOpen()) {
            throw new Finding("a sound request for a WebSocket was refused");
        }
        return client;
    }

    private static void sendFrame(EmbeddedChannel client, byte[] kindAndBody) {
        byte[] frame = Bytes.concat(Ints.toByteArray(kindAndBody.length), kindAndBody);
        sendWebSocketFrame(client, WHOLE_BINARY_MESSAGE, ByteBuffer.wrap(frame));
    }

    /** RFC 6455, section 5.2, with a mask of zeros. */
    private static void sendWebSocketFrame(EmbeddedChannel client, byte first, ByteBuffer data) {
        int length = data.remaining();
        ByteBuffer frame = ByteBuffer.allocate((length < 126 ? 6 : 8) + length).put(first);
        if (length < 126) {
            frame.put((byte) (0x80 | length));
        } else {
            frame.put((byte) (0x80 | 126)).putShort((short) length);
        }
        write(client, frame.putInt(0).put(data).array());
    }

    private static void write(EmbeddedChannel client, byte[] bytes) {
        if (client.isOpen()) {
            client.writeInbound(Unpooled.copiedBuffer(bytes));
        }
    }

    @Override
    public boolean isText() {
        return false;
    }

    @Override
    public List<byte[]> madeSeeds() {
        return Conversations.all();
    }
}
