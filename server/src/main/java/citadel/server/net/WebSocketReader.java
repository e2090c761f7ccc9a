package citadel.server.net;

import static io.netty.handler.codec.http.websocketx.WebSocketCloseStatus.INVALID_MESSAGE_TYPE;
import static io.netty.handler.codec.http.websocketx.WebSocketCloseStatus.MESSAGE_TOO_BIG;
import static io.netty.handler.codec.http.websocketx.WebSocketCloseStatus.POLICY_VIOLATION;
import static io.netty.handler.codec.http.websocketx.WebSocketCloseStatus.PROTOCOL_ERROR;

import citadel.engine.session.Session;
import citadel.engine.wire.Frames;
import citadel.server.config.NetworkLimits;
import citadel.spatial.rate.TokenBucket;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns a client's bytes into messages, and enforces the limits on size and rate. It passes on a {@code byte[]} for
 * each message of whole frames, Netty's types for control frames, and a {@link ProtocolViolation} as an exception, after
 * which it reads no more. It runs on the event loop.
 *
 * <p>Netty's decoder is not used because it gathers a whole WebSocket frame in direct memory before anything can count
 * it, and has one size limit for before and after login.
 */
final class WebSocketReader extends ChannelInboundHandlerAdapter implements WebSocketFrameDecoder {
    private static final int MAX_BYTES_BEFORE_LOGIN = 16 << 10;
    /** A client may send this many seconds' worth at once, as happens after lag. */
    private static final int BURST_SECONDS = 5;
    /** This much is read and ignored after a violation, so that a client can finish its write and then see why it is closed. */
    private static final int MAX_IGNORED_BYTES = 32 << 20;

    /** Some libraries split every message into 1 KiB fragments. Fragments this large count as bytes, not as frames. */
    private static final int FULL_FRAGMENT_BYTES = 512;

    private static final int MESSAGE_OVERHEAD_BYTES = 48;
    private static final int BETWEEN_FRAMES = -1;

    private final Channel channel;
    private final SharedTransport traffic;
    private final NetworkLimits limits;
    private final BooleanSupplier admitted;
    private final Supplier<@Nullable Session> session;
    private final LongSupplier nanoClock;
    private final TokenBucket frameRate;
    private final TokenBucket byteRate;
    private final InboundBuffer inbound;
    private final FrameHeader header = new FrameHeader();

    private int payloadRead = BETWEEN_FRAMES;
    private byte[] control = {};
    private boolean inMessage;
    /** The message's length up to the end of the current fragment. */
    private int messageBytes;

    private long nowNanos;
    private int uncountedFrames;
    private long unreportedBytes;
    private boolean stopped;
    private long ignoredBytes;

    /** @param session gives null until the client is admitted, and always if its session is on another node */
    WebSocketReader(
            Channel channel,
            SharedTransport traffic,
            BooleanSupplier admitted,
            Supplier<@Nullable Session> session,
            LongSupplier nanoClock) {
        this.admitted = admitted;
        this.channel = channel;
        this.traffic = traffic;
        this.session = session;
        this.nanoClock = nanoClock;
        limits = traffic.limits;
        long now = nanoClock.getAsLong();
        double frames = limits.framesPerSecond();
        double bytes = limits.bytesPerSecond();
        frameRate = new TokenBucket(frames, BURST_SECONDS * frames, now);
        double largestWithHeaders = limits.frameBytes() * (1 + 8.0 / FULL_FRAGMENT_BYTES) + MESSAGE_OVERHEAD_BYTES;
        byteRate = new TokenBucket(bytes, BURST_SECONDS * bytes + largestWithHeaders, now);
        inbound = new InboundBuffer(channel, traffic);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
        ByteBuf in = (ByteBuf) bytes;
        nowNanos = nanoClock.getAsLong();
        traffic.bytesIn.increment(in.readableBytes());
        try {
            while (!stopped && in.isReadable()) {
                if (payloadRead != BETWEEN_FRAMES || beginFrame(in)) {
                    readPayload(context, in);
                }
            }
        } catch (ProtocolViolation violation) {
            exceptionCaught(context, violation);
        } finally {
            ignoredBytes += in.readableBytes();
            in.release();
        }
        traffic.framesIn.increment(uncountedFrames);
        uncountedFrames = 0;
        if (ignoredBytes > MAX_IGNORED_BYTES) {
            channel.config().setAutoRead(false);
        }
        if (unreportedBytes >= BufferBudget.REPORT_BYTES) {
            traffic.budget.grewBy(unreportedBytes);
            unreportedBytes = 0;
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        stopped = true;
        inbound.dropPartial();
        context.fireExceptionCaught(cause);
    }

    private boolean beginFrame(ByteBuf in) throws ProtocolViolation {
        if (!header.read(in)) {
            return false;
        }
        int length = header.payloadLength();
        if (header.isControl()) {
            control = new byte[length];
        } else if (header.opcode() == FrameHeader.TEXT) {
            throw new ProtocolViolation(INVALID_MESSAGE_TYPE, "messages must be binary, not text");
        } else if (inMessage != (header.opcode() == FrameHeader.CONTINUATION)) {
            throw new ProtocolViolation(PROTOCOL_ERROR, "WebSocket fragments are out of order");
        } else {
            checkSize((long) messageBytes + length);
            messageBytes += length;
            inMessage = true;
        }
        if (header.isFinal() || length < FULL_FRAGMENT_BYTES) {
            countFrames(1);
        }
        if (!byteRate.take((long) header.size() + length, nowNanos)) {
            throw over(traffic.byteRate, POLICY_VIOLATION, "more than " + limits.bytesPerSecond() + " bytes a second");
        }
        payloadRead = 0;
        return true;
    }

    private void readPayload(ChannelHandlerContext context, ByteBuf in) throws ProtocolViolation {
        int length = header.payloadLength();
        int from = payloadRead;
        int count = Math.min(length - from, in.readableBytes());
        boolean complete = from + count == length;
        payloadRead = complete ? BETWEEN_FRAMES : from + count;
        if (header.isControl()) {
            header.readPayload(in, from, control, from, count);
            if (complete) {
                context.fireChannelRead(controlFrame());
            }
        } else if (header.isFinal() && count == messageBytes) {
            byte[] message = new byte[count];
            header.readPayload(in, 0, message, 0, count);
            deliver(context, message);
        } else {
            int maxBytes = header.isFinal() ? messageBytes : Frames.LENGTH_BYTES + limits.frameBytes();
            unreportedBytes += inbound.append(header, in, from, count, maxBytes);
            if (complete && header.isFinal()) {
                deliver(context, inbound.takeMessage());
            }
        }
    }

    private void deliver(ChannelHandlerContext context, byte[] message) throws ProtocolViolation {
        inMessage = false;
        messageBytes = 0;
        int frames = checkLengths(ByteBuffer.wrap(message));
        if (frames > 1) {
            countFrames(frames - 1);
        }
        if (frames > 0) {
            uncountedFrames += frames;
            unreportedBytes += message.length + MESSAGE_OVERHEAD_BYTES;
            context.fireChannelRead(message);
            noticeLogin();
        }
    }

    private WebSocketFrame controlFrame() throws ProtocolViolation {
        ByteBuf body = Unpooled.wrappedBuffer(control);
        if (header.opcode() != FrameHeader.CLOSE) {
            return header.opcode() == FrameHeader.PING ? new PingWebSocketFrame(body) : new PongWebSocketFrame(body);
        }
        boolean valid = control.length == 0
                || (control.length >= Short.BYTES
                        && WebSocketCloseStatus.isValidStatusCode(body.getUnsignedShort(0))
                        && ByteBufUtil.isText(body, Short.BYTES, control.length - Short.BYTES, StandardCharsets.UTF_8));
        if (!valid) {
            throw new ProtocolViolation(PROTOCOL_ERROR, "WebSocket close frame has a bad code or reason");
        }
        stopped = true;
        return new CloseWebSocketFrame(true, 0, body);
    }

    private void noticeLogin() {
        if (inbound.session() == null) {
            inbound.setSession(session.get());
        }
    }

    private void checkSize(long bytes) throws ProtocolViolation {
        if (bytes > Frames.LENGTH_BYTES + limits.frameBytes()) {
            throw over(traffic.frameSize, MESSAGE_TOO_BIG, "message is larger than " + largestFrame());
        }
        if (bytes > MAX_BYTES_BEFORE_LOGIN) {
            noticeLogin();
            if (!admitted.getAsBoolean()) {
                throw over(traffic.frameSize, MESSAGE_TOO_BIG, "message is larger than 16 KiB; log in first");
            }
        }
    }

    private void countFrames(int frames) throws ProtocolViolation {
        if (!frameRate.take(frames, nowNanos)) {
            throw over(
                    traffic.frameRate, POLICY_VIOLATION, "more than " + limits.framesPerSecond() + " frames a second");
        }
    }

    /** Returns the number of frames. */
    private int checkLengths(ByteBuffer message) throws ProtocolViolation {
        int frames = 0;
        for (; message.hasRemaining(); frames++) {
            if (message.remaining() < Frames.LENGTH_BYTES) {
                throw cutShort();
            }
            long length = Integer.toUnsignedLong(message.getInt());
            if (length < Frames.KIND_BYTES) {
                throw new ProtocolViolation(PROTOCOL_ERROR, "frame length is below 2; it must count the kind");
            }
            if (length > limits.frameBytes()) {
                String reason = "frame length is above " + largestFrame() + "; it must be big-endian";
                throw over(traffic.frameSize, MESSAGE_TOO_BIG, reason);
            }
            if (length > message.remaining()) {
                throw cutShort();
            }
            message.position(message.position() + (int) length);
        }
        return frames;
    }

    private String largestFrame() {
        int bytes = limits.frameBytes();
        return bytes % (1 << 20) == 0 ? (bytes >> 20) + " MiB" : bytes + " bytes";
    }

    private ProtocolViolation over(SharedTransport.Limit limit, WebSocketCloseStatus status, String reason) {
        limit.exceededBy(channel, "closing a connection: " + reason);
        return new ProtocolViolation(status, reason);
    }

    private static ProtocolViolation cutShort() {
        return new ProtocolViolation(PROTOCOL_ERROR, "message ends inside a frame; send each frame in one message");
    }
}
