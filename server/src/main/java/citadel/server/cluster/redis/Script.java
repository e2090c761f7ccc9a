package citadel.server.cluster.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.codec.Base16;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** Lua for Redis to run. It must return a list. */
public final class Script {
    final byte[] source;
    final String digest;

    public Script(String source) {
        this.source = source.getBytes(UTF_8);
        this.digest = Base16.digest(this.source);
    }

    /** From a resource in the package of {@code owner}. */
    public static Script load(Class<?> owner, String resource) {
        try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(resource), resource)) {
            return new Script(new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One script of both sources, so that the second can use the first's locals. */
    public Script followedBy(Script rest) {
        return new Script(new String(source, UTF_8) + new String(rest.source, UTF_8));
    }
}
