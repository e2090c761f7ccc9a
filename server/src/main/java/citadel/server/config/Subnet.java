package citadel.server.config;

import io.netty.util.NetUtil;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;

/** The IP addresses of one family that share their first {@code prefixBits} bits. */
public record Subnet(int addressBits, int prefixBits, BigInteger prefix) {
    static final Rule<List<Subnet>> LIST =
            new Rule<>("a list of IP addresses or ranges, such as [\"127.0.0.1\", \"10.0.0.0/8\"]", Subnet::parseAll);

    /** One subscriber gets a whole IPv6 /64. An IPv4 address is shorter, and so stands alone. */
    private static final int SUBSCRIBER_BITS = 64;

    /** What counts as one address in a limit. */
    public static Subnet ofSubscriber(InetAddress address) {
        return around(address, SUBSCRIBER_BITS);
    }

    /** With more bits than the address has, the address alone. */
    public static Subnet around(InetAddress address, int prefixBits) {
        byte[] bytes = address.getAddress();
        int bits = bytes.length * Byte.SIZE;
        int kept = Math.min(prefixBits, bits);
        return new Subnet(bits, kept, new BigInteger(1, bytes).shiftRight(bits - kept));
    }

    public boolean contains(InetAddress address) {
        return equals(around(address, prefixBits));
    }

    private static @Nullable List<Subnet> parseAll(Object raw) {
        if (!(raw instanceof TomlArray array)) {
            return null;
        }
        List<Subnet> subnets = new ArrayList<>();
        for (Object item : array.toList()) {
            Subnet subnet = item instanceof String text ? parse(text.strip()) : null;
            if (subnet == null) {
                return null;
            }
            subnets.add(subnet);
        }
        return List.copyOf(subnets);
    }

    private static @Nullable Subnet parse(String text) {
        int slash = text.indexOf('/');
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(slash < 0 ? text : text.substring(0, slash));
        if (address == null) {
            return null;
        }
        int bits = address.getAddress().length * Byte.SIZE;
        String length = slash < 0 ? String.valueOf(bits) : text.substring(slash + 1);
        return length.matches("\\d{1,3}") && Integer.parseInt(length) <= bits
                ? around(address, Integer.parseInt(length))
                : null;
    }
}
