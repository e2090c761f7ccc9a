package citadel.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.Message;
import citadel.engine.session.ClientLink;
import citadel.engine.session.Session;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A client that has logged in, at the level of frames. It answers nothing by itself. Use it to test a client's own
 * encoding or a client that misbehaves; for the rest, {@link FakePlayer} is easier. The limits that the WebSocket port
 * sets on sizes and rates do not apply.
 */
public final class TestConnection {
    private final TestEngine engine;
    private final Queue<Message> received = new ArrayDeque<>();
    private ClientLink link = new Link();
    private final Session session;
    private BooleanSupplier responder = () -> false;
    private @Nullable String closeReason;
    private boolean ended;

    /** Set from a {@link #drop} until the answer to a {@link #resume}. */
    private @Nullable String resumeToken;

    private long lastNumber;

    TestConnection(TestEngine engine, Function<ClientLink, Session> login) {
        this.engine = engine;
        session = login.apply(link);
    }

    /** The participant id, which the game sees as the player's id. */
    public long id() {
        return session.id();
    }

    /**
     * Sends whole frames in one message, and returns when the server has acted on them.
     *
     * @throws IllegalArgumentException if one is not exactly one frame, with its length in front
     * @throws AssertionError if the connection has ended
     */
    public void send(byte[]... frames) {
        post(frames);
        engine.settle();
    }

    /** Takes the oldest frame that the server has sent, or returns null if there is none. */
    public @Nullable Message poll() {
        return received.poll();
    }

    /** Why the server has closed the connection, or null if it has not. */
    public @Nullable String closeReason() {
        return closeReason;
    }

    /** Hangs up, which ends the session. If the connection had dropped, the session lasts until its time to resume is over. */
    public void close() {
        end();
        engine.settle();
    }

    /** Loses the connection, as a client does that has opted in to resuming. From then on, frames come without their numbers. */
    void drop() {
        requireConnected();
        resumeToken = engine.engine.allowResume(session);
        ended = resumeToken == null;
        session.linkEnded(link, true);
        engine.settle();
    }

    /** Asks to resume over a new connection. The answer comes as a frame, and ends {@link #isDropped}. */
    void resume() {
        if (resumeToken == null) {
            throw new AssertionError(ended ? "the session has ended" : "the player has not lost its connection");
        }
        byte[] token = resumeToken.getBytes(UTF_8);
        link = new Link();
        engine.engine
                .rooms()
                .resume(
                        link,
                        ByteBuffer.allocate(Long.BYTES + token.length)
                                .putLong(lastNumber)
                                .put(token)
                                .flip());
        engine.settle();
    }

    boolean isDropped() {
        return resumeToken != null && !ended;
    }

    private void requireConnected() {
        if (isDropped()) {
            throw new AssertionError("the player has lost its connection; let it resume first");
        }
        if (ended) {
            throw new AssertionError("the connection has ended" + (closeReason == null ? "" : ": " + closeReason));
        }
    }

    /** Queues frames without running the server. */
    void post(byte[]... frames) {
        requireConnected();
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        for (byte[] frame : frames) {
            message.writeBytes(Message.fromFrame(frame).frame());
        }
        session.receive(message.toByteArray());
    }

    boolean isLoginUndecided() {
        return session.isLoginUndecided();
    }

    boolean isOpen() {
        return !ended && closeReason == null && !isDropped();
    }

    /** The responder reads the new frames, and returns whether it has posted any. */
    void respondWith(BooleanSupplier newResponder) {
        responder = newResponder;
    }

    /** Does the client's part while the server is idle. Returns whether that has given the server more to do. */
    boolean answer() {
        boolean posted = responder.getAsBoolean();
        return (closeReason != null && end()) || posted;
    }

    private boolean end() {
        if (ended) {
            return false;
        }
        ended = true;
        session.linkEnded(link, false);
        return true;
    }

    private final class Link implements ClientLink {
        @Override
        public void send(byte[] frame, boolean reliable) {
            Message message = Message.fromFrame(frame);
            if (isDropped() && message.kind() == MessageKind.RESUME) {
                resumeToken = null;
            } else if (message.kind() == MessageKind.NUMBERED) {
                ByteBuffer body = ByteBuffer.wrap(message.body());
                lastNumber = body.getLong();
                message = Message.fromFrame(Frames.whole(body));
            }
            if (isOpen()) {
                received.add(reliable ? message : message.unreliable());
            }
        }

        @Override
        public void resumeReading() {}

        @Override
        public void close(String reason) {
            closeReason = closeReason == null ? reason : closeReason;
        }
    }
}
