package citadel.lua.vm;

import static citadel.lua.vm.Unboxed.FLOAT;
import static citadel.lua.vm.Unboxed.INTEGER;
import static citadel.lua.vm.Values.isNil;
import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.varargsOf;

import citadel.api.PlainValue.Shape;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * A Lua table with storage of its own, in which values are {@linkplain Unboxed unboxed}. LuaJ's methods take and give
 * boxed values, as ever.
 *
 * <p>Keys 1 to {@code size} are the list, whose last item is never nil. The rest are entries of the hash part,
 * and key {@code size + 1} is never among them, so {@code size} is always a valid {@code #}.
 *
 * <p>A "position" is the index of an item, or {@link #ENTRIES} plus an entry.
 */
@SuppressWarnings("ReferenceEquality") // The machine compares its values by identity.
final class Table extends HashPart {

    static final int ENTRIES = 1 << 30;

    /** Integer keys move from the entries to the list once there are this many, if they fill half of it. */
    private static final int MIN_DENSE_KEYS = 32;

    /** How JSON is to write a table whose keys leave it open. */
    Shape shape = Shape.UNKNOWN;

    /** The last {@link HeapWalk} that reached this. */
    int visitedBy;

    int size;

    /** The numbers of the items. It is empty until one is needed. */
    private long[] itemNumbers = NO_NUMBERS;

    Table() {}

    Table(int listCapacity, int fieldCapacity) {
        if (listCapacity > 0) {
            array = new LuaValue[listCapacity];
        }
        if (fieldCapacity > 0) {
            rebuild(fieldCapacity);
        }
    }

    static Table ofItems(LuaValue[] items) {
        Table table = new Table(items.length, 0);
        for (LuaValue item : items) {
            table.append(Unboxed.valueOf(item), Unboxed.numberOf(item));
        }
        table.trim();
        return table;
    }

    Table copy() {
        Table copy = new Table();
        if (array.length > 0) {
            copy.array = array.clone();
            copy.itemNumbers = itemNumbers.length == 0 ? NO_NUMBERS : itemNumbers.clone();
            copy.size = size;
        }
        copy.copyEntriesOf(this);
        return copy;
    }

    @Nullable
    Table metatable() {
        return (Table) m_metatable;
    }

    @Override
    public LuaValue setmetatable(@Nullable LuaValue metatable) {
        m_metatable = metatable instanceof Table table ? table : null;
        return this;
    }

    @Override
    public int rawlen() {
        return size;
    }

    @Override
    public LuaValue rawget(int key) {
        return boxedAt(positionOf(INTEGER, key));
    }

    @Override
    public LuaValue rawget(LuaValue key) {
        return boxedAt(positionOf(Unboxed.valueOf(key), Unboxed.numberOf(key)));
    }

    @Override
    public void rawset(int key, LuaValue value) {
        put(INTEGER, key, Unboxed.valueOf(value), Unboxed.numberOf(value));
    }

    @Override
    public void rawset(LuaValue key, LuaValue value) {
        if (isNil(key) || (key instanceof FloatValue number && Double.isNaN(number.value))) {
            throw new ScriptError(isNil(key) ? "table index is nil" : "table index is NaN");
        }
        put(Unboxed.valueOf(key), Unboxed.numberOf(key), Unboxed.valueOf(value), Unboxed.numberOf(value));
    }

    @Override
    public Varargs next(LuaValue key) {
        int position = isNil(key) ? -1 : positionOf(Unboxed.valueOf(key), Unboxed.numberOf(key));
        if (position < 0 && !isNil(key)) {
            if (!(key instanceof LuaInteger index
                    && index.v > 0
                    && index.v <= array.length
                    && array[index.v - 1] == NIL)) {
                throw new ScriptError("invalid key to 'next'");
            }
            // It was at the end of the list, and has been removed during the traversal.
            position = size;
        }
        position = liveFrom(position + 1);
        return position < 0 ? NIL : varargsOf(keyAt(position), boxedAt(position));
    }

    /** Whether an entry whose value is nil can be written without more ado. */
    boolean takesAnyEntry() {
        return firstLive == 0 && m_metatable == null;
    }

    LuaValue item(int index) {
        return array[index];
    }

    long itemNumber(int index) {
        return index < itemNumbers.length ? itemNumbers[index] : 0;
    }

    /** After storing nil, {@link #trim}. */
    void setItem(int index, LuaValue value, long number) {
        if (Unboxed.isNumber(value)) {
            if (itemNumbers.length == 0) {
                itemNumbers = new long[array.length];
            }
            itemNumbers[index] = number;
        }
        // The collector makes the store of a reference far slower than this test.
        if (array[index] != value) {
            array[index] = value;
        }
    }

    /** The position of an unboxed key, or -1. The value there may be nil. */
    int positionOf(LuaValue key, long number) {
        int entry;
        if (key == INTEGER) {
            if (number > 0 && number <= size) {
                return (int) number - 1;
            }
            entry = findInteger(number);
        } else if (key == FLOAT && Numbers.isWhole(Double.longBitsToDouble(number))) {
            return positionOf(INTEGER, (long) Double.longBitsToDouble(number));
        } else {
            entry = find(Unboxed.box(key, number));
        }
        return entry < 0 ? -1 : ENTRIES + entry;
    }

    /** Boxed. */
    LuaValue keyAt(int position) {
        return position < ENTRIES ? LuaInteger.valueOf(position + 1) : entries[position - ENTRIES];
    }

    LuaValue valueAt(int position) {
        return position < ENTRIES ? array[position] : entries[position - ENTRIES + 1];
    }

    long numberAt(int position) {
        return position < ENTRIES ? itemNumber(position) : entryNumber(position - ENTRIES);
    }

    private LuaValue boxedAt(int position) {
        return position < 0 ? NIL : Unboxed.box(valueAt(position), numberAt(position));
    }

    /** The first position from this one on whose value is not nil, or -1. */
    int liveFrom(int start) {
        for (int index = start; index < size; index++) {
            if (!isNil(array[index])) {
                return index;
            }
        }
        while (firstLive < entriesEnd && isNil(entries[firstLive + 1])) {
            firstLive += 2;
        }
        for (int entry = Math.max((start - ENTRIES + 1) & ~1, firstLive); entry < entriesEnd; entry += 2) {
            if (!isNil(entries[entry + 1])) {
                return ENTRIES + entry;
            }
        }
        return -1;
    }

    /** Stores an unboxed value under an unboxed key, which is neither nil nor NaN. */
    void put(LuaValue key, long keyNumber, LuaValue value, long number) {
        if (key == FLOAT && Numbers.isWhole(Double.longBitsToDouble(keyNumber))) {
            put(INTEGER, (long) Double.longBitsToDouble(keyNumber), value, number);
            return;
        }
        if (key == INTEGER && keyNumber == size + 1 && !isNil(value) && (size < array.length || !spillIfSparse())) {
            append(value, number);
            absorbFollowing();
            return;
        }
        int position = positionOf(key, keyNumber);
        if (position >= ENTRIES) {
            firstLive = Math.min(firstLive, position - ENTRIES);
            setEntry(position - ENTRIES, value, number);
        } else if (position >= 0) {
            setItem(position, value, number);
            trim();
        } else if (!isNil(value)) {
            if (entriesEnd == entries.length && makeRoom()) {
                put(key, keyNumber, value, number);
            } else {
                addEntry(Unboxed.box(key, keyNumber), value, number);
            }
        }
    }

    /** As {@link #put}, but the list grows to the key even across nils, as it does in a constructor. */
    void putInList(int key, LuaValue value, long number) {
        if (!isNil(value)) {
            while (size < key) {
                appendEntry(findInteger(size + 1));
            }
        }
        put(INTEGER, key, value, number);
        absorbFollowing();
    }

    /** Copies a range of items in one go, if both it and its target lie in the list. Keys count from 1. */
    boolean moveWithinList(long from, long count, long to) {
        if (Math.min(from, to) < 1 || count > size - Math.max(from, to) + 1) {
            return false;
        }
        System.arraycopy(array, (int) from - 1, array, (int) to - 1, (int) count);
        if (itemNumbers.length > 0) {
            System.arraycopy(itemNumbers, (int) from - 1, itemNumbers, (int) to - 1, (int) count);
        }
        trim();
        return true;
    }

    /** Removes the pairs, and lets go of the removed keys, that involve a value which no script can reach. */
    void removeUnreachable(Predicate<LuaValue> unreachable) {
        for (int i = 0; i < size; i++) {
            if (unreachable.test(array[i])) {
                array[i] = NIL;
            }
        }
        trim();
        for (int entry = 0; entry < entriesEnd; entry += 2) {
            if (unreachable.test(entries[entry])) {
                entries[entry] = NIL;
                entries[entry + 1] = NIL;
            } else if (unreachable.test(entries[entry + 1])) {
                entries[entry + 1] = NIL;
            }
        }
    }

    /** The heap that this table takes without its keys and values, in bytes. */
    long ownBytes() {
        return 72 + arrayBytes(array.length, 4) + arrayBytes(itemNumbers.length, 8) + entryBytes();
    }

    private void trim() {
        while (size > 0 && isNil(array[size - 1])) {
            size--;
        }
    }

    private void append(LuaValue value, long number) {
        if (size == array.length) {
            resizeList(size + Math.max(4, size / 2));
        }
        setItem(size, value, number);
        size++;
    }

    private void resizeList(int capacity) {
        // Both arrays are allocated before either is stored, so that a full heap leaves the table as it was.
        long[] numbers = itemNumbers.length == 0 ? NO_NUMBERS : Arrays.copyOf(itemNumbers, capacity);
        array = Arrays.copyOf(array, capacity);
        itemNumbers = numbers;
    }

    private void absorbFollowing() {
        for (int entry = findInteger(size + 1); entry >= 0; entry = findInteger(size + 1)) {
            if (isNil(entries[entry + 1])) {
                // A traversal must not go on from this old place of a key that the list may get.
                entries[entry] = NIL;
            } else {
                appendEntry(entry);
            }
        }
    }

    /** Moves an entry's value to the end of the list, and removes its key. For -1 it appends nil. */
    private void appendEntry(int entry) {
        if (entry < 0) {
            append(NIL, 0);
        } else {
            append(entries[entry + 1], entryNumber(entry));
            entries[entry] = NIL;
            entries[entry + 1] = NIL;
        }
    }

    /** Moves what follows the first hole into entries if the list is mostly holes, as that of a queue becomes. */
    private boolean spillIfSparse() {
        int holes = 0;
        int firstHole = 0;
        for (int i = size - 1; i >= 0; i--) {
            if (isNil(array[i])) {
                holes++;
                firstHole = i;
            }
        }
        if (size < 64 || holes < size - size / 4) {
            return false;
        }
        rebuild(entriesEnd / 2 + size - holes + 1);
        for (int i = firstHole; i < size; i++) {
            if (!isNil(array[i])) {
                addEntry(LuaInteger.valueOf(i + 1), array[i], itemNumber(i));
            }
        }
        size = firstHole;
        resizeList(size);
        return true;
    }

    /** Makes room for an entry. Returns true if that has made the list longer, as when it was filled from 2 on. */
    private boolean makeRoom() {
        int live = 0;
        int indices = 0;
        int highest = 0;
        for (int entry = 0; entry < entriesEnd; entry += 2) {
            if (!isNil(entries[entry + 1])) {
                live++;
                if (entries[entry] instanceof LuaInteger index && index.v > 0) {
                    indices++;
                    highest = Math.max(highest, index.v);
                }
            }
        }
        boolean dense = indices >= MIN_DENSE_KEYS && highest <= 2L * indices;
        if (dense) {
            while (size < highest) {
                appendEntry(findInteger(size + 1));
            }
            live -= indices;
        }
        rebuild(Math.max(4, live + live / 2 + 1));
        return dense;
    }
}
