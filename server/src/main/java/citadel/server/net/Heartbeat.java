package citadel.server.net;

import io.netty.channel.Channel;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;

/** Pings a client, and disconnects one that stays silent after a ping. For use on the channel's event loop. */
@SuppressWarnings(
        "FutureReturnValueIgnored") // Failed writes go to exceptionCaught, and a failed close needs no handling.
final class Heartbeat {
    private final Channel channel;
    private final WebSocketOptions options;
    private final Runnable onSilence;
    private final ChannelTimer nextPing;
    private final ChannelTimer silence;

    Heartbeat(Channel channel, WebSocketOptions options, Runnable onSilence) {
        this.channel = channel;
        this.options = options;
        this.onSilence = onSilence;
        this.nextPing = new ChannelTimer(channel);
        this.silence = new ChannelTimer(channel);
    }

    void start() {
        if (!options.heartbeatInterval().isZero()) {
            nextPing.set(options.heartbeatInterval(), this::ping);
        }
    }

    /** Any frame counts as an answer, since the pong may be queued behind it. */
    void onTraffic() {
        silence.cancel();
    }

    void stop() {
        nextPing.cancel();
        silence.cancel();
    }

    private void ping() {
        if (channel.isWritable()) {
            channel.writeAndFlush(new PingWebSocketFrame(), channel.voidPromise());
        }
        // While the server is not reading, the client cannot be blamed for silence.
        if (channel.config().isAutoRead()) {
            silence.set(options.heartbeatTimeout(), onSilence);
        }
        start();
    }
}
