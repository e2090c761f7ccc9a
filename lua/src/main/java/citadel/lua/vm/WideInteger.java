package citadel.lua.vm;

import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaValue;

/** An integer that no double can hold. Every other number is one of LuaJ's two classes, so each has one form. */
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
    public double checkdouble() {
        return todouble();
    }

    @Override
    public boolean raweq(LuaValue other) {
        return equals(other);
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
