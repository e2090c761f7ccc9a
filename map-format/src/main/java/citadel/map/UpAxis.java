package citadel.map;

import java.util.Locale;

/** The axis that points away from the ground. */
public enum UpAxis {
    Y,
    Z;

    public Vec3 direction() {
        return this == Y ? new Vec3(0, 1, 0) : new Vec3(0, 0, 1);
    }

    /** The axis as users type it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
