package citadel.engine.outbound;

import citadel.api.ArgumentException;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.engine.settings.OutboundSettings;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The secrets that a game may read. Immutable. */
public final class Secrets {
    private final Map<String, String> values = new TreeMap<>();
    private final Map<String, String> given;
    private final SecretMask mask;

    /** @param listed each of these that is not given a value gets a stand-in, as in a test or a check */
    public Secrets(Set<String> listed, Map<String, String> given) {
        listed.forEach(name -> values.put(name, "test-" + name));
        values.putAll(given);
        this.given = Map.copyOf(given);
        mask = new SecretMask(given.values());
    }

    /** The values that are not stand-ins. */
    public Map<String, String> given() {
        return given;
    }

    public String get(String name) {
        String value = values.get(name);
        if (value == null) {
            // The name is not quoted, since a script may have mixed it up with a value.
            String known = values.isEmpty() ? "none" : String.join(", ", values.keySet());
            throw new ArgumentException("name", OutboundSettings.SECRETS + " has no such secret; it has " + known);
        }
        return value;
    }

    /** As {@link SecretMask#hide}. */
    public String hide(String text) {
        return mask.hide(text);
    }

    /** An exception cannot be edited, so one that mentions a secret is left out. The message still describes it. */
    public Fault hide(Fault fault) {
        if (mask.isEmpty()) {
            return fault;
        }
        return new Fault(
                fault.isWarning(),
                hide(fault.hook()),
                hide(fault.message()),
                fault.calls().stream().map(this::hide).toList(),
                isClean(fault.cause()) ? fault.cause() : null);
    }

    private boolean isClean(@Nullable Throwable thrown) {
        if (thrown == null) {
            return true;
        }
        StringWriter trace = new StringWriter();
        try {
            thrown.printStackTrace(new PrintWriter(trace));
        } catch (RuntimeException | StackOverflowError e) {
            // The message of one of its causes is game code, and has failed.
            return false;
        }
        return hide(trace.toString()).equals(trace.toString());
    }
}
