package citadel.server.config;

import citadel.engine.settings.Subnet;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;

/** Reads a setting that lists IP addresses and ranges. */
final class Subnets {
    static final Rule<List<Subnet>> LIST =
            new Rule<>("a list of IP addresses or ranges, such as [\"127.0.0.1\", \"10.0.0.0/8\"]", Subnets::parseAll);

    private Subnets() {}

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
                ? Subnet.around(address, Integer.parseInt(length))
                : null;
    }
}
