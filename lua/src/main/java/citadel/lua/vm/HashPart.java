package citadel.lua.vm;

import static citadel.lua.vm.Values.isNil;

import java.util.Arrays;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/**
 * The part of a {@link Table} that holds every key outside its list, in the order of insertion. A removed entry keeps its
 * key until the next rebuild, so that a traversal can go on from it. It is a superclass so that a table is one object.
 */
@SuppressWarnings("ReferenceEquality") // The machine compares its values by identity.
abstract class HashPart extends LuaTable {
    /** LuaJ's hash covers every byte of a string shorter than this. */
    static final int SHORT_STRING = 32;

    private static final int[] NO_BUCKETS = {0};

    static final long[] NO_NUMBERS = {};

    /** Boxed keys and unboxed values by turns. An "entry" is the index of its key here. */
    LuaValue[] entries = NOVALS;

    /** The numbers of the entries. It is empty until one is needed. */
    private long[] entryNumbers = NO_NUMBERS;

    int entriesEnd;

    /** No live entry comes before this, which keeps "take any key and remove it" from being quadratic. */
    int firstLive;

    /** Open addressing, at most half full. Each holds an entry plus 2, or 0. Full copies of a table share it. */
    private int[] buckets = NO_BUCKETS;

    /** A bit for each string that has been a key, chosen by its hash. Most searches for an absent one end here. */
    private int stringBits;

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

    /** As {@link #rawget}, for a metamethod. */
    LuaValue field(LuaString key) {
        int entry = findString(key);
        return entry < 0 ? NIL : Unboxed.box(entries[entry + 1], entryNumber(entry));
    }

    long entryNumber(int entry) {
        return entry >> 1 < entryNumbers.length ? entryNumbers[entry >> 1] : 0;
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

    static long arrayBytes(long length, int elementBytes) {
        return length == 0 ? 0 : 16 + length * elementBytes;
    }

    void rebuild(int capacity) {
        LuaValue[] old = entries;
        long[] oldNumbers = entryNumbers;
        int oldEnd = entriesEnd;
        // All the arrays are allocated before any is stored, so that a full heap leaves the table as it was.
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

    void addEntry(LuaValue key, LuaValue value, long number) {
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
    int find(LuaValue key) {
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

    int findInteger(long key) {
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

    void copyEntriesOf(HashPart original) {
        if (original.entriesEnd > 0) {
            entries = original.entries.clone();
            entryNumbers = original.entryNumbers.length == 0 ? NO_NUMBERS : original.entryNumbers.clone();
            entriesEnd = original.entriesEnd;
            buckets = original.buckets;
            stringBits = original.stringBits;
        }
    }

    long entryBytes() {
        return arrayBytes(entries.length, 4) + arrayBytes(entryNumbers.length, 8) + arrayBytes(buckets.length - 1, 4);
    }
}
