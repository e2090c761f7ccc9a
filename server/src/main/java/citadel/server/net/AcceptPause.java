package citadel.server.net;

import citadel.engine.limits.RepeatedLine;
import io.netty.channel.ChannelConfig;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Pauses a listening socket when accept fails, as it does when file descriptors run out. Netty would do so too, but
 * logs a stack trace every time.
 */
final class AcceptPause extends ChannelInboundHandlerAdapter {
    private static final int PAUSE_MILLIS = 250;

    private final RepeatedLine line = new RepeatedLine(LoggerFactory.getLogger(AcceptPause.class), Level.WARN);

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The task cannot fail.
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        ChannelConfig config = context.channel().config();
        if (config.isAutoRead()) {
            config.setAutoRead(false);
            context.executor().schedule(() -> config.setAutoRead(true), PAUSE_MILLIS, TimeUnit.MILLISECONDS);
        }
        line.next().log("cannot accept connections for now: {}", cause.getMessage());
    }
}
