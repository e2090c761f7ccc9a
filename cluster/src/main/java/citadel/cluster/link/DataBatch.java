package citadel.cluster.link;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http2.Http2CodecUtil;
import io.netty.handler.codec.http2.Http2FrameTypes;
import io.netty.util.ReferenceCountUtil;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the DATA frames of many streams in one buffer, and counts all that is written. It sits between HTTP/2 and
 * TLS. Netty's own frame writer would allocate several buffers and promises for each small message.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write goes to exceptionCaught.
final class DataBatch extends ChannelOutboundHandlerAdapter {
    /** A batch is passed on at this size, so that the channel's writability keeps up. */
    private static final int BATCH_BYTES = 32 << 10;

    private final LinkMeters meters;
    private @Nullable ByteBuf batch;
    private long unflushedBytes;

    DataBatch(LinkMeters meters) {
        this.meters = meters;
    }

    /** Writes one frame of up to {@code limit} bytes from the queue, and returns the length of its payload. */
    int add(int streamId, SendQueue queue, int limit, ChannelHandlerContext http) {
        // The JDK's TLS works on arrays. The size leaves room for the last frame.
        ByteBuf out = batch != null ? batch : http.alloc().heapBuffer(2 * BATCH_BYTES);
        batch = out;
        int start = out.writerIndex();
        out.writeMedium(0).writeByte(Http2FrameTypes.DATA).writeByte(0).writeInt(streamId);
        int length = queue.write(out, Math.min(limit, Http2CodecUtil.DEFAULT_MAX_FRAME_SIZE));
        if (length == 0) {
            out.writerIndex(start);
        } else {
            out.setMedium(start, length);
        }
        if (out.readableBytes() >= BATCH_BYTES) {
            batch = null;
            http.write(out, http.voidPromise());
        }
        return length;
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        writeBatch(context);
        unflushedBytes += ((ByteBuf) message).readableBytes();
        context.write(message, promise);
    }

    @Override
    public void flush(ChannelHandlerContext context) {
        writeBatch(context);
        if (unflushedBytes > 0) {
            meters.writes.increment();
            meters.bytesOut.increment((double) unflushedBytes);
            unflushedBytes = 0;
            context.flush();
        }
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        ReferenceCountUtil.release(batch);
        batch = null;
    }

    private void writeBatch(ChannelHandlerContext context) {
        ByteBuf full = batch;
        if (full != null) {
            batch = null;
            write(context, full, context.voidPromise());
        }
    }
}
