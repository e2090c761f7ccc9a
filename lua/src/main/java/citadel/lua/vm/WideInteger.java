package citadel.lua.vm;

import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaValue;

/** A boxed integer that does not fit in LuaJ's class of 32 bits. */
final class WideInteger extends LuaNumber {
    final long value;

    WideInteger(long value) {
        this.value = value;
    }

    @Override
    public long tolong() {
        return value;
    }

    @Override
    public double todouble() {
        return (double) value;
    }

    @Override
    public boolean raweq(LuaValue other) {
        return Values.rawEqual(this, other);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof WideInteger wide && wide.value == value;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(value);
    }
}
