package citadel.cluster.link;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.codec.CorruptedFrameException;
import io.netty.handler.codec.DecoderException;
import io.netty.util.collection.IntObjectHashMap;
import io.netty.util.collection.IntObjectMap;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One connection between two nodes, and the streams that its caller has opened. The caller has it before it is
 * connected. On its event loop, unless a method says otherwise.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Failed writes go to exceptionCaught; a failed close is moot.
final class Trunk extends SimpleChannelInboundHandler<ByteBuf> {
    private static final Logger LOG = LoggerFactory.getLogger(Trunk.class);
    private static final int MAX_STREAMS = 100_000;
    private static final String STOPPED = "the node has stopped";
    private static final WriteBufferWaterMark WATER_MARK = new WriteBufferWaterMark(32 << 10, 64 << 10);
    /** What is in the socket is beyond fairness, so it is kept to a few milliseconds of a fast network. */
    private static final int SOCKET_BUFFER_BYTES = 512 << 10;

    final Peer peer;
    final EventLoop loop;
    final Shared shared;
    final TrunkWriter writer;
    /** Done once it is of no more use and its socket is closed. */
    final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    /** Done, with the reason, only if the connection could not be made. */
    final CompletableFuture<String> unreached = new CompletableFuture<>();

    private final boolean isCaller;
    private final IntObjectMap<TrunkStream> streams = new IntObjectHashMap<>();
    private @Nullable Channel channel;
    private @Nullable Patience silence;
    private @Nullable TrunkStream lastLarge;
    private int lastId;
    private int uncountedBytes;
    private volatile @Nullable String endedBecause;

    Trunk(Peer peer, boolean isCaller, EventLoop loop, Shared shared) {
        this.peer = peer;
        this.isCaller = isCaller;
        this.loop = loop;
        this.shared = shared;
        writer = new TrunkWriter(loop, shared.meters());
    }

    /** From any thread. */
    boolean hasEnded() {
        return endedBecause != null;
    }

    /** From any thread. */
    LinkStream open(String service, Function<LinkStream, StreamHandler> handler) {
        TrunkStream stream = new TrunkStream(this, service);
        stream.start(handler);
        if (!onEventLoop(() -> number(stream))) {
            stream.end(new StreamEnd(StreamEnd.Cause.UNREACHABLE, STOPPED));
        }
        return stream;
    }

    /** From any thread. Returns false if the loop has stopped. */
    boolean onEventLoop(Runnable task) {
        try {
            loop.execute(task);
            return true;
        } catch (RejectedExecutionException stopped) {
            return false;
        }
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        Channel linked = context.channel();
        if (hasEnded()) {
            linked.close();
            return;
        }
        channel = linked;
        linked.config().setWriteBufferWaterMark(WATER_MARK).setOption(ChannelOption.SO_SNDBUF, SOCKET_BUFFER_BYTES);
        Duration limit = shared.options().silence();
        silence = new Patience(
                loop,
                limit,
                () -> ping(linked, LinkFrames.PING),
                () -> lose("it was silent for " + limit.toMillis() + " ms"));
        shared.meters().connections.incrementAndGet();
        linked.closeFuture().addListener(done -> closed.complete(true));
        writer.start(linked);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf frame) {
        if (hasEnded()) {
            return;
        }
        uncountedBytes += frame.readableBytes();
        switch (LinkFrames.kindOf(frame)) {
            case LinkFrames.PING -> ping(context.channel(), LinkFrames.PONG);
            case LinkFrames.PONG -> {}
            case LinkFrames.GOODBYE -> {
                end(LinkFrames.textOf(frame));
                context.close();
            }
            case LinkFrames.OPEN -> accept(LinkFrames.streamOf(frame), LinkFrames.textOf(frame));
            default -> {
                // A stream that has ended here may still have frames on their way.
                TrunkStream stream = streams.get(LinkFrames.streamOf(frame));
                if (stream != null) {
                    read(stream, frame);
                }
            }
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        if (uncountedBytes > 0 && silence != null) {
            silence.renew();
            shared.meters().bytesIn.increment(uncountedBytes);
            uncountedBytes = 0;
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        writer.write();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        lose("the connection closed");
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (!(cause instanceof IOException || cause instanceof DecoderException)) {
            LOG.error("internal error; dropping the link with node {}", peer.name(), cause);
        }
        lose(String.valueOf(cause.getMessage()));
    }

    /** The connection has failed, or could not be made. */
    void lose(String reason) {
        if (hasEnded()) {
            return;
        }
        if (channel == null) {
            shared.meters().unreachable();
            unreached.complete(reason);
        } else {
            shared.meters().lost(peer, reason);
        }
        end(reason);
        if (channel != null) {
            channel.close();
        }
    }

    /** The peer hangs up in answer. Hanging up here could reset the socket, and lose the last frames. */
    void sayGoodbye() {
        if (channel != null && !hasEnded()) {
            writer.write();
            channel.writeAndFlush(LinkFrames.text(Unpooled.buffer(), LinkFrames.GOODBYE, 0, 0, STOPPED));
        }
        end(STOPPED);
    }

    void forget(TrunkStream stream) {
        if (stream.id != 0 && streams.remove(stream.id) != null) {
            shared.meters().streams.decrementAndGet();
            writer.withdraw(stream);
        }
    }

    private void end(String reason) {
        if (hasEnded()) {
            return;
        }
        endedBecause = reason;
        if (silence == null) {
            closed.complete(true);
        } else {
            silence.cancel();
            shared.meters().connections.decrementAndGet();
        }
        for (TrunkStream stream : new ArrayList<>(streams.values())) {
            stream.end(new StreamEnd(
                    stream.isKnownToPeer() ? StreamEnd.Cause.PEER_LOST : StreamEnd.Cause.UNREACHABLE, reason));
        }
    }

    private void ping(Channel linked, int kind) {
        if (linked.isWritable()) {
            linked.writeAndFlush(LinkFrames.header(Unpooled.buffer(), kind, 0, 0, 0), linked.voidPromise());
        }
    }

    private void number(TrunkStream stream) {
        String reason = endedBecause;
        if (reason != null) {
            stream.end(new StreamEnd(StreamEnd.Cause.UNREACHABLE, reason));
        } else if (streams.size() >= MAX_STREAMS) {
            shared.meters().overflows.increment();
            stream.end(new StreamEnd(StreamEnd.Cause.OVERFLOW, "too many streams are open to that node"));
        } else {
            do {
                lastId++;
            } while (lastId == 0 || streams.containsKey(lastId));
            add(stream, lastId);
        }
    }

    private void accept(int id, String service) {
        LinkFrames.require(!isCaller && id != 0 && !streams.containsKey(id), "it opened a stream that it may not");
        LinkFrames.require(streams.size() < MAX_STREAMS, "it opened too many streams");
        TrunkStream stream = new TrunkStream(this, null);
        add(stream, id);
        Function<LinkStream, StreamHandler> acceptor = shared.services().get(service);
        if (acceptor == null) {
            stream.outflow.abort(new StreamEnd(StreamEnd.Cause.FAILED, "the node has no service " + service));
            return;
        }
        try {
            stream.start(acceptor);
        } catch (RuntimeException e) {
            stream.fail(e);
        }
    }

    private void add(TrunkStream stream, int id) {
        stream.id = id;
        streams.put(id, stream);
        shared.meters().streams.incrementAndGet();
        writer.add(stream);
    }

    private void read(TrunkStream stream, ByteBuf frame) {
        switch (LinkFrames.kindOf(frame)) {
            case LinkFrames.MESSAGE -> stream.deliver(stream.inflow.whole(frame));
            case LinkFrames.BEGIN -> {
                if (Inflow.isLarge(LinkFrames.numberOf(frame))) {
                    LinkFrames.require(
                            lastLarge == null || !lastLarge.inflow.isInsideLargeMessage(),
                            "it sent two large messages at once");
                    lastLarge = stream;
                }
                stream.inflow.begin(frame);
            }
            case LinkFrames.PART -> {
                byte[] body = stream.inflow.part(frame);
                if (body != null) {
                    stream.deliver(body);
                }
            }
            case LinkFrames.CREDIT -> stream.outflow.addCredit(LinkFrames.numberOf(frame));
            case LinkFrames.END -> {
                int cause = LinkFrames.detailOf(frame);
                LinkFrames.require(cause < LinkFrames.CAUSES.size(), "a stream ended for an unknown cause");
                stream.end(new StreamEnd(LinkFrames.CAUSES.get(cause), LinkFrames.textOf(frame)));
            }
            default -> throw new CorruptedFrameException("a frame is of an unknown kind");
        }
    }
}
