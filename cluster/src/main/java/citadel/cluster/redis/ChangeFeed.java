package citadel.cluster.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;

/**
 * Calls a script that begins with {@code feed.lua}, and gathers the changes that come with each reply. Redis keeps only
 * a key's last change, so catching up after any gap costs no more than loading. For one thread, which waits for Redis.
 */
public final class ChangeFeed {
    /** Removals that Redis remembers. A reader that has missed more loads everything again. */
    public static final int GRAVES = 50_000;

    /**
     * What takes a copy to the state that Redis was in at one moment.
     *
     * @param whole whether keys that are not among the values are gone
     * @param values by key, a character for each byte; empty for a key that was removed
     */
    public record Changes(boolean whole, Map<String, byte[]> values) {}

    private final RedisConnection connection;
    private final RedisScript script;
    private final List<byte[]> keys;
    private final long leaseMillis;
    private final int graves;

    private Changes gathered = new Changes(true, new HashMap<>());
    private long epoch;
    private long cursor;
    private long loadedAt;
    private boolean caughtUp;
    private int gatheredRemovals;

    /** Connects. The name is that of the script's second half, a resource beside {@code owner}, and starts its keys. */
    public ChangeFeed(Redis redis, Class<?> owner, String name, List<String> moreKeys, int graves) throws RedisFailure {
        this.graves = graves;
        script = new RedisScript(
                RedisScript.read(ChangeFeed.class, "feed.lua") + RedisScript.read(owner, name + ".lua"));
        keys = Stream.concat(Stream.of("meta", "values", "order", "graves"), moreKeys.stream())
                .map(key -> redis.key(name + ":" + key))
                .toList();
        leaseMillis = redis.settings().lease().toMillis();
        connection = redis.connect();
    }

    /** Returns the numbers that the script's second half answers with. */
    public ScriptReply call(List<Object> arguments) throws RedisFailure {
        // A reader that never catches up would gather removed keys without end. Naming no epoch starts it again.
        long knownEpoch = !caughtUp && gatheredRemovals > 2 * graves ? 0 : epoch;
        List<Object> all = new ArrayList<>(List.of(knownEpoch, cursor, loadedAt, leaseMillis, graves));
        all.addAll(arguments);
        ScriptReply reply;
        try {
            reply = connection.run(script, keys, all.toArray()).join();
        } catch (CompletionException e) {
            throw RedisFailure.of(e);
        }
        ScriptReply head = reply.list(0);
        epoch = head.number(0);
        if (head.number(1) == 1) {
            gathered = new Changes(true, new HashMap<>());
            gatheredRemovals = 0;
            loadedAt = head.number(3);
        }
        cursor = head.number(2);
        caughtUp = cursor == head.number(3);
        ScriptReply page = reply.list(1);
        for (int i = 0; i < page.size(); i += 2) {
            gathered.values().put(new String(page.bytes(i), ISO_8859_1), page.bytes(i + 1));
            gatheredRemovals += page.bytes(i + 1).length == 0 ? 1 : 0;
        }
        return reply.list(2);
    }

    /** Changes whenever Redis may have forgotten something. */
    public long epoch() {
        return epoch;
    }

    /** Whether the last reply left nothing to read. Only then do the changes belong together. */
    public boolean isCaughtUp() {
        return caughtUp;
    }

    public Changes peek() {
        return gathered;
    }

    public Changes take() {
        Changes taken = gathered;
        gathered = new Changes(false, new HashMap<>());
        gatheredRemovals = 0;
        return taken;
    }
}
