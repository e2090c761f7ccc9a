package citadel.cluster.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.codec.CorruptedFrameException;
import io.netty.handler.codec.http2.DefaultHttp2Connection;
import io.netty.handler.codec.http2.DefaultHttp2ConnectionDecoder;
import io.netty.handler.codec.http2.DefaultHttp2ConnectionEncoder;
import io.netty.handler.codec.http2.DefaultHttp2FrameReader;
import io.netty.handler.codec.http2.DefaultHttp2FrameWriter;
import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.DefaultHttp2LocalFlowController;
import io.netty.handler.codec.http2.DefaultHttp2RemoteFlowController;
import io.netty.handler.codec.http2.Http2Connection;
import io.netty.handler.codec.http2.Http2ConnectionEncoder;
import io.netty.handler.codec.http2.Http2ConnectionHandler;
import io.netty.handler.codec.http2.Http2Error;
import io.netty.handler.codec.http2.Http2Exception;
import io.netty.handler.codec.http2.Http2FrameAdapter;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.handler.codec.http2.Http2Settings;
import io.netty.handler.codec.http2.Http2Stream;
import io.netty.handler.codec.http2.UniformStreamByteDistributor;
import java.util.Base64;
import java.util.List;

/**
 * Netty's HTTP/2 for one link connection. A link stream is a POST to {@code /SERVICE} and its response. Either side ends
 * it with trailers, which need no credit, and the other answers with its own. Used on the event loop only.
 *
 * <p>No stream is ever reset, so a reset or any other stream error ends the connection. The codec is assembled without
 * Netty's builder, whose guards suit public servers: a limit of 200 resets in 30 seconds, for one.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Netty reports a failed write to onError.
final class Http2Transport extends Http2ConnectionHandler {
    private static final WriteBufferWaterMark WATER_MARK = new WriteBufferWaterMark(32 << 10, 64 << 10);
    /** Bytes in the socket are past fair scheduling, so it holds only a few milliseconds of a fast network. */
    private static final int SOCKET_BUFFER_BYTES = 512 << 10;
    /** It is refilled on arrival, so streams that are not read never use it up. */
    private static final int CONNECTION_WINDOW_BYTES = 1 << 30;
    /** Only frames that need no credit can pile up this far, and only if the peer writes without reading. */
    private static final int MAX_UNSENT_BYTES = 64 << 20;
    /** At three bytes each, in Base64, these fit HTTP/2's default of 8 KiB for a list of headers. */
    private static final int MAX_REASON_CHARS = 1900;

    private static final String CAUSE = "cause";
    private static final String REASON = "reason-bin";
    private static final List<StreamEnd.Cause> CAUSES =
            List.of(StreamEnd.Cause.CLOSED, StreamEnd.Cause.OVERFLOW, StreamEnd.Cause.FAILED);

    final Channel channel;
    final DataBatch batch;
    private final LinkConnection link;
    private final Http2Connection.PropertyKey linkStream = connection().newKey();
    private final ChannelHandlerContext context;

    private Http2Transport(
            Channel channel, LinkConnection link, Http2ConnectionEncoder encoder, Http2Settings settings) {
        super(
                new DefaultHttp2ConnectionDecoder(encoder.connection(), encoder, new DefaultHttp2FrameReader()),
                encoder,
                settings,
                true);
        this.channel = channel;
        this.link = link;
        batch = new DataBatch(link.context.meters());
        decoder().frameListener(new Listener());
        context = channel.pipeline().addLast(batch, this).context(this);
    }

    static Http2Transport install(Channel channel, boolean isCaller, LinkConnection link) {
        channel.config().setWriteBufferWaterMark(WATER_MARK).setOption(ChannelOption.SO_SNDBUF, SOCKET_BUFFER_BYTES);
        Http2Connection http = new DefaultHttp2Connection(!isCaller, 0);
        DefaultHttp2LocalFlowController inbound = new DefaultHttp2LocalFlowController(http, 0.5f, true);
        // MessageReader decides when a stream's credit goes back, so Netty must send each amount at once.
        inbound.windowUpdateRatio(Math.nextDown(1f));
        http.local().flowController(inbound);
        http.remote()
                .flowController(new DefaultHttp2RemoteFlowController(http, new UniformStreamByteDistributor(http)));
        // HTTP/2 counts a stream until both sides have ended it.
        Http2Settings settings = new Http2Settings()
                .initialWindowSize(LinkStream.WINDOW_BYTES)
                .maxConcurrentStreams(2L * LinkConnection.MAX_STREAMS);
        try {
            // Both ends have these settings, so they apply without the wait for an acknowledgement.
            inbound.initialWindowSize(LinkStream.WINDOW_BYTES);
            http.remote().maxActiveStreams(2 * LinkConnection.MAX_STREAMS);
            Http2ConnectionEncoder encoder = new DefaultHttp2ConnectionEncoder(http, new DefaultHttp2FrameWriter());
            encoder.remoteSettings(settings);
            Http2Transport transport = new Http2Transport(channel, link, encoder, settings);
            inbound.incrementWindowSize(http.connectionStream(), CONNECTION_WINDOW_BYTES);
            channel.flush();
            return transport;
        } catch (Http2Exception e) {
            throw new IllegalStateException(e);
        }
    }

    Http2Stream open(String service, Http2LinkStream opener) {
        int id = connection().local().incrementAndGetNextStreamId();
        Http2Headers request =
                new DefaultHttp2Headers().method("POST").scheme("https").path("/" + service);
        encoder().writeHeaders(context, id, request, 0, false, context.newPromise());
        Http2Stream stream = connection().stream(id);
        LinkConnection.require(stream != null, "it allows no more streams");
        stream.setProperty(linkStream, opener);
        return stream;
    }

    /** Sends the trailers, once. They pass by the flow controller, which may still wait for credit for dropped data. */
    void finish(Http2Stream stream, StreamEnd end) {
        if (stream.state().localSideOpen() && !stream.isTrailersSent()) {
            String reason = end.reason().substring(0, Math.min(end.reason().length(), MAX_REASON_CHARS));
            Http2Headers trailers = new DefaultHttp2Headers()
                    .setInt(CAUSE, CAUSES.indexOf(end.cause()))
                    .set(REASON, Base64.getEncoder().encodeToString(reason.getBytes(UTF_8)));
            stream.headersSent(false);
            closeStreamLocal(
                    stream, frameWriter().writeHeaders(context, stream.id(), trailers, 0, true, context.newPromise()));
        }
    }

    /** Gives back to the windows the bytes that the flow controller counts as sent, but that were not. */
    void refund(Http2Stream stream, int bytes) {
        try {
            encoder().flowController().incrementWindowSize(stream, bytes);
            encoder().flowController().incrementWindowSize(connection().connectionStream(), bytes);
        } catch (Http2Exception e) {
            link.fail(e);
        }
    }

    /** Returns whether a window update was written. */
    boolean returnCredit(Http2Stream stream, int bytes) {
        try {
            return decoder().flowController().consumeBytes(stream, bytes);
        } catch (Http2Exception e) {
            link.fail(e);
            return false;
        }
    }

    void ping() {
        if (channel.isWritable()) {
            encoder().writePing(context, false, 0, context.newPromise());
            channel.flush();
        }
    }

    void goAway(String reason) {
        ByteBuf text = Unpooled.copiedBuffer(reason, UTF_8);
        frameWriter().writeGoAway(context, Integer.MAX_VALUE, Http2Error.NO_ERROR.code(), text, context.newPromise());
        context.flush();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) throws Exception {
        ByteBuf bytes = (ByteBuf) message;
        if (channel.bytesBeforeWritable() > MAX_UNSENT_BYTES) {
            link.lose("it does not read what it is sent");
        }
        if (link.hasEnded()) {
            bytes.release();
        } else {
            link.heardFromPeer();
            link.context.meters().bytesIn.increment(bytes.readableBytes());
            super.channelRead(context, bytes);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) throws Exception {
        link.lose("the connection closed");
        super.channelInactive(context);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        link.fail(cause);
    }

    @Override
    public void onError(ChannelHandlerContext context, boolean outbound, Throwable cause) {
        link.fail(cause);
    }

    private final class Listener extends Http2FrameAdapter {
        @Override
        public void onHeadersRead(
                ChannelHandlerContext context,
                int id,
                Http2Headers headers,
                int dependency,
                short weight,
                boolean exclusive,
                int padding,
                boolean isLast) {
            Http2Stream stream = connection().stream(id);
            Http2LinkStream known = stream.getProperty(linkStream);
            if (known == null) {
                String path = String.valueOf(headers.path());
                LinkConnection.require(
                        connection().isServer() && !isLast && path.startsWith("/") && !link.hasEnded(),
                        "it opened a stream that it may not");
                encoder()
                        .writeHeaders(
                                context, id, new DefaultHttp2Headers().status("200"), 0, false, context.newPromise());
                stream.setProperty(linkStream, link.accept(path.substring(1), stream));
            } else if (isLast) {
                known.end(endOf(headers));
            }
        }

        @Override
        public int onDataRead(ChannelHandlerContext context, int id, ByteBuf data, int padding, boolean isLast) {
            Http2LinkStream stream = connection().stream(id).getProperty(linkStream);
            LinkConnection.require(stream != null && !isLast && padding == 0, "it sent data that it may not");
            stream.onData(data);
            return 0;
        }

        @Override
        public void onWindowUpdateRead(ChannelHandlerContext context, int id, int increment) {
            Http2LinkStream stream = connection().stream(id).getProperty(linkStream);
            if (stream != null) {
                stream.onCredit();
            }
        }

        @Override
        public void onRstStreamRead(ChannelHandlerContext context, int id, long errorCode) {
            link.lose("it reset a stream");
        }

        @Override
        public void onGoAwayRead(ChannelHandlerContext context, int lastId, long errorCode, ByteBuf reason) {
            link.end(reason.toString(UTF_8));
            channel.close();
        }

        private static StreamEnd endOf(Http2Headers trailers) {
            int cause = trailers.getInt(CAUSE, -1);
            LinkConnection.require(cause >= 0 && cause < CAUSES.size(), "a stream ended for an unknown cause");
            try {
                byte[] reason =
                        Base64.getDecoder().decode(trailers.get(REASON, "").toString());
                return new StreamEnd(CAUSES.get(cause), new String(reason, UTF_8));
            } catch (IllegalArgumentException e) {
                throw new CorruptedFrameException("a stream's reason is not Base64", e);
            }
        }
    }
}
