package citadel.server.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.DatabaseException;
import citadel.api.DatabaseException.Reason;
import citadel.engine.db.DatabaseBackend.Row;
import citadel.engine.db.DatabaseBackend.Write;
import citadel.engine.db.StoredValues;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes that share one transaction, and so one sync of the disk. Their keys are locked and read, the writes are applied
 * in memory in their order, and the last value of each key is stored. For the writing thread.
 */
final class WriteGroup {
    record Member(Write write, PendingCall<List<byte[]>> call) {}

    private final ConnectionPool connections;
    private final DatabaseMeters meters;
    private final List<Member> members;
    private boolean isCommitting;

    WriteGroup(ConnectionPool connections, DatabaseMeters meters, List<Member> members) {
        this.connections = connections;
        this.meters = meters;
        this.members =
                members.stream().filter(member -> !member.call.result.isDone()).toList();
    }

    /**
     * Completes every member. It tries again only what has certainly not been applied.
     *
     * @param mayReconnect whether to try once more if the connection turns out to be broken
     */
    void run(boolean mayReconnect) {
        if (members.isEmpty()) {
            return;
        }
        try {
            connections.use(this::transact).forEach(Runnable::run);
        } catch (SQLException e) {
            boolean isUndone = !isCommitting || connections.engine.isRolledBack(e);
            boolean isRejected = isUndone && connections.engine.isRejection(e);
            if (isUndone) {
                members.forEach(member -> member.call.undoWrite());
            }
            if (isRejected && members.size() > 1) {
                // Halving finds the writes that the database refuses, and lets the others through.
                int half = members.size() / 2;
                new WriteGroup(connections, meters, members.subList(0, half)).run(false);
                new WriteGroup(connections, meters, members.subList(half, members.size())).run(false);
            } else if (isUndone && mayReconnect && connections.isBroken(e)) {
                new WriteGroup(connections, meters, members).run(false);
            } else {
                String problem = connections.describe(e);
                meters.logFailure(problem);
                members.forEach(member -> member.call.fail(isRejected ? Reason.REJECTED : Reason.UNAVAILABLE, problem));
            }
        }
    }

    /** Returns what gives the members their answers. Even a refusal waits for the commit, since it may rest on it. */
    private List<Runnable> transact(Entries entries) throws SQLException {
        Set<String> keys = keys(member -> true);
        Set<String> readKeys = keys(member -> !member.write.isBlind());
        connections.engine.beginWrite(
                entries.connection(),
                keys.stream().map(key -> key.getBytes(UTF_8)).toList(),
                connections.waitLimit);
        // A member whose time ran out while the locks were taken is left out, so its key is read like the others.
        List<Member> begun =
                members.stream().filter(member -> member.call.beginWrite()).toList();
        if (begun.size() < members.size()) {
            readKeys = keys;
        }
        Map<String, byte[]> stored = entries.read(readKeys);
        Map<String, byte[]> values = new HashMap<>(stored);
        List<Runnable> answers =
                begun.stream().map(member -> apply(member, values)).toList();

        boolean isChanged = false;
        List<Row> rows = new ArrayList<>();
        for (String key : keys) {
            byte[] value = values.getOrDefault(key, StoredValues.MISSING);
            boolean differs =
                    !readKeys.contains(key) || !Arrays.equals(value, stored.getOrDefault(key, StoredValues.MISSING));
            isChanged |= differs;
            if (differs || value.length == 0) {
                rows.add(new Row(key, value));
            }
        }
        if (isChanged) {
            entries.write(rows);
            isCommitting = true;
        }
        Entries.execute(entries.connection(), isChanged ? "COMMIT" : "ROLLBACK");
        if (isChanged) {
            meters.countCommit();
        }
        return answers;
    }

    private static Runnable apply(Member member, Map<String, byte[]> values) {
        List<String> keys = member.write.keys();
        List<byte[]> before = keys.stream()
                .map(key -> values.getOrDefault(key, StoredValues.MISSING))
                .toList();
        try {
            List<byte[]> after = member.write.change().apply(before);
            IntStream.range(0, keys.size()).forEach(i -> values.put(keys.get(i), after.get(i)));
            return () -> member.call.result.complete(before);
        } catch (DatabaseException e) {
            member.call.undoWrite();
            return () -> member.call.result.completeExceptionally(e);
        }
    }

    private Set<String> keys(Predicate<Member> wanted) {
        return members.stream()
                .filter(wanted)
                .flatMap(member -> member.write.keys().stream())
                .collect(Collectors.toSet());
    }
}
