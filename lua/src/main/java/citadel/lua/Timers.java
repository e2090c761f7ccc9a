package citadel.lua;

import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.ScriptError;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** {@code after}, {@code every} and {@code cancel} for one state. */
final class Timers {
    private static final long ONCE = -1;
    /** About thirty years, which keeps sums of times within a long. */
    private static final double MAX_SECONDS = 1e9;

    /** @param round the round of firing in which it was set; it cannot fire in that same round */
    private record Timer(long id, Hook hook, long dueNanos, long periodNanos, long round) {}

    private final NavigableSet<Timer> queue =
            new TreeSet<>(Comparator.comparingLong(Timer::dueNanos).thenComparingLong(Timer::id));
    private final Map<Long, Timer> byId = new HashMap<>();
    private final LongSupplier nanoClock;
    private final long originNanos;
    private long lastId;
    private long round;
    private long roundNanos;

    Timers(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
        this.originNanos = nanoClock.getAsLong();
    }

    void install(LuaTable citadel) {
        Lua.define(citadel, "after", args -> start(args, "after", false));
        Lua.define(citadel, "every", args -> start(args, "every", true));
        Lua.define(citadel, "cancel", args -> LuaValue.valueOf(args.has(1) && cancel(args.integer(1))));
    }

    /** Fixes the time against which {@link #nextDue} goes, until the next round. */
    void beginRound() {
        round++;
        roundNanos = now();
    }

    /** Takes the timer that has been due the longest, and sets it again if it repeats. */
    @Nullable
    Hook nextDue() {
        for (Timer timer : queue) {
            if (timer.dueNanos() > roundNanos) {
                break;
            }
            if (timer.round() != round) {
                cancel(timer.id());
                if (timer.periodNanos() != ONCE) {
                    add(new Timer(timer.id(), timer.hook(), nextTime(timer), timer.periodNanos(), round));
                }
                return timer.hook();
            }
        }
        return null;
    }

    /** Ids go up, so this tells the timers set so far from later ones. */
    long lastId() {
        return lastId;
    }

    int count() {
        return byId.size();
    }

    boolean hasAnyAfter(long id) {
        return queue.stream().anyMatch(timer -> timer.id() > id);
    }

    /** Removes them all, and returns what puts them back in place of any new ones. */
    Runnable setAside() {
        List<Timer> old = List.copyOf(queue);
        clear();
        return () -> {
            clear();
            old.forEach(this::add);
        };
    }

    void visit(Consumer<LuaValue> visitor) {
        queue.forEach(timer -> visitor.accept(timer.hook().function()));
    }

    /** Keeps to the beat, so that late ticks add up to no drift, but makes up for one missed beat at most. */
    private long nextTime(Timer timer) {
        long next = timer.dueNanos() + timer.periodNanos();
        return roundNanos - next < timer.periodNanos() ? Math.max(next, roundNanos) : roundNanos + timer.periodNanos();
    }

    private LuaValue start(Args args, String name, boolean repeats) {
        long delay = Math.round(Math.max(0, Math.min(args.finite(1), MAX_SECONDS)) * 1e9);
        Hook hook = new Hook(name, args.function(2));
        if (byId.size() == Limits.TIMERS) {
            throw new ScriptError("a state may have " + Limits.TIMERS + " timers; cancel those it no longer needs");
        }
        add(new Timer(++lastId, hook, now() + delay, repeats ? delay : ONCE, round));
        return Lua.integer(lastId);
    }

    private void clear() {
        queue.clear();
        byId.clear();
    }

    private void add(Timer timer) {
        queue.add(timer);
        byId.put(timer.id(), timer);
    }

    private boolean cancel(long id) {
        Timer timer = byId.remove(id);
        return timer != null && queue.remove(timer);
    }

    private long now() {
        return nanoClock.getAsLong() - originNanos;
    }
}
