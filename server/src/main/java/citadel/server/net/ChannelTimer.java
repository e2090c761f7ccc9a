package citadel.server.net;

import io.netty.channel.Channel;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A one-shot timer that is cancelled when its channel closes. For use on the channel's event loop. */
final class ChannelTimer {
    private final Channel channel;
    private @Nullable Future<?> pending;

    ChannelTimer(Channel channel) {
        this.channel = channel;
        channel.closeFuture().addListener(closed -> cancel());
    }

    /** Does nothing if the timer is already set. */
    void set(Duration delay, Runnable action) {
        if (pending == null && channel.isOpen()) {
            Runnable fire = () -> {
                pending = null;
                action.run();
            };
            pending = channel.eventLoop().schedule(fire, delay.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    void cancel() {
        if (pending != null) {
            pending.cancel(false);
            pending = null;
        }
    }
}
