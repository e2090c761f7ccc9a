package citadel.server.config;

import java.util.Objects;

/** The version of this server. */
public final class Version {
    private Version() {}

    /** As the jar's manifest gives it; "dev" when the classes run from a folder, as in unit tests. */
    public static String current() {
        return Objects.requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "dev");
    }
}
