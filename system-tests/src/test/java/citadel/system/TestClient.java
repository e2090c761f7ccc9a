package citadel.system;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.testing.Kinds;
import citadel.testing.Received;
import citadel.testing.Wire;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A game client on the JDK's WebSocket. A call that waits for the server fails the test if nothing comes. */
public final class TestClient implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 30;
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    private final URI address;
    private final WebSocket.Builder builder;
    private Listener listener;
    private WebSocket socket;
    private long lastNumber;
    private long lastRequestId;

    /** Connects without logging in. */
    public TestClient(URI address) {
        this(address, HTTP);
    }

    public TestClient(URI address, HttpClient http) {
        this(address, http.newWebSocketBuilder());
    }

    /** Connects as a proxy does for a client at that IP address. */
    public TestClient(URI address, String forwardedFor) {
        this(address, HTTP.newWebSocketBuilder().header("X-Forwarded-For", forwardedFor));
    }

    private TestClient(URI address, WebSocket.Builder builder) {
        this.address = address;
        this.builder = builder;
        open();
    }

    /** Drops the connection with all that is unread, and opens another. */
    public TestClient reconnect() {
        close();
        open();
        return this;
    }

    /** A further connection, perhaps to another server, that counts numbered frames on from this one. */
    public TestClient successorAt(URI other) {
        TestClient next = new TestClient(other, builder);
        next.lastNumber = lastNumber;
        return next;
    }

    /** Of the last numbered frame that {@link #next} has unwrapped. */
    public long lastNumber() {
        return lastNumber;
    }

    public TestClient logIn() {
        assertThat(send(Wire.login()).expect(Kinds.LOGIN_RESULT).hex()).isEqualTo("01");
        return this;
    }

    /** Creates or joins a room and returns its id. */
    public long enter(String roomName) {
        return send(Wire.create(roomName)).expect(Kinds.JOINED).id();
    }

    /** Calls an RPC that must succeed. Its reply must be the next frame, which shows that no other was on its way. */
    public String rpc(String method, String payload) {
        return call(method, payload, 0);
    }

    /** Calls an RPC that must fail, and returns the error. */
    public String failingRpc(String method, String payload) {
        return call(method, payload, 1);
    }

    /** Sends the frames in one message. */
    public TestClient send(byte[]... frames) {
        await(socket.sendBinary(ByteBuffer.wrap(Wire.concat(frames)), true));
        return this;
    }

    /** For what the other methods do not cover: fragments, text, pings and close frames. */
    public WebSocket socket() {
        return socket;
    }

    public Received next() {
        try {
            byte[] message = listener.messages.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
            assertThat(message)
                    .as("a frame; the connection is %s", listener.closed.getNow("open"))
                    .isNotNull();
            return unwrap(new Received(message));
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public Received expect(int kind) {
        Received frame = next();
        assertThat(frame.kind()).as("the kind of: %s", frame).isEqualTo(kind);
        return frame;
    }

    /** The frames that have arrived and not been asked for. */
    public List<Received> unread() {
        List<byte[]> rest = new ArrayList<>();
        listener.messages.drainTo(rest);
        return rest.stream().map(Received::new).toList();
    }

    /** Waits for the server to close, and returns the code and reason, as in {@code "1001 going away"}. */
    public String awaitClose() {
        return await(listener.closed);
    }

    /** Drops the connection with no goodbye. */
    @Override
    public void close() {
        socket.abort();
    }

    private void open() {
        listener = new Listener();
        socket = await(builder.buildAsync(address, listener));
    }

    private Received unwrap(Received frame) {
        if (frame.kind() != Resumer.NUMBERED) {
            return frame;
        }
        assertThat(frame.id()).as("the frame's number").isEqualTo(++lastNumber);
        byte[] body = frame.body();
        return new Received(Wire.frame((int) Wire.unsigned(body, 8, 2), Arrays.copyOfRange(body, 10, body.length)));
    }

    private String call(String method, String payload, int status) {
        Received reply = send(Wire.rpc(++lastRequestId, method, payload)).expect(Kinds.RPC_REPLY);
        assertThat(reply.id()).isEqualTo(lastRequestId);
        assertThat((int) reply.body()[8]).as(reply.textFrom(9)).isEqualTo(status);
        return reply.textFrom(9);
    }

    private static <T> T await(CompletableFuture<T> future) {
        return future.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    }

    private static final class Listener implements WebSocket.Listener {
        final BlockingQueue<byte[]> messages = new LinkedBlockingQueue<>();
        final CompletableFuture<String> closed = new CompletableFuture<>();
        private final ByteArrayOutputStream message = new ByteArrayOutputStream();

        @Override
        public CompletionStage<?> onBinary(WebSocket from, ByteBuffer data, boolean last) {
            byte[] part = new byte[data.remaining()];
            data.get(part);
            message.writeBytes(part);
            if (last) {
                messages.add(message.toByteArray());
                message.reset();
            }
            from.request(1);
            return null;
        }

        @Override
        public CompletionStage<?> onClose(WebSocket from, int code, String reason) {
            closed.complete(code + " " + reason);
            return null;
        }

        @Override
        public void onError(WebSocket from, Throwable error) {
            closed.complete(error.toString());
        }
    }
}
