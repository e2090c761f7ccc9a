package citadel.server.config;

import citadel.engine.settings.Rule;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Socket addresses as users write them. One to listen on is never a host name, so that it does not depend on DNS. */
public final class Addresses {
    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final Pattern ADDRESS =
            Pattern.compile("(localhost|(?:" + OCTET + "\\.){3}" + OCTET + "|\\[[0-9a-fA-F:.]+]):(\\d{1,5})");
    static final int MAX_PORT = 65_535;
    static final String HOST_AND_PORT =
            "(?:(?<host>[\\w.-]{1,253})|\\[(?<ipv6>[0-9a-fA-F:.]{2,45})])(?::(?<port>\\d{1,5}))?";
    private static final Pattern REMOTE = Pattern.compile(HOST_AND_PORT);

    static final Rule<InetSocketAddress> RULE = Rule.text("ip:port or [ipv6]:port", Addresses::parse);
    /** An address for others to look up and dial. It stays unresolved, with port 0 if it has none. */
    static final Rule<InetSocketAddress> ADVERTISED =
            Rule.text("host or host:port, as other nodes can dial it", Addresses::parseRemote);

    private Addresses() {}

    public static String format(InetSocketAddress address) {
        String host = address.getAddress().getHostAddress();
        return (address.getAddress() instanceof Inet6Address ? "[" + host + "]" : host) + ":" + address.getPort();
    }

    /** The host in a match of {@link #HOST_AND_PORT}. */
    static String host(Matcher parts) {
        return parts.group("host") != null ? parts.group("host") : parts.group("ipv6");
    }

    private static @Nullable InetSocketAddress parseRemote(String text) {
        Matcher parts = REMOTE.matcher(text.strip());
        if (!parts.matches() || host(parts).matches("[0.:]+")) {
            return null;
        }
        int port = parts.group("port") == null ? 0 : Integer.parseInt(parts.group("port"));
        return port > MAX_PORT ? null : InetSocketAddress.createUnresolved(host(parts), port);
    }

    private static @Nullable InetSocketAddress parse(String text) {
        Matcher parts = ADDRESS.matcher(text.strip());
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > MAX_PORT) {
            return null;
        }
        try {
            InetAddress host = parts.group(1).equals("localhost")
                    ? InetAddress.getLoopbackAddress()
                    : InetAddress.getByName(parts.group(1));
            return new InetSocketAddress(host, Integer.parseInt(parts.group(2)));
        } catch (UnknownHostException e) {
            return null;
        }
    }
}
