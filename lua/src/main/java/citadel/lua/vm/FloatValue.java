package citadel.lua.vm;

import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaValue;

/** A boxed float. LuaJ's own class cannot hold a whole number, and Lua 5.4 tells {@code 5.0} from {@code 5}. */
final class FloatValue extends LuaNumber {
    final double value;

    FloatValue(double value) {
        this.value = value;
    }

    @Override
    public int toint() {
        return (int) value;
    }

    @Override
    public long tolong() {
        return (long) value;
    }

    @Override
    public double todouble() {
        return value;
    }

    @Override
    public boolean raweq(int other) {
        return value == other;
    }

    @Override
    public boolean raweq(LuaValue other) {
        return Values.rawEqual(this, other);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof FloatValue number && number.value == value;
    }

    @Override
    public int hashCode() {
        return Double.hashCode(value + 0.0);
    }
}
