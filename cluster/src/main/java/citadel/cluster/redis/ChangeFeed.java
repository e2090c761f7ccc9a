package citadel.cluster.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;

/**
 * Follows the changes to a Redis hash. It calls a script that begins with {@code feed.lua}, and collects the changes
 * that come with each reply. Redis keeps only the last change of each key, so catching up after a gap never costs more
 * than a full load. Use it on one thread, which blocks while Redis answers.
 */
public final class ChangeFeed {
    /** How many removed keys Redis remembers. A reader that has missed more loads everything again. */
    public static final int TOMBSTONES = 50_000;

    /**
     * The changes that bring a copy to a state that Redis was in at one moment.
     *
     * @param whole whether this is the whole hash, so that keys which are not in it are gone
     * @param values by key, in which each character is one byte. The value of a removed key is empty.
     */
    public record Changes(boolean whole, Map<String, byte[]> values) {}

    private final RedisConnection connection;
    private final RedisScript script;
    private final List<byte[]> keys;
    private final long leaseMillis;
    private final int tombstones;

    private Changes gathered = new Changes(true, new HashMap<>());
    private long epoch;
    private long cursor;
    private long loadedAt;
    private boolean caughtUp;
    private int gatheredRemovals;

    /** Connects. The rest of the script is {@code name.lua} beside {@code owner}, and its keys start with the name. */
    public ChangeFeed(Redis redis, Class<?> owner, String name, List<String> moreKeys, int tombstones)
            throws RedisFailure {
        this.tombstones = tombstones;
        script = new RedisScript(
                RedisScript.read(ChangeFeed.class, "feed.lua") + RedisScript.read(owner, name + ".lua"));
        keys = Stream.concat(Stream.of("meta", "values", "order", "graves"), moreKeys.stream())
                .map(key -> redis.key(name + ":" + key))
                .toList();
        leaseMillis = redis.settings().lease().toMillis();
        connection = redis.connect();
    }

    /** Calls the script, and returns what the part after {@code feed.lua} answers. */
    public ScriptReply call(List<Object> arguments) throws RedisFailure {
        // A reader that never catches up would collect removed keys without limit. Epoch 0 makes it start again.
        long knownEpoch = !caughtUp && gatheredRemovals > 2 * tombstones ? 0 : epoch;
        List<Object> all = new ArrayList<>(List.of(knownEpoch, cursor, loadedAt, leaseMillis, tombstones));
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

    /** Whether the last reply left nothing to read. Only then are the changes a consistent state. */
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
