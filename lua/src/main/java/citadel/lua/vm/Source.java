package citadel.lua.vm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import citadel.lua.compiler.Chunk;
import citadel.lua.compiler.SyntaxError;
import java.util.function.LongConsumer;
import org.luaj.vm2.LuaString;

/** One file, or one text given to {@code load}. */
final class Source extends MachineValue {
    /** As errors show it. */
    final String name;

    /** Whether all states share it. If not, it counts toward the time and the memory of the state that loaded it. */
    final boolean shared;

    /** The memory of its instructions and of the classes made of them so far. */
    long bytes;

    private Source(String name, boolean shared, long bytes) {
        this.name = name;
        this.shared = shared;
        this.bytes = bytes;
    }

    /** Compiles a file, which may begin with a byte order mark and a {@code #!} line. */
    static FunctionCode compileFile(byte[] bytes, String name) throws LoadException {
        String text = new String(bytes, ISO_8859_1);
        if (text.startsWith("\377\376") || text.startsWith("\376\377")) {
            throw new LoadException(name + ":1: the file is UTF-16: save it as UTF-8");
        }
        if (text.startsWith("\033Lua")) {
            throw new LoadException(name + ":1: the file is precompiled: only source code is run");
        }
        return compile(text.replaceFirst("\\A(\357\273\277)?(#[^\r\n]*+)?", ""), name, true, size -> {});
    }

    /** Compiles a text within the limits of the running call. */
    static FunctionCode compileText(LuaString text, String name, CallLimiter limiter) throws LoadException {
        limiter.reserve(text.m_length);
        return compile(Strings.latin1(text), name, false, limiter::reserve);
    }

    private static FunctionCode compile(String text, String name, boolean shared, LongConsumer onGrowth)
            throws LoadException {
        try {
            Chunk chunk = Chunk.parse(text, onGrowth);
            return new FunctionCode(chunk.main(), new Source(name, shared, chunk.bytes()));
        } catch (SyntaxError e) {
            throw new LoadException(name + ":" + e.line() + ": " + Strings.fromLatin1(String.valueOf(e.getMessage())));
        }
    }

    @Override
    long scan(HeapWalk walk) {
        return bytes;
    }
}
