package citadel.server.config;

import citadel.engine.settings.LimitSettings;
import citadel.engine.settings.Rule;
import citadel.engine.settings.Subnet;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys of {@code [limits]} that the WebSocket transport applies. The engine declares the two counts of connections. */
public record NetworkLimits(
        int frameBytes,
        int framesPerSecond,
        int bytesPerSecond,
        int connections,
        int connectionsPerAddress,
        long bufferBytes,
        Duration stalled,
        List<Subnet> trustedProxies) {
    static final String TRUSTED_PROXIES = "limits.trusted_proxies";

    private static final Rule<List<Subnet>> SUBNETS = Rule.list(
            "a list of IP addresses or ranges, such as [\"127.0.0.1\", \"10.0.0.0/8\"]",
            item -> item instanceof String text ? parseSubnet(text.strip()) : null);

    static NetworkLimits read(TomlFile in, LimitSettings engine) {
        NetworkLimits limits = new NetworkLimits(
                in.get(
                        "limits.frame_bytes",
                        8 << 20,
                        Rule.integer(64, 8 << 20),
                        "The length of a frame, and of a message of several frames. Past it, close code 1009."),
                in.get(
                        "limits.frames_per_second",
                        1000,
                        Rule.atLeast(1),
                        "Frames that one client [sends](#rates). Past it, close code 1008."),
                in.get(
                        "limits.bytes_per_second",
                        1 << 20,
                        Rule.atLeast(1),
                        "Bytes that one client [sends](#rates). Past it, close code 1008."),
                engine.connections(),
                engine.connectionsPerAddress(),
                in.findOr(
                        "limits.buffer_bytes",
                        Runtime.getRuntime().maxMemory() / 8,
                        Rule.MEMORY,
                        "The [waiting frames](#memory-of-connections) of all connections. Past it, those that hold"
                                + " most are closed. If unset, an eighth of the heap."),
                in.get(
                        "limits.stalled_ms",
                        30_000,
                        Rule.milliseconds(1),
                        "How long a [client whose socket is full](#slow-readers) may read nothing. Then it is dropped."),
                in.findOr(TRUSTED_PROXIES, List.of(), SUBNETS, "The proxies whose `X-Forwarded-For` is believed."));
        if (limits.trustedProxies.stream().anyMatch(range -> range.prefixBits() == 0)) {
            in.complain(
                    TRUSTED_PROXIES,
                    "has a range of /0, so any client could choose the address that it counts as; list only the proxies");
        }
        return limits;
    }

    private static @Nullable Subnet parseSubnet(String text) {
        int slash = text.indexOf('/');
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(slash < 0 ? text : text.substring(0, slash));
        if (address == null) {
            return null;
        }
        int bits = address.getAddress().length * Byte.SIZE;
        String length = slash < 0 ? String.valueOf(bits) : text.substring(slash + 1);
        return length.matches("\\d{1,3}") && Integer.parseInt(length) <= bits
                ? Subnet.around(address, Integer.parseInt(length))
                : null;
    }
}
