package citadel.cluster.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/** The list that a script returned. Indexes start at 0. */
public record ScriptReply(List<?> items) {
    public int size() {
        return items.size();
    }

    /** Whether the item is Lua's {@code false}, which stands for a missing value. */
    public boolean isNil(int index) {
        return items.get(index) == null;
    }

    public long number(int index) {
        return items.get(index) instanceof Long number ? number : Long.parseLong(text(index));
    }

    public byte[] bytes(int index) {
        return (byte[]) items.get(index);
    }

    public String text(int index) {
        return new String(bytes(index), UTF_8);
    }

    public ScriptReply list(int index) {
        return new ScriptReply((List<?>) items.get(index));
    }
}
