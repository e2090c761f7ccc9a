package citadel.engine.settings;

import java.math.BigInteger;
import java.net.InetAddress;

/** The IP addresses of one family that share their first {@code prefixBits} bits. */
public record Subnet(int addressBits, int prefixBits, BigInteger prefix) {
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
}
