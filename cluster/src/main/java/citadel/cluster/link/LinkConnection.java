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
 * One connection between two nodes, with its streams. On the calling node it exists before its socket does, so streams
 * can be opened and sent to at once. Methods run on its event loop, unless they say otherwise.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Failed writes go to exceptionCaught; a failed close changes nothing.
final class LinkConnection extends SimpleChannelInboundHandler<ByteBuf> {
    private static final Logger LOG = LoggerFactory.getLogger(LinkConnection.class);
    private static final int MAX_STREAMS = 100_000;
    private static final String STOPPED = "the node has stopped";
    private static final WriteBufferWaterMark WATER_MARK = new WriteBufferWaterMark(32 << 10, 64 << 10);
    /** Bytes in the socket are past fair scheduling, so it holds only a few milliseconds of a fast network. */
    private static final int SOCKET_BUFFER_BYTES = 512 << 10;

    final Peer peer;
    final EventLoop loop;
    final LinkContext context;
    final LinkWriter writer;
    /** Completes when the connection has ended and its socket is closed. */
    final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    /** Completes, with the reason, only if the connection could not be made. */
    final CompletableFuture<String> unreached = new CompletableFuture<>();

    private final boolean isCaller;
    private final IntObjectMap<LinkStream> streams = new IntObjectHashMap<>();
    private @Nullable Channel channel;
    private @Nullable LoopTimeout silence;
    private @Nullable LinkStream lastLarge;
    private int lastId;
    private int uncountedBytes;
    private volatile @Nullable String endedBecause;

    LinkConnection(Peer peer, boolean isCaller, EventLoop loop, LinkContext context) {
        this.peer = peer;
        this.isCaller = isCaller;
        this.loop = loop;
        this.context = context;
        writer = new LinkWriter(loop, context.meters());
    }

    /** Any thread may call this. */
    boolean hasEnded() {
        return endedBecause != null;
    }

    /** Any thread may call this. */
    LinkStream open(String service, Function<LinkStream, StreamHandler> handler) {
        LinkStream stream = new LinkStream(this, service);
        stream.start(handler);
        if (!onEventLoop(() -> register(stream))) {
            stream.end(new StreamEnd(StreamEnd.Cause.UNREACHABLE, STOPPED));
        }
        return stream;
    }

    /** Any thread may call this. Returns false if the loop has stopped. */
    boolean onEventLoop(Runnable task) {
        try {
            loop.execute(task);
            return true;
        } catch (RejectedExecutionException stopped) {
            return false;
        }
    }

    @Override
    public void handlerAdded(ChannelHandlerContext ctx) {
        Channel linked = ctx.channel();
        if (hasEnded()) {
            linked.close();
            return;
        }
        channel = linked;
        linked.config().setWriteBufferWaterMark(WATER_MARK).setOption(ChannelOption.SO_SNDBUF, SOCKET_BUFFER_BYTES);
        Duration limit = context.options().silence();
        silence = new LoopTimeout(
                loop,
                limit,
                () -> ping(linked, LinkFrames.PING),
                () -> lose("it was silent for " + limit.toMillis() + " ms"));
        context.meters().connections.incrementAndGet();
        linked.closeFuture().addListener(done -> closed.complete(true));
        writer.start(linked);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, ByteBuf frame) {
        if (hasEnded()) {
            return;
        }
        uncountedBytes += frame.readableBytes();
        switch (LinkFrames.kindOf(frame)) {
            case LinkFrames.PING -> ping(ctx.channel(), LinkFrames.PONG);
            case LinkFrames.PONG -> {}
            case LinkFrames.GOODBYE -> {
                end(LinkFrames.textOf(frame));
                ctx.close();
            }
            case LinkFrames.OPEN -> accept(LinkFrames.streamOf(frame), LinkFrames.textOf(frame));
            default -> {
                // A stream that has ended here may still have frames on their way.
                LinkStream stream = streams.get(LinkFrames.streamOf(frame));
                if (stream != null) {
                    read(stream, frame);
                }
            }
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext ctx) {
        if (uncountedBytes > 0 && silence != null) {
            silence.renew();
            context.meters().bytesIn.increment(uncountedBytes);
            uncountedBytes = 0;
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext ctx) {
        writer.write();
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
        lose("the connection closed");
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
        if (!(cause instanceof IOException || cause instanceof DecoderException)) {
            LOG.error("internal error; dropping the link with node {}", peer.name(), cause);
        }
        lose(String.valueOf(cause.getMessage()));
    }

    /** Ends a connection that has failed or could not be made. */
    void lose(String reason) {
        if (hasEnded()) {
            return;
        }
        if (channel == null) {
            context.meters().unreachable();
            unreached.complete(reason);
        } else {
            context.meters().lost(peer, reason);
        }
        end(reason);
        if (channel != null) {
            channel.close();
        }
    }

    /** Sends what can go at once, and asks the peer to hang up. Closing here could reset the socket and lose data. */
    void shutDown() {
        if (channel != null && !hasEnded()) {
            writer.write();
            channel.writeAndFlush(LinkFrames.text(Unpooled.buffer(), LinkFrames.GOODBYE, 0, 0, STOPPED));
        }
        end(STOPPED);
    }

    void forget(LinkStream stream) {
        if (stream.id != 0 && streams.remove(stream.id) != null) {
            context.meters().streams.decrementAndGet();
            writer.releaseSlot(stream);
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
            context.meters().connections.decrementAndGet();
        }
        for (LinkStream stream : new ArrayList<>(streams.values())) {
            stream.end(new StreamEnd(
                    stream.isKnownToPeer() ? StreamEnd.Cause.PEER_LOST : StreamEnd.Cause.UNREACHABLE, reason));
        }
    }

    private void ping(Channel linked, int kind) {
        if (linked.isWritable()) {
            linked.writeAndFlush(LinkFrames.header(Unpooled.buffer(), kind, 0, 0, 0), linked.voidPromise());
        }
    }

    private void register(LinkStream stream) {
        String reason = endedBecause;
        if (reason != null) {
            stream.end(new StreamEnd(StreamEnd.Cause.UNREACHABLE, reason));
        } else if (streams.size() >= MAX_STREAMS) {
            context.meters().overflows.increment();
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
        LinkStream stream = new LinkStream(this, null);
        add(stream, id);
        Function<LinkStream, StreamHandler> acceptor = context.services().get(service);
        if (acceptor == null) {
            stream.queue.abort(new StreamEnd(StreamEnd.Cause.FAILED, "the node has no service " + service));
            return;
        }
        try {
            stream.start(acceptor);
        } catch (RuntimeException e) {
            stream.fail(e);
        }
    }

    private void add(LinkStream stream, int id) {
        stream.id = id;
        streams.put(id, stream);
        context.meters().streams.incrementAndGet();
        writer.add(stream);
    }

    private void read(LinkStream stream, ByteBuf frame) {
        switch (LinkFrames.kindOf(frame)) {
            case LinkFrames.MESSAGE -> stream.deliver(stream.assembler.whole(frame));
            case LinkFrames.BEGIN -> {
                if (MessageAssembler.isLarge(LinkFrames.numberOf(frame))) {
                    LinkFrames.require(
                            lastLarge == null || !lastLarge.assembler.isInsideLargeMessage(),
                            "it sent two large messages at once");
                    lastLarge = stream;
                }
                stream.assembler.begin(frame);
            }
            case LinkFrames.PART -> {
                byte[] body = stream.assembler.part(frame);
                if (body != null) {
                    stream.deliver(body);
                }
            }
            case LinkFrames.CREDIT -> stream.queue.addCredit(LinkFrames.numberOf(frame));
            case LinkFrames.END -> {
                int cause = LinkFrames.detailOf(frame);
                LinkFrames.require(cause < LinkFrames.CAUSES.size(), "a stream ended for an unknown cause");
                stream.end(new StreamEnd(LinkFrames.CAUSES.get(cause), LinkFrames.textOf(frame)));
            }
            default -> throw new CorruptedFrameException("a frame is of an unknown kind");
        }
    }
}
