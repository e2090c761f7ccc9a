package citadel.lua.vm;

import static org.luaj.vm2.LuaValue.NIL;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call from the host that a host function has suspended. It can be resumed or cancelled once. Until then the host must
 * show it among its {@link LuaState.Roots}.
 */
public final class SuspendedCall extends MachineValue {
    /** The coroutine that was running. Its resumers lead to the call's main coroutine. */
    private @Nullable Coroutine innermost;

    SuspendedCall(Coroutine innermost) {
        this.innermost = innermost;
    }

    /** Where it waits, in the form of {@link Outcome.Failed#traceback}. */
    public List<String> traceback() {
        return innermost == null ? List.of() : Failures.traceback(Failures.frames(innermost));
    }

    Coroutine take() {
        Coroutine taken = innermost;
        if (taken == null) {
            throw new IllegalStateException("this call has already been resumed or cancelled");
        }
        innermost = null;

        return taken;
    }

    @Override
    long scan(HeapWalk walk) {
        walk.visit(innermost == null ? NIL : innermost);
        return 24;
    }
}
