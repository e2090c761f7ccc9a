package citadel.cluster.link;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The start of a connection: TLS, the check of the peer's fingerprint, and the exchange of protocol versions. No frame
 * of a stream is sent or read until all three have succeeded. Methods run on the event loop, unless they say otherwise.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Failed writes go to exceptionCaught; a failed close changes nothing.
final class LinkHandshake extends SimpleChannelInboundHandler<ByteBuf> {
    private static final Logger LOG = LoggerFactory.getLogger(LinkHandshake.class);

    private final Channel channel;
    private final SslHandler tls;
    private final LinkOptions options;
    private final KnownPeers knownPeers;
    /** Null if the other node is the caller. */
    private final @Nullable Peer called;

    private final Function<Peer, LinkConnection> onSuccess;
    private final Consumer<String> onFailure;
    private final LoopTimeout timeout;
    private boolean heardHello;
    private boolean decided;

    /** Exactly one callback is called, once. {@code onSuccess} returns the handler that replaces this one. */
    LinkHandshake(
            Channel channel,
            SslHandler tls,
            LinkOptions options,
            KnownPeers knownPeers,
            @Nullable Peer called,
            Function<Peer, LinkConnection> onSuccess,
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
    protected void channelRead0(ChannelHandlerContext context, ByteBuf frame) throws Exception {
        if (decided) {
            return;
        }
        String fingerprint = NodeKey.fingerprintOf(tls);
        LinkFrames.require(called == null || fingerprint.equals(called.fingerprint()), "it is not the node called");
        if (called != null && LinkFrames.kindOf(frame) == LinkFrames.GOODBYE) {
            fail("it refused: " + LinkFrames.textOf(frame));
            return;
        }
        LinkFrames.require(LinkFrames.kindOf(frame) == LinkFrames.HELLO && !heardHello, "it spoke out of turn");
        heardHello = true;
        int protocol = LinkFrames.numberOf(frame);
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
            channel.pipeline().replace(this, "link", onSuccess.apply(peer));
        }
    }

    private void sendHello() {
        channel.writeAndFlush(LinkFrames.number(Unpooled.buffer(), LinkFrames.HELLO, 0, 0, options.protocol()));
    }

    private void refuse(String reason) {
        report(reason);
        channel.writeAndFlush(LinkFrames.text(Unpooled.buffer(), LinkFrames.GOODBYE, 0, 0, reason))
                .addListener(ChannelFutureListener.CLOSE);
    }

    private void report(String failure) {
        if (!decided) {
            decided = true;
            onFailure.accept(failure);
        }
    }
}
