package citadel.lua.analysis;

import citadel.lua.analysis.Accesses.Site;
import citadel.lua.analysis.Accesses.Write;
import citadel.lua.analysis.Estimate.RealFunction;
import citadel.lua.analysis.Estimate.Simple;
import citadel.lua.bindings.Hooks;
import citadel.lua.bindings.Hooks.Hook;
import citadel.lua.vm.ClosureView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.LoggerFactory;

/** Compares what {@code on_join} and {@code on_leave} write with what the hooks that can run in a room read. */
public final class LobbyWrites {
    private static final Set<String> IN_LOBBY =
            Set.of(Hooks.ON_LOGIN, Hooks.ON_JOIN, Hooks.ON_LEAVE, Hooks.ON_ROOM_CREATE);
    private static final Set<String> AT_ROOM_START = Set.of(Hooks.ON_MATCH_CREATED, Hooks.ON_MATCH_STARTED);
    private static final Estimates ROOM_CONTEXT = Estimates.of(Simple.ROOM_CONTEXT);

    /**
     * A variable that a lobby hook changes and a room's hook reads.
     *
     * @param writtenAt a file and a line, as is {@code readAt}
     * @param readerCode what the reader's functions in all states have in common
     */
    public record Finding(
            String variable, String writer, String writtenAt, String reader, String readAt, Object readerCode) {
        /** Timers and tasks share their names, so the code must match too. */
        @SuppressWarnings("ReferenceEquality") // Equal instructions in another place are other code.
        public boolean isReadBy(Hook hook) {
            return hook.name().equals(reader) && ClosureView.codeOf(hook.function()) == readerCode;
        }
    }

    private record Traced(String hook, Object code, Accesses accesses) {}

    private record WriteAt(Slot slot, Site site) {}

    private final WorkLimit limit = new WorkLimit();
    private final List<Traced> inRooms = new ArrayList<>();

    private LobbyWrites() {}

    /**
     * Examines the hooks of a state whose top-level code has run, on that state's thread. Gives at most one finding for
     * each hook that reads, and none at all for a script that is too large to follow.
     */
    public static List<Finding> find(List<Hook> hooks) {
        try {
            // The order decides which finding is reported, so it must not be that of a hash table.
            return new LobbyWrites()
                    .compare(hooks.stream()
                            .sorted(Comparator.comparing(Hook::name))
                            .toList());
        } catch (WorkLimit.Exceeded e) {
            return List.of();
        } catch (RuntimeException e) {
            // It is only advice, so a defect here must not keep a script from loading.
            LoggerFactory.getLogger(LobbyWrites.class).warn("could not examine on_join and on_leave", e);
            return List.of();
        }
    }

    /** Whether the hook runs in rooms and never in the lobby. */
    public static boolean isRoomHook(String name) {
        return name.startsWith("on_match_") || name.equals(Hooks.ON_ROOM_JOIN);
    }

    private List<Finding> compare(List<Hook> hooks) {
        List<Traced> writers = hooks.stream()
                .filter(hook -> hook.name().equals(Hooks.ON_JOIN) || hook.name().equals(Hooks.ON_LEAVE))
                .map(hook -> trace(hook, Map.of()))
                .filter(writer -> !writer.accesses().writes.isEmpty())
                .toList();
        if (writers.isEmpty()) {
            return List.of();
        }
        traceRoomHooks(hooks);
        Map<Traced, Finding> byReader = new LinkedHashMap<>();
        for (Traced writer : writers) {
            for (Write write : writesThatRoomsLack(writer)) {
                limit.spend(inRooms.size());
                for (Traced reader : inRooms) {
                    Site read = reader.accesses().readOf(write);
                    if (read != null) {
                        byReader.computeIfAbsent(
                                reader,
                                first -> new Finding(
                                        write.path().name(),
                                        writer.hook(),
                                        write.site().toString(),
                                        reader.hook(),
                                        read.toString(),
                                        reader.code()));
                    }
                }
            }
        }
        return List.copyOf(byReader.values());
    }

    private void traceRoomHooks(List<Hook> hooks) {
        // A script may tell rooms from the lobby by a variable that it sets when a room starts.
        Map<Slot, Boolean> roomFlags = new HashMap<>();
        for (Hook hook : hooks) {
            if (isRoomHook(hook.name())) {
                Traced traced = trace(hook, Map.of());
                inRooms.add(traced);
                for (Write write : traced.accesses().writes) {
                    Boolean truth = write.truth();
                    if (AT_ROOM_START.contains(hook.name())
                            && truth != null
                            && write.path().label() != null) {
                        roomFlags.put(write.slot(), truth);
                    }
                }
            }
        }
        for (Hook hook : hooks) {
            if (!isRoomHook(hook.name()) && !IN_LOBBY.contains(hook.name())) {
                inRooms.add(trace(hook, roomFlags));
            }
        }
    }

    /**
     * Leaves out the writes that each room makes to its own copy: in the hook that corresponds to the lobby's, or in a
     * helper that both call, such as one that counts or caches.
     */
    private List<Write> writesThatRoomsLack(Traced writer) {
        boolean leaves = writer.hook().equals(Hooks.ON_LEAVE);
        Set<String> counterparts =
                leaves ? Set.of(Hooks.ON_MATCH_LEAVE) : Set.of(Hooks.ON_MATCH_JOIN, Hooks.ON_ROOM_JOIN);
        Set<Slot> mirrored = new HashSet<>();
        Set<WriteAt> shared = new HashSet<>();
        for (Traced room : inRooms) {
            for (Write write : room.accesses().writes) {
                shared.add(new WriteAt(write.slot(), write.site()));
                if (counterparts.contains(room.hook())) {
                    mirrored.add(write.slot());
                }
            }
        }
        return writer.accesses().writes.stream()
                .filter(write -> !isWithin(write, mirrored))
                // A room that can remove a player by the same helper still does not do so when the player leaves.
                .filter(write ->
                        (leaves && write.removesSender()) || !shared.contains(new WriteAt(write.slot(), write.site())))
                .toList();
    }

    /** Whether the write is to one of the slots, or to a table that is put in one of them. */
    private static boolean isWithin(Write write, Set<Slot> slots) {
        Object place = write.slot();
        while (place instanceof Slot slot) {
            if (slots.contains(slot)) {
                return true;
            }
            place = slot.owner();
        }
        return false;
    }

    private Traced trace(Hook hook, Map<Slot, Boolean> roomFlags) {
        Accesses accesses = new Accesses(roomFlags, limit);
        new CallTracer(accesses, limit, !IN_LOBBY.contains(hook.name()))
                .call(Estimates.of(new RealFunction(hook.function())), argumentsOf(hook.name()));
        return new Traced(hook.name(), ClosureView.codeOf(hook.function()), accesses);
    }

    /** What the hook is given in a room, or in the lobby if it runs only there. */
    private static List<Estimates> argumentsOf(String hook) {
        if (IN_LOBBY.contains(hook)) {
            return List.of(Estimates.of(Simple.LOBBY_CONTEXT));
        } else if (hook.startsWith("on_match_") || hook.equals(Hooks.ON_RELOAD)) {
            return List.of(Estimates.TRUE, ROOM_CONTEXT);
        } else if (hook.equals(Hooks.ON_TICK) || hook.equals(Hooks.ON_DRAIN)) {
            return List.of(Estimates.TRUE, Estimates.ROOM_ID);
        }
        // The remaining hooks that get no ctx get an id or nothing, which no script indexes.
        return List.of(ROOM_CONTEXT);
    }
}
