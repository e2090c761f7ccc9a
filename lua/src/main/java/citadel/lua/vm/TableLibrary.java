package citadel.lua.vm;

import static citadel.lua.vm.Values.isNil;
import static citadel.lua.vm.Values.isTrue;
import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.NONE;
import static org.luaj.vm2.LuaValue.varargsOf;

import java.util.Arrays;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The {@code table} table. As in Lua 5.4, it goes through {@code __index}, {@code __newindex} and {@code __len}. */
@SuppressWarnings("ReferenceEquality") // The machine compares its values by identity.
final class TableLibrary {
    private static final LuaString COUNT = Lua.string("n");

    static final Library LIBRARY = new Library("table")
            .with("concat", TableLibrary::concat)
            .with("insert", TableLibrary::insert)
            .with("move", TableLibrary::move)
            .with("pack", TableLibrary::pack)
            .with("remove", TableLibrary::remove)
            .with("sort", TableLibrary::sort)
            .with("unpack", TableLibrary::unpack);

    private TableLibrary() {}

    private static long length(Args args) {
        LuaValue length = args.state.operators.length(args.table(1));
        if (!Numbers.isWhole(length)) {
            throw new ScriptError("object length is not an integer");
        }
        return length.tolong();
    }

    private static LuaValue get(Args args, long index) {
        args.state.limiter.step(1);
        return args.state.operators.index(args.get(1), Numbers.of(index));
    }

    private static void set(Args args, long index, LuaValue value) {
        args.state.operators.assign(args.get(1), Numbers.of(index), value);
    }

    /** Call it before changing a table in several steps, since the first metamethod may start the function again. */
    private static void allowCallbacks(Args args, LuaValue table) {
        if (args.state.operators.metatable(table) != null) {
            args.state.stack.requireComplete();
        }
    }

    /** Copies items of the first argument, in the order that is right if the ranges overlap. */
    private static void copy(Args args, long from, long count, LuaTable target, long to) {
        boolean same = args.get(1) == target;
        if (same
                && target instanceof Table table
                && table.metatable() == null
                && table.moveWithinList(from, count, to)) {
            args.state.limiter.work(count);
            return;
        }
        allowCallbacks(args, args.get(1));
        allowCallbacks(args, target);
        boolean backwards = same && to > from && to <= from + (count - 1);
        for (long done = 0; done < count; done++) {
            long offset = backwards ? count - 1 - done : done;
            args.state.operators.assign(target, Numbers.of(to + offset), get(args, from + offset));
        }
    }

    private static Varargs concat(Args args) {
        LuaString separator = args.has(2) ? args.string(2) : LuaValue.EMPTYSTRING;
        long first = args.integerOr(3, 1);
        long last = args.integerOr(4, length(args));
        Bytes text = new Bytes(args.state.limiter);
        for (long index = first; index <= last; index++) {
            LuaValue item = get(args, index);
            if (!Strings.isStringOrNumber(item)) {
                throw new ScriptError(
                        "invalid value (" + item.typename() + ") at index " + index + " in table for 'concat'");
            }
            text.add(Strings.display(item));
            if (index == last) {
                break;
            }
            text.add(separator);
        }
        return text.toLua();
    }

    private static Varargs insert(Args args) {
        if (args.count() == 2 && args.get(1) instanceof Table list && list.metatable() == null) {
            list.rawset(list.size + 1, args.get(2));
            return NONE;
        }
        long end = length(args) + 1;
        if (args.count() != 2 && args.count() != 3) {
            throw new ScriptError("wrong number of arguments to 'insert'");
        }
        long position = args.count() == 2 ? end : args.integer(2);
        if (position != end) {
            if (position < 1 || position > end) {
                throw args.error(2, "position out of bounds");
            }
            allowCallbacks(args, args.get(1));
            set(args, end, get(args, end - 1));
            copy(args, position, end - 1 - position, args.table(1), position + 1);
        }
        set(args, position, args.get(args.count()));
        return NONE;
    }

    private static Varargs remove(Args args) {
        long length = length(args);
        long position = args.integerOr(2, length);
        if (position != length && (position < 1 || position - 1 > length)) {
            throw args.error(2, "position out of bounds");
        }
        LuaValue removed = get(args, position);
        if (position < length) {
            copy(args, position + 1, length - position, args.table(1), position);
        }
        set(args, Math.max(position, length), NIL);
        return removed;
    }

    private static Varargs move(Args args) {
        LuaTable source = args.table(1);
        long first = args.integer(2);
        long last = args.integer(3);
        long to = args.integer(4);
        LuaTable target = args.has(5) ? args.table(5) : source;
        if (last >= first) {
            long count = last - first + 1;
            if (count <= 0) {
                throw args.error(3, "too many elements to move");
            }
            if (to > Long.MAX_VALUE - count + 1) {
                throw args.error(4, "destination wrap around");
            }
            copy(args, first, count, target, to);
        }
        return target;
    }

    private static Varargs pack(Args args) {
        Table table = Table.ofItems(args.from(1));
        table.rawset(COUNT, LuaInteger.valueOf(args.count()));
        return table;
    }

    private static Varargs unpack(Args args) {
        long first = args.integerOr(2, 1);
        long last = args.has(3) ? args.integer(3) : length(args);
        if (first > last) {
            return NONE;
        }
        if (Long.compareUnsigned(last - first, CallStack.MAX_RESULTS) >= 0) {
            throw new ScriptError("too many results to unpack");
        }
        LuaValue[] items = new LuaValue[(int) (last - first + 1)];
        args.state.limiter.reserve(4L * items.length);
        Arrays.setAll(items, i -> get(args, first + i));
        return varargsOf(items);
    }

    /** Sorts a copy, so an error or a deadline in the middle of the comparisons leaves the table as it was. */
    private static Varargs sort(Args args) {
        if (!args.state.stack.isComplete()) {
            return args.onStack(TableLibrary::sort);
        }
        int length = (int) Math.max(Math.min(length(args), Integer.MAX_VALUE), 0);
        if (length == Integer.MAX_VALUE) {
            throw args.error(1, "array too big");
        }
        LuaValue comparator = args.has(2) ? args.function(2) : NIL;
        args.state.limiter.reserve(8L * length);
        LuaValue[] items = new LuaValue[length];
        Arrays.setAll(items, i -> get(args, i + 1L));
        mergeSort(items.clone(), items, 0, length, comparator, args.state);
        // Lua 5.4 is sure to notice an order like "a <= b" only on four or more items that are all equal.
        if (length > 3
                && !isNil(comparator)
                && precedes(items[length - 1], items[0], comparator, args.state)
                && precedes(items[0], items[length - 1], comparator, args.state)) {
            throw new ScriptError("invalid order function for sorting");
        }
        for (int i = 0; i < length; i++) {
            set(args, i + 1L, items[i]);
        }
        return NONE;
    }

    /** Java's sort needs a three-way comparison, and throws at one that is inconsistent, as {@code a <= b} is. */
    private static void mergeSort(
            LuaValue[] scratch, LuaValue[] items, int start, int end, LuaValue comparator, LuaState state) {
        if (end - start < 2) {
            return;
        }
        int middle = (start + end) >>> 1;
        mergeSort(items, scratch, start, middle, comparator, state);
        mergeSort(items, scratch, middle, end, comparator, state);
        int left = start;
        int right = middle;
        for (int i = start; i < end; i++) {
            boolean takeRight =
                    left == middle || (right < end && precedes(scratch[right], scratch[left], comparator, state));
            items[i] = takeRight ? scratch[right++] : scratch[left++];
        }
    }

    private static boolean precedes(LuaValue a, LuaValue b, LuaValue comparator, LuaState state) {
        state.limiter.step(1);
        return isTrue(isNil(comparator) ? state.operators.less(a, b) : state.stack.call(comparator, a, b));
    }
}
