package citadel.server.net;

import citadel.api.PlainValue;
import citadel.engine.room.PlainJson;
import citadel.engine.room.RoomManager;
import citadel.engine.session.ClientLink;
import citadel.engine.session.ResumeRequest;
import citadel.engine.session.Session;
import citadel.engine.session.Tunnel;
import citadel.engine.settings.Subnet;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import citadel.server.auth.Login;
import citadel.server.config.Settings;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One WebSocket, from login to close. All but the {@link ClientLink} methods run on the channel's event loop. */
@SuppressWarnings(
        "FutureReturnValueIgnored") // Failed writes go to exceptionCaught, and a failed close needs no handling.
final class WebSocketConnection extends SimpleChannelInboundHandler<Object> implements ClientLink {
    private static final Logger LOG = LoggerFactory.getLogger(WebSocketConnection.class);
    /** How long a client has to answer a close. Closing the socket at once could reset it and lose the last frames. */
    private static final Duration LINGER = Duration.ofSeconds(2);

    /** RFC 6455, section 5.5: a control frame has at most 125 bytes, and the code takes two. */
    private static final int MAX_CLOSE_REASON_BYTES = 123;

    private static final String LOGIN_TIMED_OUT = "login timed out";

    private static final byte USER = 0;
    private static final byte GUEST = 1;
    private static final byte REFUSED = 2;
    private static final byte PROTOCOL_VIOLATION = 2;

    /** The close code of a client that gives up on this connection, but not on its session. */
    private static final int WILL_RESUME = 4000;

    private static final WebSocketCloseStatus DISMISSED = new WebSocketCloseStatus(4001, "dismissed");

    private final Channel channel;
    private final RoomManager rooms;
    private final WebSocketOptions options;
    private final Outbox outbox;
    private final Settings.WebSocket settings;
    private final ChannelTimer nextPing;
    /** Runs from a ping until the next frame. Any frame counts as an answer, since the pong may be queued behind it. */
    private final ChannelTimer silence;
    /** Limits the time to log in, and later the time to answer a close. */
    private final ChannelTimer deadline;

    private @Nullable Session session;
    /** Set if the first frame asked to resume. Once that is granted, the next frame takes the session from it. */
    private @Nullable ResumeRequest resume;

    private boolean closing;
    /** Either side has closed on purpose, so the session is not kept for a resume. */
    private boolean endsSession;

    WebSocketConnection(Channel channel, RoomManager rooms, WebSocketOptions options) {
        this.channel = channel;
        this.rooms = rooms;
        this.options = options;
        this.settings = options.settings().websocket();
        this.outbox = new Outbox(channel, settings.outboundQueueCapacity(), options.traffic());
        this.deadline = new ChannelTimer(channel);
        this.nextPing = new ChannelTimer(channel);
        this.silence = new ChannelTimer(channel);
    }

    @Override
    public void send(byte[] frame, boolean reliable) {
        outbox.add(frame, reliable);
    }

    @Override
    public boolean isCongested() {
        return outbox.isCongested();
    }

    @Override
    public @Nullable Subnet address() {
        return channel.attr(ConnectionGate.ADDRESS).get();
    }

    @Override
    public void resumeReading() {
        outbox.onEventLoop(() -> {
            if (!isFull()) {
                channel.config().setAutoRead(true);
            }
        });
    }

    @Override
    public void close(String reason) {
        outbox.onEventLoop(() -> endSession(WebSocketCloseStatus.ENDPOINT_UNAVAILABLE, reason));
    }

    @Override
    public void refuseLogin(String reason) {
        outbox.onEventLoop(() -> refuse(Login.Refused.BAD_TOKEN, WebSocketCloseStatus.POLICY_VIOLATION, reason));
    }

    @Override
    public void dismiss(String reason) {
        outbox.onEventLoop(() -> {
            closeWith(DISMISSED, reason);
            releaseSession();
        });
    }

    @Override
    public void drop(String reason) {
        outbox.onEventLoop(() -> closeWith(WebSocketCloseStatus.SERVICE_RESTART, reason));
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        deadline.set(options.settings().auth().handshakeTimeout(), this::timeOutLogin);
    }

    private void timeOutLogin() {
        if (session == null) {
            closeWith(WebSocketCloseStatus.POLICY_VIOLATION, LOGIN_TIMED_OUT);
        } else if (session.isLoginUndecided()) {
            // This makes the engine ignore the game's answer.
            session.disconnect();
            refuse(Login.Refused.BAD_TOKEN, WebSocketCloseStatus.POLICY_VIOLATION, LOGIN_TIMED_OUT);
        }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, Object frame) {
        silence.cancel();
        if (frame instanceof CloseWebSocketFrame close) {
            answerClose(close);
        } else if (frame instanceof PingWebSocketFrame ping) {
            // Unsent pongs must not pile up for a client that pings and never reads.
            if (!closing && channel.isWritable()) {
                channel.writeAndFlush(new PongWebSocketFrame(ping.content().retain()), channel.voidPromise());
            }
        } else if (!closing && frame instanceof byte[] message) {
            try {
                deliver(message);
            } catch (ProtocolViolation e) {
                exceptionCaught(context, e);
            }
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (channel.isWritable()) {
            outbox.write();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        closing = true;
        outbox.discard();
        releaseSession();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof ProtocolViolation violation) {
            refuse(PROTOCOL_VIOLATION, violation.status(), String.valueOf(violation.getMessage()));
            return;
        }
        if (cause instanceof IOException) {
            LOG.debug("lost the client at {}: {}", channel.remoteAddress(), cause.toString());
        } else {
            LOG.error("internal error; dropping the client at {}", channel.remoteAddress(), cause);
        }
        channel.close();
    }

    /** Null until the client has logged in or resumed. */
    @Nullable
    Session loggedIn() {
        return session == null && resume != null ? resume.session() : session;
    }

    /** Whether it has logged in or resumed, also if its session is on another node. */
    boolean isAdmitted() {
        Session current = loggedIn();
        return current != null ? !current.isLoginUndecided() : grantedTunnel() != null;
    }

    private @Nullable Tunnel grantedTunnel() {
        Tunnel tunnel = resume == null ? null : resume.tunnel();
        return tunnel != null && tunnel.isGranted() ? tunnel : null;
    }

    private boolean isFull() {
        Tunnel tunnel = grantedTunnel();
        return tunnel != null ? tunnel.isFull() : session != null && session.isFull();
    }

    private void releaseSession() {
        if (resume != null) {
            resume.linkEnded(!endsSession);
        } else if (session != null) {
            session.linkEnded(this, !endsSession);
        }
    }

    private void deliver(byte[] message) throws ProtocolViolation {
        Tunnel tunnel = grantedTunnel();
        if (tunnel != null) {
            tunnel.receive(message);
        } else if (session == null) {
            admit(ByteBuffer.wrap(message));
        }
        if (session != null) {
            // The login frame is passed on with the rest of its message. The engine ignores its kind.
            session.receive(message);
        }
        if (isFull()) {
            channel.config().setAutoRead(false);
        }
    }

    /** Handles a message that arrives before there is a session. */
    private void admit(ByteBuffer message) throws ProtocolViolation {
        if (resume != null) {
            session = resume.session();
            if (session == null) {
                throw tooEarly();
            }
        } else if (Short.toUnsignedInt(message.getShort(Frames.LENGTH_BYTES)) != MessageKind.RESUME) {
            logIn(message);
        } else if (message.getInt() < message.remaining()) {
            throw tooEarly();
        } else {
            deadline.cancel();
            resume = rooms.resume(this, message.position(Frames.HEADER_BYTES));
            schedulePing();
        }
    }

    private static ProtocolViolation tooEarly() {
        return new ProtocolViolation(
                WebSocketCloseStatus.PROTOCOL_ERROR, "wait for the answer to a resume before sending more");
    }

    private void logIn(ByteBuffer firstFrame) {
        boolean explicit = firstFrame.getShort(Frames.LENGTH_BYTES) == MessageKind.LOGIN;
        Login login = LoginHandler.outcome(channel, options.authenticator(), firstFrame);
        if (login instanceof Login.Refused refused) {
            refuse(refused.reason(), WebSocketCloseStatus.POLICY_VIOLATION, refused.detail());
        } else {
            String userId = login instanceof Login.User user ? user.id() : null;
            session = rooms.connect(this, userId, () -> claimsOf(login), explicit ? loginResult(userId) : null);
            if (!session.isLoginUndecided() && !closing) {
                deadline.cancel();
            }
            schedulePing();
        }
    }

    private static PlainValue claimsOf(Login login) {
        return login instanceof Login.User user ? PlainJson.parse(user.claims()) : PlainValue.EMPTY_TABLE;
    }

    private void schedulePing() {
        if (!settings.heartbeatInterval().isZero()) {
            nextPing.set(settings.heartbeatInterval(), this::ping);
        }
    }

    private void ping() {
        if (channel.isWritable()) {
            channel.writeAndFlush(new PingWebSocketFrame(), channel.voidPromise());
        }
        // While the server is not reading, the client cannot be blamed for silence.
        if (channel.config().isAutoRead()) {
            silence.set(
                    settings.heartbeatTimeout(),
                    () -> closeWith(WebSocketCloseStatus.POLICY_VIOLATION, "ping timed out"));
        }
        schedulePing();
    }

    private static byte[] loginResult(@Nullable String userId) {
        byte[] id = userId == null ? new byte[0] : userId.getBytes(StandardCharsets.UTF_8);
        return Frames.allocate(MessageKind.LOGIN_RESULT, 1 + id.length)
                .put(userId == null ? GUEST : USER)
                .put(id)
                .array();
    }

    /** Closes the connection. A client that has not logged in is first told that its login failed. */
    private void refuse(byte loginFailure, WebSocketCloseStatus status, String reason) {
        if (resume == null && (session == null || session.isLoginUndecided())) {
            send(
                    Frames.allocate(MessageKind.LOGIN_RESULT, 2)
                            .put(REFUSED)
                            .put(loginFailure)
                            .array(),
                    true);
        }
        endSession(status, reason);
    }

    private void endSession(WebSocketCloseStatus status, String reason) {
        endsSession = true;
        closeWith(status, reason);
    }

    private void closeWith(WebSocketCloseStatus status, String reason) {
        if (!closing) {
            LOG.debug("closing the connection from {}: {}", channel.remoteAddress(), reason);
            beginClosing();
            outbox.finishWith(new CloseWebSocketFrame(status, fitCloseFrame(reason)));
        }
    }

    /** Cuts a reason, which may be the game's, at the end of a character. */
    private static String fitCloseFrame(String reason) {
        ByteBuffer bytes = ByteBuffer.allocate(MAX_CLOSE_REASON_BYTES);
        StandardCharsets.UTF_8.newEncoder().encode(CharBuffer.wrap(reason), bytes, true);
        return StandardCharsets.UTF_8.decode(bytes.flip()).toString();
    }

    private void answerClose(CloseWebSocketFrame close) {
        if (closing) {
            channel.close();
        } else {
            endsSession = close.statusCode() != WILL_RESUME;
            beginClosing();
            outbox.discard();
            channel.writeAndFlush(close.retain()).addListener(ChannelFutureListener.CLOSE);
        }
    }

    private void beginClosing() {
        closing = true;
        nextPing.cancel();
        silence.cancel();
        deadline.cancel();
        deadline.set(LINGER, channel::close);
        channel.config().setAutoRead(true);
    }
}
