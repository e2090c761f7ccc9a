package citadel.lua.vm;

import java.util.Arrays;
import org.luaj.vm2.LuaString;

/** Builds a string within the state's limits of time and memory. */
final class Bytes {
    private final CallLimiter limiter;
    private byte[] bytes = new byte[32];
    private int length;

    Bytes(CallLimiter limiter) {
        this.limiter = limiter;
    }

    int length() {
        return length;
    }

    Bytes add(int oneByte) {
        makeRoom(1);
        bytes[length++] = (byte) oneByte;
        return this;
    }

    Bytes add(String text) {
        return add(Lua.string(text));
    }

    Bytes add(LuaString string) {
        return add(string, 0, string.m_length);
    }

    Bytes add(LuaString string, int start, int end) {
        makeRoom(end - start);
        string.copyInto(start, bytes, length, end - start);
        length += end - start;
        return this;
    }

    /** Adds nothing if the count is negative. */
    Bytes repeat(int oneByte, int count) {
        if (count > 0) {
            makeRoom(count);
            Arrays.fill(bytes, length, length + count, (byte) oneByte);
            length += count;
        }
        return this;
    }

    LuaString toLua() {
        return LuaString.valueUsing(length == bytes.length ? bytes : Arrays.copyOf(bytes, length));
    }

    private void makeRoom(int extra) {
        long needed = (long) length + extra;
        if (needed > bytes.length) {
            byte[] larger = limiter.allocate(Math.max(needed, length + length / 2L));
            System.arraycopy(bytes, 0, larger, 0, length);
            bytes = larger;
        }
    }
}
