package citadel.server.logging;

import citadel.engine.outbound.SecretMask;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/**
 * The secrets of every server that this process has started, for the layout of its log. They are static because the log
 * is, and they are never forgotten because a game's threads may outlive its server. Thread-safe.
 */
public final class LogSecrets {
    private static final Set<String> VALUES = new HashSet<>();
    private static volatile SecretMask mask = new SecretMask(VALUES);

    private LogSecrets() {}

    /** A server calls this before its game starts. */
    public static synchronized void add(Collection<String> secrets) {
        if (VALUES.addAll(secrets)) {
            mask = new SecretMask(VALUES);
        }
    }

    /** The text with {@code (hidden)} in place of each secret. A program with a log of its own calls it from its layout. */
    public static String hide(String text) {
        return mask.hide(text);
    }
}
