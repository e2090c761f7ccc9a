package citadel.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.fixtures.Corpus;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** A server whose rooms pass messages on, and the few bytes in which its protocol differs from the other's. */
interface RelayServer {
    int MESSAGE = 100;

    /** Of the server's processes so far, the kernel's share included. */
    Duration processorTime();

    /** Where the next client of that room should connect. */
    URI reserve(int room) throws IOException, InterruptedException;

    /** What a client sends first, if anything. */
    byte[] greeting(int room);

    boolean isWelcome(ByteBuf received);

    /** What a client answers the welcome with, if anything. */
    byte[] thanks();

    /** What comes before a payload, in both directions. */
    byte[] header(int payloadBytes);

    /** With its default transport, in production mode. */
    final class Colyseus implements RelayServer, AutoCloseable {
        private static final Path FOLDER = Corpus.projectRoot().resolve("bench/colyseus");
        private static final byte JOIN_ROOM = 10;
        private static final byte ROOM_DATA_BYTES = 17;

        private final HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        private final Map<Integer, String> roomIds = new HashMap<>();
        private final Process node;
        private final String host;

        Colyseus() throws IOException {
            ProcessBuilder builder = new ProcessBuilder("node", "relay.js")
                    .directory(FOLDER.toFile())
                    .redirectError(ProcessBuilder.Redirect.INHERIT);
            builder.environment().put("NODE_ENV", "production");
            node = builder.start();
            String port = node.inputReader(UTF_8).readLine();
            if (port == null) {
                throw new IOException("Colyseus did not start; its own messages are above");
            }
            host = "127.0.0.1:" + port;
        }

        static boolean isInstalled() {
            return Files.isDirectory(FOLDER.resolve("node_modules/@colyseus/core"));
        }

        @Override
        public Duration processorTime() {
            return node.info().totalCpuDuration().orElseThrow();
        }

        @Override
        public URI reserve(int room) throws IOException, InterruptedException {
            String method = roomIds.containsKey(room) ? "joinById/" + roomIds.get(room) : "create/relay";
            HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + host + "/matchmake/" + method))
                    .header("Content-Type", "application/json")
                    .POST(HttpRequest.BodyPublishers.ofString("{}"))
                    .build();
            JsonNode seat = new ObjectMapper()
                    .readTree(http.send(request, HttpResponse.BodyHandlers.ofString())
                            .body());
            roomIds.put(room, seat.required("roomId").asText());
            return URI.create("ws://%s/%s/%s?sessionId=%s"
                    .formatted(
                            host,
                            seat.required("processId").asText(),
                            roomIds.get(room),
                            seat.required("sessionId").asText()));
        }

        @Override
        public byte[] greeting(int room) {
            return new byte[0];
        }

        @Override
        public boolean isWelcome(ByteBuf received) {
            return received.getByte(received.readerIndex()) == JOIN_ROOM;
        }

        @Override
        public byte[] thanks() {
            return new byte[] {JOIN_ROOM};
        }

        @Override
        public byte[] header(int payloadBytes) {
            return new byte[] {ROOM_DATA_BYTES, MESSAGE};
        }

        @Override
        public void close() {
            node.destroyForcibly().onExit().join();
        }
    }
}
