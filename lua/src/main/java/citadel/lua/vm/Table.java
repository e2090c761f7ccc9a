package citadel.lua.vm;

import static citadel.lua.vm.Unboxed.FLOAT;
import static citadel.lua.vm.Unboxed.INTEGER;
import static citadel.lua.vm.Values.isNil;

import citadel.api.PlainValue.Shape;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * A Lua table with storage of its own, in which values are {@linkplain Unboxed unboxed}. LuaJ's methods take and give
 * boxed values, as ever.
 *
 * <p>Keys 1 to {@code size} are the list, whose last item is never nil. The rest are entries in the order of insertion,
 * and key {@code size + 1} is never among them, so {@code size} is always a valid {@code #}. A removed entry keeps its
 * key until the next rebuild, so that a traversal can go on from it.
 *
 * <p>A "position" is the index of an item, or {@link #ENTRIES} plus an entry.
 */
@SuppressWarnings("ReferenceEquality") // The machine compares its values by identity.
final class Table extends LuaTable {
    /** LuaJ's hash covers every byte of a string shorter than this. */
    static final int SHORT_STRING = 32;

    static final int ENTRIES = 1 << 30;

    private static final int[] NO_BUCKETS = {0};
    private static final long[] NO_NUMBERS = {};

    /** Integer keys move from the entries to the list once there are this many, if they fill half of it. */
    private static final int MIN_DENSE_KEYS = 32;

    /** How JSON is to write a table whose keys leave it open. */
    Shape shape = Shape.UNKNOWN;

    /** The last {@link HeapWalk} that reached this. */
    int visitedBy;

    int size;

    /** Boxed keys and unboxed values by turns. An "entry" is the index of its key here. */
    LuaValue[] entries = NOVALS;

    int entriesEnd;

    /** No live entry comes before this, which keeps "take any key and remove it" from being quadratic. */
    int firstLive;

    /** The numbers of the items, and of the entries. Each is empty until it is needed. */
    private long[] itemNumbers = NO_NUMBERS;

    private long[] entryNumbers = NO_NUMBERS;

    /** Open addressing, at most half full. Each holds an entry plus 2, or 0. Full copies of a table share it. */
    private int[] buckets = NO_BUCKETS;

    /** A bit for each string that has been a key, chosen by its hash. Most searches for an absent one end here. */
    private int stringBits;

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

    /** Adds a key with no value, so that the copies of this table have a place for it. */
    void reserveKey(LuaValue key) {
        if (find(key) < 0) {
            addEntry(key, NIL, 0);
        }
    }

    /** Leaves no room for another entry. A copy then makes its own buckets before it adds one. */
    void prepareForCopies() {
        entries = Arrays.copyOf(entries, entriesEnd);
    }

    Table copy() {
        Table copy = new Table();
        if (array.length > 0) {
            copy.array = array.clone();
            copy.itemNumbers = itemNumbers.length == 0 ? NO_NUMBERS : itemNumbers.clone();
            copy.size = size;
        }
        if (entriesEnd > 0) {
            copy.entries = entries.clone();
            copy.entryNumbers = entryNumbers.length == 0 ? NO_NUMBERS : entryNumbers.clone();
            copy.entriesEnd = entriesEnd;
            copy.buckets = buckets;
            copy.stringBits = stringBits;
        }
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

    /** As {@link #rawget}, for a metamethod. */
    LuaValue field(LuaString key) {
        int entry = findString(key);
        return entry < 0 ? NIL : Unboxed.box(entries[entry + 1], entryNumber(entry));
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

    long entryNumber(int entry) {
        return entry >> 1 < entryNumbers.length ? entryNumbers[entry >> 1] : 0;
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

    /** The entry must not lie before {@link #firstLive}. */
    void setEntry(int entry, LuaValue value, long number) {
        if (Unboxed.isNumber(value)) {
            if (entryNumbers.length == 0) {
                entryNumbers = new long[entries.length >> 1];
            }
            entryNumbers[entry >> 1] = number;
        }
        if (entries[entry + 1] != value) {
            entries[entry + 1] = value;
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
        return 72
                + arrayBytes(array.length, 4)
                + arrayBytes(itemNumbers.length, 8)
                + arrayBytes(entries.length, 4)
                + arrayBytes(entryNumbers.length, 8)
                + arrayBytes(buckets.length - 1, 4);
    }

    private static long arrayBytes(long length, int elementBytes) {
        return length == 0 ? 0 : 16 + length * elementBytes;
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

    private void rebuild(int capacity) {
        LuaValue[] old = entries;
        long[] oldNumbers = entryNumbers;
        int oldEnd = entriesEnd;
        // All the arrays are allocated before any is stored, as in resizeList.
        int[] newBuckets = new int[Integer.highestOneBit(2 * capacity - 1) << 1];
        long[] numbers = oldNumbers.length == 0 ? NO_NUMBERS : new long[capacity];
        entries = new LuaValue[2 * capacity];
        entryNumbers = numbers;
        buckets = newBuckets;
        entriesEnd = 0;
        firstLive = 0;
        for (int entry = 0; entry < oldEnd; entry += 2) {
            if (!isNil(old[entry + 1])) {
                addEntry(old[entry], old[entry + 1], oldNumbers.length == 0 ? 0 : oldNumbers[entry >> 1]);
            }
        }
    }

    private void addEntry(LuaValue key, LuaValue value, long number) {
        int mask = buckets.length - 1;
        int bucket = hash(key) & mask;
        while (buckets[bucket] != 0) {
            bucket = (bucket + 1) & mask;
        }
        setEntry(entriesEnd, value, number);
        entries[entriesEnd] = key;
        stringBits |= key instanceof LuaString ? 1 << key.hashCode() : 0;
        entriesEnd += 2;
        buckets[bucket] = entriesEnd;
    }

    /** The entry of a boxed key that is not a whole number, or -1. */
    private int find(LuaValue key) {
        if (key instanceof LuaString string) {
            return findString(string);
        }
        int mask = buckets.length - 1;
        for (int bucket = hash(key) & mask; buckets[bucket] != 0 && !isNil(key); bucket = (bucket + 1) & mask) {
            if (Values.rawEqual(key, entries[buckets[bucket] - 2])) {
                return buckets[bucket] - 2;
            }
        }
        return -1;
    }

    int findString(LuaString key) {
        return (stringBits & 1 << key.hashCode()) == 0 ? -1 : search(key);
    }

    private int search(LuaString key) {
        int mask = buckets.length - 1;
        for (int bucket = hash(key) & mask; buckets[bucket] != 0; bucket = (bucket + 1) & mask) {
            int entry = buckets[bucket] - 2;
            if (entries[entry] == key || (entries[entry] instanceof LuaString other && key.raweq(other))) {
                return entry;
            }
        }
        return -1;
    }

    private int findInteger(long key) {
        int mask = buckets.length - 1;
        for (int bucket = mix(key) & mask; buckets[bucket] != 0; bucket = (bucket + 1) & mask) {
            LuaValue other = entries[buckets[bucket] - 2];
            if (other instanceof LuaInteger small
                    ? small.v == key
                    : other instanceof WideInteger wide && wide.value == key) {
                return buckets[bucket] - 2;
            }
        }
        return -1;
    }

    private static int hash(LuaValue key) {
        if (key instanceof LuaString string) {
            return hash(string);
        }
        long bits = key instanceof LuaNumber ? Unboxed.numberOf(key) : System.identityHashCode(key);
        return mix(bits);
    }

    private static int hash(LuaString key) {
        return mix(key.m_length < SHORT_STRING ? key.hashCode() : hashAllBytes(key));
    }

    private static int mix(long bits) {
        return (int) (((bits ^ bits >>> 29) * 0x9E3779B97F4A7C15L) >>> 32);
    }

    /** LuaJ's hash skips bytes of a long string, so keys that differ only there would all collide. */
    private static long hashAllBytes(LuaString string) {
        long hash = 0;
        for (int i = 0; i < string.m_length; i++) {
            hash = hash * 1_000_003 + string.luaByte(i);
        }
        return hash;
    }
}
