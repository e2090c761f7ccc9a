package example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import citadel.api.Message;
import citadel.server.Citadel;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class MainTest {
    private static final int LOGIN = 5;
    private static final int JOIN_BY_NAME = 21;
    private static final int JOINED = 23;

    @Test
    void aRealClientJoinsARoomOnTheArena() throws Exception {
        BlockingQueue<Message> received = new LinkedBlockingQueue<>();
        WebSocket.Listener listener = new WebSocket.Listener() {
            @Override
            public CompletionStage<?> onBinary(WebSocket socket, ByteBuffer data, boolean last) {
                byte[] frame = new byte[data.remaining()];
                data.get(frame);
                received.add(Message.fromFrame(frame));
                socket.request(1);
                return null;
            }
        };
        try (Citadel server = Main.server().webSocketPort(0).httpPort(0).start()) {
            URI address =
                    URI.create("ws://127.0.0.1:" + server.webSocketAddress().getPort());
            WebSocket socket = HttpClient.newHttpClient()
                    .newWebSocketBuilder()
                    .buildAsync(address, listener)
                    .join();
            Message reply = null;
            for (Message request : List.of(Message.of(LOGIN, ""), Message.of(JOIN_BY_NAME, "\0\4mine"))) {
                socket.sendBinary(ByteBuffer.wrap(request.frame()), true).join();
                reply = received.poll(30, SECONDS);
            }
            socket.abort();

            assertEquals(JOINED, reply.kind());
            assertTrue(new String(reply.body(), UTF_8).contains("arena"));
        }
    }

    @Test
    void theServerBringsNoLoggerRedisCommandLineLuaOrPages() {
        for (String name : List.of(
                "ch.qos.logback.classic.Logger",
                "io.lettuce.core.RedisClient",
                "picocli.CommandLine",
                "org.luaj.vm2.LuaValue",
                "citadel.console.Console")) {
            assertThrows(ClassNotFoundException.class, () -> Class.forName(name), name);
        }
    }
}
