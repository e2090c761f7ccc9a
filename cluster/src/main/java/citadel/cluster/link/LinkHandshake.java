package citadel.cluster.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The start of a connection: TLS, the check of the peer's fingerprint, and the exchange of protocol versions. HTTP/2
 * starts only after all three have succeeded. Methods run on the event loop, unless they say otherwise.
 *
 * <p>A frame here is {@code length u16, kind u8}, five zero bytes and a payload. This format must stay the same in
 * every version, so that two versions can tell that they differ.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Failed writes go to exceptionCaught; a failed close changes nothing.
final class LinkHandshake extends ByteToMessageDecoder {
    private static final Logger LOG = LoggerFactory.getLogger(LinkHandshake.class);
    private static final int HEADER_BYTES = 8;
    /** The payload is {@code protocol u32}. The caller sends it first. */
    private static final int HELLO = 0;
    /** The payload is the reason, as text. */
    private static final int REFUSAL = 1;

    private final Channel channel;
    private final SslHandler tls;
    private final LinkOptions options;
    private final KnownPeers knownPeers;
    /** Null if the other node is the caller. */
    private final @Nullable Peer called;

    private final Consumer<Peer> onSuccess;
    private final Consumer<String> onFailure;
    private final LoopTimeout timeout;
    private boolean heardHello;
    private boolean decided;

    /** Exactly one of the two callbacks is called, once. */
    LinkHandshake(
            Channel channel,
            SslHandler tls,
            LinkOptions options,
            KnownPeers knownPeers,
            @Nullable Peer called,
            Consumer<Peer> onSuccess,
            Consumer<String> onFailure) {
        this.channel = channel;
        this.tls = tls;
        this.options = options;
        this.knownPeers = knownPeers;
        this.called = called;
        this.onSuccess = onSuccess;
        this.onFailure = onFailure;
        tls.setHandshakeTimeoutMillis(0);
        timeout = new LoopTimeout(
                channel.eventLoop(),
                options.handshake(),
                () -> fail("no greeting came within " + options.handshake().toMillis() + " ms"));
        channel.closeFuture().addListener(closed -> timeout.cancel());
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) throws Exception {
        if (event instanceof SslHandshakeCompletionEvent handshake && handshake.isSuccess() && called != null) {
            if (NodeKey.fingerprintOf(tls).equals(called.fingerprint())) {
                sendHello();
            } else {
                fail("another process answers at its address; check cluster.advertise on that node");
            }
        }
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) throws Exception {
        if (decided) {
            in.skipBytes(in.readableBytes());
            return;
        }
        LinkConnection.require(!heardHello, "it spoke out of turn");
        if (in.readableBytes() < HEADER_BYTES
                || in.readableBytes() < HEADER_BYTES + in.getUnsignedShort(in.readerIndex())) {
            return;
        }
        int length = in.readUnsignedShort();
        int kind = in.readUnsignedByte();
        ByteBuf payload = in.skipBytes(5).readSlice(length);
        String fingerprint = NodeKey.fingerprintOf(tls);
        LinkConnection.require(called == null || fingerprint.equals(called.fingerprint()), "it is not the node called");
        if (called != null && kind == REFUSAL) {
            fail("it refused: " + payload.toString(UTF_8));
            return;
        }
        LinkConnection.require(kind == HELLO && length >= Integer.BYTES, "it spoke out of turn");
        heardHello = true;
        int protocol = payload.readInt();
        if (called != null) {
            agree(called, protocol);
            return;
        }
        knownPeers
                .find(KnownPeers.tagOf(fingerprint))
                .thenAcceptAsync(
                        found -> found.filter(peer -> peer.fingerprint().equals(fingerprint))
                                .ifPresentOrElse(
                                        peer -> agree(peer, protocol),
                                        () -> refuse("the caller's certificate is not that of a listed node")),
                        channel.eventLoop());
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        fail("the connection closed before the greeting");
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof DecoderException && cause.getCause() instanceof SSLException) {
            // The message is left out, because it could quote what was sent.
            fail("TLS failed: " + cause.getCause().getClass().getSimpleName());
        } else {
            if (!(cause instanceof IOException || cause instanceof DecoderException)) {
                LOG.error("internal error; dropping the link with {}", channel.remoteAddress(), cause);
            }
            fail(String.valueOf(cause.getMessage()));
        }
    }

    void fail(String reason) {
        report(reason);
        channel.close();
    }

    /** Fails unless the handshake has ended by then. Any thread may call this. */
    void failSoon(String reason) {
        channel.eventLoop().execute(() -> {
            if (!decided) {
                fail(reason);
            }
        });
    }

    private void agree(Peer peer, int protocol) {
        if (protocol != options.protocol()) {
            refuse("nodes of link protocols %d and %d cannot work together; drain the older ones"
                    .formatted(protocol, options.protocol()));
        } else if (!decided) {
            decided = true;
            timeout.cancel();
            if (called == null) {
                channel.pipeline().remove(PendingHandshakes.ByteLimit.class);
                sendHello();
            }
            onSuccess.accept(peer);
            // Bytes that came after the hello go on to the handlers that were just added.
            channel.pipeline().remove(this);
        }
    }

    private void sendHello() {
        send(HELLO, Unpooled.copyInt(options.protocol()));
    }

    private void refuse(String reason) {
        report(reason);
        send(REFUSAL, Unpooled.copiedBuffer(reason, UTF_8)).addListener(ChannelFutureListener.CLOSE);
    }

    private ChannelFuture send(int kind, ByteBuf payload) {
        ByteBuf header = Unpooled.buffer()
                .writeShort(payload.readableBytes())
                .writeByte(kind)
                .writeZero(5);
        return channel.writeAndFlush(Unpooled.wrappedBuffer(header, payload));
    }

    private void report(String failure) {
        if (!decided) {
            decided = true;
            onFailure.accept(failure);
        }
    }
}
