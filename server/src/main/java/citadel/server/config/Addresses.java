package citadel.server.config;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Socket addresses as users write them. Host names are not accepted, so that no setting depends on DNS. */
public final class Addresses {
    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final Pattern ADDRESS =
            Pattern.compile("(localhost|(?:" + OCTET + "\\.){3}" + OCTET + "|\\[[0-9a-fA-F:.]+]):(\\d{1,5})");
    private static final int MAX_PORT = 65_535;

    static final Rule<InetSocketAddress> RULE = Rule.text("ip:port or [ipv6]:port", Addresses::parse);

    private Addresses() {}

    public static String format(InetSocketAddress address) {
        String host = address.getAddress().getHostAddress();
        return (address.getAddress() instanceof Inet6Address ? "[" + host + "]" : host) + ":" + address.getPort();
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
