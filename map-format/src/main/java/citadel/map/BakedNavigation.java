package citadel.map;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A stored navmesh. Only the baker can read its bytes, and it can always be made again from the geometry. */
public final class BakedNavigation {
    private final String fingerprint;
    private final byte[] data;

    /** Takes ownership of {@code data}. */
    public BakedNavigation(String fingerprint, byte[] data) {
        this.fingerprint = fingerprint;
        this.data = data;
    }

    /** A hash of the geometry, the settings and the baker's version, in hexadecimal. */
    public String fingerprint() {
        return fingerprint;
    }

    /** The encoded navmesh. The array is shared for speed, so never write to it. */
    public byte[] data() {
        return data;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BakedNavigation that
                && fingerprint.equals(that.fingerprint)
                && Arrays.equals(data, that.data);
    }

    @Override
    public int hashCode() {
        return fingerprint.hashCode();
    }
}
