package citadel.cluster.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.codec.Base16;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/**
 * A Lua script for Redis. It must take a key and return a list. It runs after {@code epoch.lua}, and can use that
 * file's {@code now} and {@code may_be_stale}.
 */
public final class RedisScript {
    private static final String EPOCH = read(RedisScript.class, "epoch.lua");

    final byte[] source;
    final byte[] digest;

    public RedisScript(String body) {
        source = (EPOCH + "return {epoch_id, calls, (function()\n" + body + "\nend)()}").getBytes(UTF_8);
        digest = Base16.digest(source).getBytes(UTF_8);
    }

    /** The text of a resource in the package of {@code owner}. */
    public static String read(Class<?> owner, String resource) {
        try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(resource), resource)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
