package citadel.lua.vm;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * One sandbox: its globals, library tables and loaded modules.
 *
 * <p>A state and the tables and functions in it belong to one thread at a time. It stays usable after a failed call.
 */
public final class LuaState implements AutoCloseable {
    /** Values that the host holds in Java fields, such as hooks, timers and {@code ctx.data}. */
    @FunctionalInterface
    public interface Roots {
        void forEach(Consumer<LuaValue> visitor);
    }

    /** All that a script can learn of the world outside its state, or do to it. Called on the state's thread. */
    @FunctionalInterface
    public interface Host {
        /** Takes each line that the script prints, without the line break. */
        void print(byte[] line);

        /** The wall clock, for {@code os.time} and {@code os.date}. */
        default Instant now() {
            return Instant.now();
        }

        /** The monotonic clock, for {@code os.clock}. Deadlines do not use it. */
        default long nanoTime() {
            return System.nanoTime();
        }

        /** A new seed, for a new state and for {@code math.randomseed()}. */
        default long randomSeed() {
            return ThreadLocalRandom.current().nextLong();
        }
    }

    Table globals = new Table();
    final Table stringMetatable = new Table();
    final CallStack stack = new CallStack(this);
    Xoshiro random;
    final Host host;
    final long startNanos;
    Modules modules;
    final CallLimiter limiter;
    final Operators operators;

    /** The {@code long} of the {@linkplain Unboxed unboxed} value that was returned last. */
    long number;

    /** Whether the running call may be suspended. */
    boolean mayWait;

    LuaProgram program;
    private final List<Roots> hostRoots = new ArrayList<>();
    private final List<LongSupplier> hostMemory = new ArrayList<>();
    private @Nullable Thread runningOn;
    private LuaValue[] lastArguments = Tuple.NO_VALUES;
    private List<LuaValue> lastResults = List.of();

    /** Opens the library and runs nothing yet. */
    public LuaState(LuaProgram program, MemoryPool pool, Host host) {
        this.program = program;
        this.host = host;
        startNanos = host.nanoTime();
        random = new Xoshiro(host.randomSeed(), 0);
        modules = new Modules(program);
        limiter = new CallLimiter(new MemoryMeter(pool, this::measure, this::hostBytes), stack);
        operators = new Operators(this);
        StandardLibrary.open(globals, stringMetatable);
    }

    public LuaTable globals() {
        return globals;
    }

    /** Counts values that only the host holds toward the memory limit, and keeps them alive in weak tables. */
    public void addRoots(Roots roots) {
        hostRoots.add(roots);
    }

    /** Counts bytes that the host holds for this state, such as those of its actors, toward the limit for all states. */
    public void addHostMemory(LongSupplier bytes) {
        hostMemory.add(bytes);
    }

    /** To be called now and then between calls, so that the pool learns what a state holds that has gone idle. */
    public void measureIfStale() {
        limiter.memory.measureIfStale();
    }

    /**
     * Gives the state new globals, libraries and modules, for another program. Values made so far stay usable, and
     * their functions keep the old globals.
     *
     * @return what undoes it
     */
    public Runnable startAfresh(LuaProgram next) {
        LuaProgram oldProgram = program;
        Modules oldModules = modules;
        Table oldGlobals = globals;
        Table oldMetamethods = new Table();
        move(stringMetatable, oldMetamethods);
        program = next;
        modules = new Modules(next);
        globals = new Table();
        StandardLibrary.open(globals, stringMetatable);
        return () -> {
            program = oldProgram;
            modules = oldModules;
            globals = oldGlobals;
            move(stringMetatable, new Table());
            move(oldMetamethods, stringMetatable);
        };
    }

    /** Runs the top-level code of the main script. */
    public Outcome runMain(Budget budget) {
        return call(budget, Closure.ofChunk(program.main, globals));
    }

    /** Calls a function of this state, which cannot wait. A host function must not call this. */
    public Outcome call(Budget budget, LuaValue function, LuaValue... arguments) {
        return run(budget, new Coroutine(null), false, arguments, () -> stack.invoke(0, function, arguments));
    }

    /** Calls a function from a host function that has called {@link Args#prepareToCallLua}, which must pass on what this throws. */
    public void callBack(LuaValue function, LuaValue... arguments) {
        stack.call(function, arguments);
    }

    /** As {@link #call}, but the results are those of {@code pcall}, so that an error keeps its value. */
    public Outcome callProtected(Budget budget, LuaValue function, LuaValue argument) {
        return call(budget, BaseLibrary.PCALL, function, argument);
    }

    /** As {@link #call}, but a host function may {@linkplain Args#suspend suspend} it. */
    public Outcome start(Budget budget, LuaValue function, LuaValue... arguments) {
        return run(budget, new Coroutine(null), true, arguments, () -> stack.invoke(0, function, arguments));
    }

    /** Goes on with a suspended call, whose host function returns these results. */
    public Outcome resume(Budget budget, SuspendedCall call, LuaValue... results) {
        return run(budget, call.take(), true, results, () -> new Tuple(results));
    }

    /** Ends a suspended call, and closes its to-be-closed variables. */
    public Outcome cancel(Budget budget, SuspendedCall call) {
        return run(budget, call.take(), false, Tuple.NO_VALUES, () -> {
            LuaValue error = ProtectedFrame.closeAll(this, CoroutineSwitch.abandonAll(stack), null);
            return error == null ? Tuple.EMPTY : stack.fail(ScriptError.raised(error, 0));
        });
    }

    /** @param first gives the first results for that coroutine, or pending */
    private Outcome run(
            Budget budget, Coroutine coroutine, boolean canWait, LuaValue[] arguments, Supplier<LuaValue> first) {
        if (runningOn != null) {
            throw new IllegalStateException("this Lua state is already running on " + runningOn);
        }
        runningOn = Thread.currentThread();
        stack.current = coroutine;
        mayWait = canWait;
        try {
            if (isExhausted()) {
                CoroutineSwitch.abandonAll(stack);
                return new Outcome.Failed(Outcome.Kind.OUT_OF_MEMORY, MemoryMeter.EXHAUSTED, List.of(), null);
            }
            limiter.begin(budget, program.warmUp);
            Outcome outcome = runProtected(first);
            // The host still holds these, so a measurement must not take them out of weak tables.
            lastArguments = arguments;
            lastResults = outcome instanceof Outcome.Returned returned ? returned.values() : List.of();
            limiter.end(outcome instanceof Outcome.Failed failed && failed.kind() == Outcome.Kind.OUT_OF_MEMORY);
            return outcome;
        } finally {
            stack.becomeIdle();
            runningOn = null;
            lastArguments = Tuple.NO_VALUES;
            lastResults = List.of();
        }
    }

    /** True once the script has gone on growing through many memory failures. Every call then fails without running. */
    public boolean isExhausted() {
        return limiter.memory.isExhausted();
    }

    /** Lets an exhausted state run again, if it is now within its limit. */
    public boolean revive() {
        return limiter.memory.revive();
    }

    /** Gives this state's share back to its {@link MemoryPool}. */
    @Override
    public void close() {
        limiter.memory.close();
    }

    private Outcome runProtected(Supplier<LuaValue> first) {
        try {
            Coroutine main = stack.current;
            while (main.resumer != null) {
                main = main.resumer;
            }
            LuaValue results = stack.run(main, null, first.get());
            Object request = stack.request;
            return request == null
                    ? new Outcome.Returned(List.of(Unboxed.all(this, results)))
                    : new Outcome.Suspended(new SuspendedCall(stack.current), request);
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError thrown) {
            mayWait = false;
            return Failures.describe(thrown, this);
        }
    }

    private static void move(Table from, Table to) {
        for (Varargs field = from.next(LuaValue.NIL); !field.arg1().isnil(); field = from.next(LuaValue.NIL)) {
            to.rawset(field.arg1(), field.arg(2));
            from.rawset(field.arg1(), LuaValue.NIL);
        }
    }

    private long hostBytes() {
        return hostMemory.stream().mapToLong(LongSupplier::getAsLong).sum();
    }

    private long measure() {
        HeapWalk walk = new HeapWalk(stack.current.top);
        walk.visit(globals);
        walk.visit(stringMetatable);
        walk.visit(modules.loaded);
        walk.visit(stack.current);
        Arrays.stream(lastArguments).forEach(walk::visit);
        lastResults.forEach(walk::visit);
        for (Roots roots : hostRoots) {
            roots.forEach(walk::visit);
        }
        return walk.finish();
    }
}
