package citadel.lua.vm;

import static citadel.lua.vm.Values.isNil;

import citadel.api.PlainValue.Shape;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaDouble;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * A Lua table with storage of its own. LuaJ's turns a numeric string stored over a number into a number, takes
 * {@code #{1, nil, 3}} for 1, and hashes only some bytes of a long key.
 *
 * <p>Keys 1 to {@code size} are in the inherited {@code array}, whose last item is never nil. The rest are entries in
 * the order of insertion, and key {@code size + 1} is never among them, so {@code size} is always a valid {@code #}. A
 * removed entry keeps its key until the next rebuild, so that a traversal can go on from it.
 */
final class Table extends LuaTable {
    /** LuaJ's hash covers every byte of a string shorter than this. */
    static final int SHORT_STRING = 32;

    private static final int[] NO_BUCKETS = {0};

    /** How JSON is to write a table whose keys leave it open. */
    Shape shape = Shape.UNKNOWN;

    /** The last {@link HeapWalk} that reached this. */
    int visitedBy;

    private int size;

    /** Keys and values by turns. An "entry" is the index of its key here. */
    private LuaValue[] entries = NOVALS;

    /** Open addressing, at most half full. Each holds an entry plus 2, or 0. */
    private int[] buckets = NO_BUCKETS;

    private int entriesEnd;

    /** No live entry comes before this, which keeps "take any key and remove it" from being quadratic. */
    private int firstLive;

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
        Table table = new Table();
        table.array = items.clone();
        table.size = items.length;
        table.trim();
        return table;
    }

    /** {@code rawset} that is also right for a table that a host made with LuaJ's constructors. */
    static void rawsetInAny(LuaTable table, LuaValue key, LuaValue value) {
        if (!(table instanceof Table)) {
            requireValidKey(key);
            if (value instanceof LuaString) {
                table.rawset(key, TRUE); // Makes LuaJ give up an entry that can only hold numbers.
            }
        }
        table.rawset(key, value);
    }

    private static void requireValidKey(LuaValue key) {
        if (!key.isvalidkey()) {
            throw new ScriptError(isNil(key) ? "table index is nil" : "table index is NaN");
        }
    }

    boolean hasMetatable() {
        return m_metatable != null;
    }

    @Override
    public LuaValue setmetatable(@Nullable LuaValue metatable) {
        m_metatable = metatable instanceof LuaTable table ? table : null;
        return this;
    }

    @Override
    public int rawlen() {
        return size;
    }

    @Override
    public LuaValue rawget(int key) {
        return key > 0 && key <= size ? array[key - 1] : hashget(LuaInteger.valueOf(key));
    }

    @Override
    public LuaValue rawget(LuaValue key) {
        return key instanceof LuaInteger index && index.v > 0 && index.v <= size ? array[index.v - 1] : hashget(key);
    }

    @Override
    protected LuaValue hashget(LuaValue key) {
        int entry = find(key);
        return entry < 0 ? NIL : entries[entry + 1];
    }

    @Override
    public void rawset(LuaValue key, LuaValue value) {
        if (key instanceof LuaInteger index && index.v > 0 && index.v <= size + 1) {
            rawset(index.v, value);
        } else {
            hashset(key, value);
        }
    }

    @Override
    public void rawset(int key, LuaValue value) {
        if (key > 0 && key <= size) {
            array[key - 1] = value;
            if (isNil(value)) {
                trim();
            }
        } else if (key != size + 1 || isNil(value) || (size == array.length && spillIfSparse())) {
            hashset(LuaInteger.valueOf(key), value);
        } else {
            append(value);
            absorbFollowing();
        }
    }

    @Override
    public void hashset(LuaValue key, LuaValue value) {
        int entry = find(key);
        if (entry >= 0) {
            hashEntries += (isNil(value) ? 0 : 1) - (isNil(entries[entry + 1]) ? 0 : 1);
            entries[entry + 1] = value;
            firstLive = Math.min(firstLive, entry);
            return;
        }
        requireValidKey(key);
        if (!isNil(value)) {
            if (entriesEnd == entries.length) {
                rebuild(Math.max(4, hashEntries + hashEntries / 2 + 1));
            }
            addEntry(key, value);
            hashEntries++;
        }
    }

    /** Sets the keys after {@code skipped}, nils included, as a constructor does. */
    void setRange(int skipped, LuaValue[] source, int start, int count) {
        while (size < skipped + count) {
            append(takeEntry(size + 1));
        }
        System.arraycopy(source, start, array, skipped, count);
        absorbFollowing();
        trim();
    }

    /** Copies a range of items in one go, if both it and its target lie in the list. Keys count from 1. */
    boolean moveWithinList(long from, long count, long to) {
        if (Math.min(from, to) < 1 || count > size - Math.max(from, to) + 1) {
            return false;
        }
        System.arraycopy(array, (int) from - 1, array, (int) to - 1, (int) count);
        trim();
        return true;
    }

    @Override
    public Varargs next(LuaValue key) {
        int position = positionAfter(key);
        return position < 0 ? NIL : varargsOf(keyAt(position), valueAt(position));
    }

    /** Where the pair after a key is, or -1 at the end. Nil comes before the first key. */
    int positionAfter(LuaValue key) {
        if (isNil(key)) {
            return positionFrom(0);
        }
        boolean couldBeListed = key instanceof LuaInteger index && index.v > 0;
        if (couldBeListed && key.toint() <= size) {
            return positionFrom(key.toint());
        }
        int entry = find(key);
        if (entry < 0 && !couldBeListed) {
            throw new ScriptError("invalid key to 'next'");
        }
        // An index that is not found was at the end of the list, and has been removed during the traversal.
        return positionFrom(entry < 0 ? size : size + entry / 2 + 1);
    }

    private int positionFrom(int start) {
        for (int position = start; position < size; position++) {
            if (!isNil(array[position])) {
                return position;
            }
        }
        while (firstLive < entriesEnd && isNil(entries[firstLive + 1])) {
            firstLive += 2;
        }
        for (int entry = Math.max(2 * (start - size), firstLive); entry < entriesEnd; entry += 2) {
            if (!isNil(entries[entry + 1])) {
                return size + entry / 2;
            }
        }
        return -1;
    }

    /** One past the last position. Positions whose value is nil are holes or removed entries. */
    int positionCount() {
        return size + entriesEnd / 2;
    }

    LuaValue keyAt(int position) {
        return position < size ? LuaInteger.valueOf(position + 1) : entries[2 * (position - size)];
    }

    LuaValue valueAt(int position) {
        return position < size ? array[position] : entries[2 * (position - size) + 1];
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
            boolean keyGone = unreachable.test(entries[entry]);
            if (!isNil(entries[entry + 1]) && (keyGone || unreachable.test(entries[entry + 1]))) {
                entries[entry + 1] = NIL;
                hashEntries--;
            }
            if (keyGone) {
                entries[entry] = NIL;
            }
        }
    }

    /** The heap that this table takes without its keys and values, in bytes. */
    long ownBytes() {
        return 56
                + (array.length == 0 ? 0 : 16 + 4L * array.length)
                + (entries.length == 0 ? 0 : 32 + 4L * entries.length + 4L * buckets.length);
    }

    private void trim() {
        while (size > 0 && isNil(array[size - 1])) {
            size--;
        }
    }

    private void append(LuaValue value) {
        if (size == array.length) {
            array = Arrays.copyOf(array, size + Math.max(4, size / 2));
        }
        array[size++] = value;
    }

    private void absorbFollowing() {
        for (LuaValue value = takeEntry(size + 1); !isNil(value); value = takeEntry(size + 1)) {
            append(value);
        }
    }

    /** Removes an entry, key and all, and gives its value. */
    private LuaValue takeEntry(int key) {
        int entry = entriesEnd == 0 ? -1 : find(LuaInteger.valueOf(key));
        if (entry < 0) {
            return NIL;
        }
        LuaValue value = entries[entry + 1];
        entries[entry] = NIL;
        entries[entry + 1] = NIL;
        hashEntries -= isNil(value) ? 0 : 1;
        return value;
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
        for (int i = firstHole; i < size; i++) {
            if (!isNil(array[i])) {
                hashset(LuaInteger.valueOf(i + 1), array[i]);
            }
        }
        size = firstHole;
        array = Arrays.copyOf(array, size);
        return true;
    }

    private int find(LuaValue key) {
        int mask = buckets.length - 1;
        for (int bucket = hash(key) & mask; buckets[bucket] != 0; bucket = (bucket + 1) & mask) {
            int entry = buckets[bucket] - 2;
            if (Values.identical(entries[entry], key) ? !isNil(key) : Values.rawEqual(key, entries[entry])) {
                return entry;
            }
        }
        return -1;
    }

    private void addEntry(LuaValue key, LuaValue value) {
        int mask = buckets.length - 1;
        int bucket = hash(key) & mask;
        while (buckets[bucket] != 0) {
            bucket = (bucket + 1) & mask;
        }
        entries[entriesEnd++] = key;
        entries[entriesEnd++] = value;
        buckets[bucket] = entriesEnd;
    }

    private void rebuild(int capacity) {
        LuaValue[] old = entries;
        int oldEnd = entriesEnd;
        // Both arrays are allocated before either is stored, so that a full heap leaves the table as it was.
        int[] newBuckets = new int[Integer.highestOneBit(2 * capacity - 1) << 1];
        entries = new LuaValue[2 * capacity];
        buckets = newBuckets;
        entriesEnd = 0;
        firstLive = 0;
        for (int entry = 0; entry < oldEnd; entry += 2) {
            if (!isNil(old[entry + 1])) {
                addEntry(old[entry], old[entry + 1]);
            }
        }
    }

    private static int hash(LuaValue key) {
        long bits;
        if (key instanceof LuaString string) {
            bits = string.m_length < SHORT_STRING ? string.hashCode() : hashAllBytes(string);
        } else if (key instanceof LuaInteger integer) {
            bits = integer.v;
        } else if (key instanceof LuaDouble) {
            bits = Double.doubleToRawLongBits(key.todouble());
            bits ^= bits >>> 29;
        } else {
            bits = key.hashCode();
        }
        return (int) ((bits * 0x9E3779B97F4A7C15L) >>> 32);
    }

    private static long hashAllBytes(LuaString string) {
        long hash = 0;
        for (int i = 0; i < string.m_length; i++) {
            hash = hash * 1_000_003 + string.luaByte(i);
        }
        return hash;
    }
}
