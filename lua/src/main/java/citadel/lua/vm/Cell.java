package citadel.lua.vm;

import org.luaj.vm2.LuaValue;

/** A variable that closures share, with its {@linkplain Unboxed unboxed} value. */
@SuppressWarnings("ReferenceEquality") // The machine compares its values by identity.
final class Cell extends MachineValue {
    LuaValue value;
    long number;

    Cell(LuaValue value, long number) {
        this.value = value;
        this.number = number;
    }

    static LuaValue create(LuaValue value, long number) {
        return new Cell(value, number);
    }

    void store(LuaValue newValue, long newNumber) {
        // The collector makes the store of a reference far slower than this test.
        if (value != newValue) {
            value = newValue;
        }
        number = newNumber;
    }

    @Override
    long scan(HeapWalk walk) {
        walk.visit(value);
        return 32;
    }
}
