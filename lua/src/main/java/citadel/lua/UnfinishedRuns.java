package citadel.lua;

import citadel.lua.vm.ScriptError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One state's tasks and the hooks that have begun to wait, with each client's share of them. For that state's thread. */
final class UnfinishedRuns {
    private static final int MAX_HOOKS_PER_CLIENT = 100;
    private static final int MAX_BODY_BYTES_PER_CLIENT = 1 << 20;
    private static final int MAX_TASKS_PER_CLIENT = 1000;

    /** The runs about one client count against three separate limits. */
    private enum Share {
        HOOKS,
        TASKS,
        /** A leave hook and its tasks often save something, so a client must not be able to make them fail with frames. */
        LEAVING
    }

    private final Set<HookRun> all = new LinkedHashSet<>();
    private final Map<Object, HookRun> byKey = new HashMap<>();
    /** By id, so that a client that leaves and comes back has the same share. */
    private final Map<Long, List<HookRun>> byClient = new HashMap<>();

    int size() {
        return all.size();
    }

    boolean contains(HookRun run) {
        return all.contains(run);
    }

    /** A copy, with the oldest first. */
    List<HookRun> all() {
        return List.copyOf(all);
    }

    @Nullable
    HookRun withKey(Object key) {
        return byKey.get(key);
    }

    List<HookRun> ofClient(long clientId) {
        return byClient.getOrDefault(clientId, List.of());
    }

    /** Throws if the run's client has no share left for it. */
    void checkShare(HookRun run) {
        Share share = shareOf(run);
        int count = 0;
        long bytes = 0;
        for (HookRun other : ofClient(run.clientId)) {
            if (shareOf(other) == share) {
                count++;
                bytes += other.bodyBytes;
            }
        }
        if (share != Share.HOOKS && count >= MAX_TASKS_PER_CLIENT) {
            throw new ScriptError("the hooks about one client may have " + MAX_TASKS_PER_CLIENT
                    + " tasks; start the room's own from on_match_created or a timer");
        }
        if (share == Share.HOOKS && (count >= MAX_HOOKS_PER_CLIENT || bytes >= MAX_BODY_BYTES_PER_CLIENT)) {
            throw new ScriptError("too many hooks about one client are waiting: the limit is " + MAX_HOOKS_PER_CLIENT
                    + ", or " + (MAX_BODY_BYTES_PER_CLIENT >> 20) + " MiB of its frames");
        }
    }

    void add(HookRun run) {
        if (!all.add(run)) {
            return;
        }
        if (run.key != null) {
            byKey.put(run.key, run);
        }
        if (run.clientId != 0) {
            byClient.computeIfAbsent(run.clientId, first -> new ArrayList<>(1)).add(run);
        }
    }

    void remove(HookRun run) {
        if (!all.remove(run)) {
            return;
        }
        byKey.remove(run.key, run);
        List<HookRun> others = byClient.get(run.clientId);
        if (others != null && others.remove(run) && others.isEmpty()) {
            byClient.remove(run.clientId);
        }
    }

    private static Share shareOf(HookRun run) {
        if (run.isLeaving()) {
            return Share.LEAVING;
        }
        return run.isTask ? Share.TASKS : Share.HOOKS;
    }
}
