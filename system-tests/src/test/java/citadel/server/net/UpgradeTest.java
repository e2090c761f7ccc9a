package citadel.server.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.metrics.Metrics;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.system.TestServer;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class UpgradeTest {
    /** Started only to record the log. */
    @RegisterExtension
    final TestServer server = new TestServer();

    @Test
    void onlyTheServersOwnFaultIsAnError() throws ConfigException {
        server.start();
        accept().pipeline().fireExceptionCaught(new IOException("reset"));
        EmbeddedChannel cutShort = accept();
        cutShort.writeInbound(Unpooled.copiedBuffer("GET / HTTP/1.1\r\nContent-Length: 9\r\n\r\nhalf", UTF_8));
        cutShort.finishAndReleaseAll();
        assertThat(server.log()).doesNotContain("dropping the client");

        EmbeddedChannel faulty = accept();
        faulty.pipeline().fireExceptionCaught(new IllegalStateException("thrown by a test"));
        assertThat(server.log()).contains("ERROR internal error; dropping the client");
        assertThat(faulty.isOpen()).isFalse();
    }

    private static EmbeddedChannel accept() throws ConfigException {
        EmbeddedChannel channel = new EmbeddedChannel();
        Settings settings = Settings.parse("transport.auth.handshake_timeout_ms = 60000");
        SharedTransport traffic = new SharedTransport(settings.network(), new Metrics());
        UpgradeHandler.install(channel.pipeline(), null, new WebSocketOptions(settings.transport(), null, traffic));
        return channel;
    }
}
