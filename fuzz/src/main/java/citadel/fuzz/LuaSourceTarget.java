package citadel.fuzz;

import citadel.lua.vm.DataFormat;
import citadel.lua.vm.LoadException;
import citadel.lua.vm.Lua;
import citadel.lua.vm.LuaProgram;
import citadel.lua.vm.LuaState;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.luaj.vm2.LuaValue;

/** Compiles and runs an input as a script, and decodes it as JSON and as CSV. */
final class LuaSourceTarget implements Target {
    private final LuaProgram empty;

    LuaSourceTarget() throws IOException, LoadException {
        try (MemoryFolder folder = new MemoryFolder()) {
            empty = LuaProgram.load(folder.unpack("empty.lua", new byte[0]));
        }
    }

    @Override
    public boolean accepts(byte[] input) throws IOException {
        boolean decoded = decodes(input);
        return compiles(input) || decoded;
    }

    private boolean decodes(byte[] input) {
        try (LuaState state = Sandbox.open(empty)) {
            LuaValue decode = state.globals().rawget("json").rawget("decode");
            boolean decoded = Sandbox.returned(state.call(Sandbox.BUDGET, decode, Lua.string(input)));
            for (DataFormat format : DataFormat.values()) {
                LuaValue load = Lua.function("load", args -> format.decode(input, "data", args));
                decoded |= Sandbox.returned(state.call(Sandbox.BUDGET, load));
            }
            return decoded;
        }
    }

    private static boolean compiles(byte[] input) throws IOException {
        try (MemoryFolder folder = new MemoryFolder();
                LuaState state = Sandbox.open(LuaProgram.load(folder.unpack("main.lua", input)))) {
            Sandbox.returned(state.runMain(Sandbox.BUDGET));
            return true;
        } catch (LoadException refusal) {

            return false;
        }
    }

    @Override
    public List<String> extensions() {
        return List.of("lua");
    }

    @Override
    public Duration timeCap() {
        return Sandbox.TIME_CAP;
    }
}
