package citadel.server.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.api.ArgumentException;
import citadel.api.Database;
import citadel.api.Database.Entry;
import citadel.api.Database.Page;
import citadel.api.DatabaseException;
import citadel.api.DatabaseException.Reason;
import citadel.api.PlainValue;
import citadel.api.PlainValue.Shape;
import citadel.engine.db.DatabaseBackend;
import citadel.engine.db.Databases;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What every kind of database must do alike. */
@Timeout(120)
abstract class DatabaseContract {
    /** Values at the edges of what a plain value can be. */
    static final List<PlainValue> AWKWARD_VALUES = Stream.of(
                    true,
                    false,
                    0,
                    Long.MIN_VALUE,
                    Long.MAX_VALUE,
                    (1L << 53) + 1,
                    5.0,
                    -0.0,
                    0.1,
                    1e300,
                    Double.MIN_VALUE,
                    Double.NaN,
                    Double.NEGATIVE_INFINITY,
                    "",
                    "5",
                    "é\0\"\\\r\n\u2028😀",
                    new byte[] {0, -1, -128, 10},
                    List.of(),
                    Map.of(),
                    PlainValue.EMPTY_TABLE,
                    Arrays.asList(1, null, List.of(2.0)),
                    Map.of("float", "NaN"),
                    Map.of("a", Map.of("", false)),
                    PlainValue.table(
                            Shape.UNKNOWN,
                            List.of(PlainValue.of("item")),
                            List.of(
                                    field("z", 1),
                                    field(7, 2),
                                    field(0.5, 3),
                                    field(true, 4),
                                    field(new byte[] {-1}, 5))))
            .map(PlainValue::of)
            .toList();

    DatabaseBackend backend;
    Databases databases;
    Database db;
    final AtomicLong nanos = new AtomicLong();

    /** An empty database. */
    abstract DatabaseBackend create();

    @BeforeEach
    void open() {
        backend = create();
        databases = new Databases(backend, nanos::get, null);
        db = databases.withoutScope();
    }

    private static Map.Entry<PlainValue, PlainValue> field(Object key, Object value) {
        return Map.entry(PlainValue.of(key), PlainValue.of(value));
    }

    static DatabaseException failure(CompletableFuture<?> call) {
        Throwable thrown = call.handle((value, failure) -> failure).join();
        assertThat(thrown).as("the call's failure").isNotNull();
        return (DatabaseException) (thrown instanceof CompletionException ? thrown.getCause() : thrown);
    }

    static void joinAll(Stream<? extends CompletableFuture<?>> calls) {
        calls.toList().forEach(CompletableFuture::join);
    }

    private List<String> keys(String prefix) {
        return keys(db.list(prefix).join().entries());
    }

    private static List<String> keys(List<Entry> entries) {
        return entries.stream().map(Entry::key).toList();
    }

    private void putAll(String... keys) {
        joinAll(Stream.of(keys).map(key -> db.put(key, key)));
    }

    @Test
    void aKeyIsMissingUntilItIsPutAndAfterItIsDeleted() {
        assertThat(db.get("a").join()).isEqualTo(PlainValue.NIL);
        assertThat(keys("")).isEmpty();
        assertThat(db.top("", 5).join()).isEmpty();
        db.delete("a").join();
        db.put("a", 1).join();
        db.put("a", "two").join();
        assertThat(db.get("a").join().asString()).isEqualTo("two");
        db.delete("a").join();

        assertThat(db.get("a").join()).isEqualTo(PlainValue.NIL);
        assertThat(keys("")).isEmpty();
    }

    @Test
    void valuesAreKeptExactly() {
        for (PlainValue value : AWKWARD_VALUES) {
            db.put("value", value).join();
            assertThat(db.get("value").join().toBytes()).as("%s", value).isEqualTo(value.toBytes());
        }
    }

    @Test
    void theLargestKeyAndValueFitAndLargerOnesAreRefused() {
        // Random, so that neither can be compressed to fit an index.
        Random random = new Random(1);
        String key = random.ints(1022, '0', 'z').mapToObj(Character::toString).collect(Collectors.joining()) + ":x";
        byte[] value = new byte[(1 << 20) - 48];
        random.nextBytes(value);

        assertThat(db.add(key, 1).join().asLong()).isEqualTo(1);
        db.put(key, value).join();

        assertThat(db.get(key).join().asBytes()).isEqualTo(value);
        assertThatThrownBy(() -> db.get(key + "x")).hasMessage("a key may have 1024 bytes");
        assertThatThrownBy(() -> db.get("é".repeat(513))).hasMessage("a key may have 1024 bytes");
        assertThatThrownBy(() -> db.get("")).hasMessage("a key cannot be empty");
        assertThatThrownBy(() -> db.get("\ud800")).hasMessageContaining("surrogate");
        assertThatThrownBy(() -> db.put("a", new byte[value.length + 1])).hasMessage("a value may take 1 MiB");
        assertThatThrownBy(() -> db.put("a", PlainValue.NIL)).hasMessageContaining("use delete");
    }

    @Test
    void keysSortAndMatchByTheirBytes() {
        List<String> sorted = List.of(
                "A", "B", "a", "a\0", "a\0b", "a ", "a%", "a%b", "a'", "a\\", "a_", "ab", "e", "e\u0301", "z", "é",
                "\uffff", "😀");
        List<String> shuffled = new ArrayList<>(sorted);
        Collections.shuffle(shuffled, new Random(1));
        putAll(shuffled.toArray(String[]::new));

        assertThat(keys("")).isEqualTo(sorted);
        assertThat(keys("A")).containsExactly("A");
        assertThat(keys("a%")).containsExactly("a%", "a%b");
        assertThat(keys("a_")).containsExactly("a_");
        assertThat(keys("a\0")).containsExactly("a\0", "a\0b");
        assertThat(keys("e")).containsExactly("e", "e\u0301");
        sorted.forEach(key -> assertThat(db.get(key).join().asString()).isEqualTo(key));
    }

    @Test
    void pagesGiveEachKeyOnceAndTheLastHasNoNext() {
        putAll("p", "p:1", "p:1\0", "p:2", "p:3", "p;");

        Page first = db.list("p:", null, 2).join();
        db.delete("p:1\0").join();
        Page second = db.list("p:", first.next(), 2).join();

        assertThat(keys(first.entries())).containsExactly("p:1", "p:1\0");
        assertThat(keys(second.entries())).containsExactly("p:2", "p:3");
        assertThat(second.next()).isNull();
        assertThat(keys(db.list("p:", "a", 1).join().entries())).containsExactly("p:1");
        assertThat(db.list("p:", "z", 1).join()).isEqualTo(new Page(List.of(), null));
    }

    @Test
    void aPageOfLargeValuesEndsEarly() {
        joinAll(IntStream.range(0, 7).mapToObj(i -> db.put("big" + i, new byte[400_000])));

        List<Integer> sizes = new ArrayList<>();
        String after = null;
        do {
            Page page = db.list("big", after, 1000).join();
            sizes.add(page.entries().size());
            after = page.next();
        } while (after != null);

        assertThat(sizes).containsExactly(3, 3, 1);
    }

    @Test
    void addKeepsIntegersExactAndRefusesWhatItCannotAdd() {
        db.put("text", "5").join();
        db.put("most", Long.MAX_VALUE - 1).join();

        assertThat(db.add("n", -2).join()).isEqualTo(PlainValue.of(-2));
        assertThat(db.add("n", 0.5).join()).isEqualTo(PlainValue.of(-1.5));
        assertThat(db.add("most", 1).join()).isEqualTo(PlainValue.of(Long.MAX_VALUE));
        assertThat(failure(db.add("most", 1))).hasMessage("the sum does not fit in 64 bits; nothing was written");
        assertThat(failure(db.add("text", 1)).reason()).isEqualTo(Reason.REJECTED);
        assertThat(db.get("most").join().asLong()).isEqualTo(Long.MAX_VALUE);
        assertThatThrownBy(() -> db.add("n", Double.NaN)).isInstanceOf(ArgumentException.class);
    }

    @Test
    void aBadAdditionFailsAloneAmongOthers() {
        db.put("text", "x").join();

        List<CompletableFuture<PlainValue>> calls = IntStream.range(0, 200)
                .mapToObj(i -> db.add(i == 100 ? "text" : "n", 1))
                .toList();

        assertThat(failure(calls.get(100))).hasMessage("cannot add to a stored string; nothing was written");
        assertThat(calls.get(199).join().asLong()).isEqualTo(199);
    }

    @Test
    void topOrdersIntegersAndFloatsExactlyAndTiesByKey() {
        List<Number> falling = List.of(
                Double.POSITIVE_INFINITY,
                0x1p63,
                Long.MAX_VALUE,
                Long.MAX_VALUE - 1,
                (1L << 53) + 1,
                0x1p53,
                (1L << 53) - 1,
                10,
                9.5,
                2,
                Double.MIN_VALUE,
                0,
                -Double.MIN_VALUE,
                -1,
                -0x1p53,
                -(1L << 53) - 1,
                Long.MIN_VALUE + 1,
                Long.MIN_VALUE,
                -1e300,
                Double.NEGATIVE_INFINITY);
        // The keys rise as the numbers do, so a false tie would show.
        joinAll(IntStream.range(0, falling.size()).mapToObj(i -> db.put("s:" + (99 - i), falling.get(i))));
        joinAll(Stream.of(Double.NaN, "1234", true, List.of(1)).map(other -> db.put("s:not" + other, other)));
        joinAll(Map.of("t:b", 0, "t:B", -0.0, "t:a", 0.0, "t:c", 0).entrySet().stream()
                .map(tie -> db.put(tie.getKey(), tie.getValue())));

        assertThat(db.top("s:", 100).join().stream()
                        .map(entry -> entry.value().toJava())
                        .map(PlainValue::of))
                .containsExactlyElementsOf(falling.stream().map(PlainValue::of).toList());
        assertThat(keys(db.top("t:", 3).join())).containsExactly("t:B", "t:a", "t:b");
    }

    @Test
    void topAgreesWithSortingForAnyPrefix() {
        Random random = new Random(2);
        Map<String, Integer> scores = new TreeMap<>();
        for (int i = 0; i < 600; i++) {
            scores.put(word(random, 1 + random.nextInt(5)), random.nextInt(40));
        }
        joinAll(scores.entrySet().stream().map(score -> db.put(score.getKey(), score.getValue())));
        // A key leaves the ranking when it stops being a number.
        for (String key : List.copyOf(scores.keySet()).subList(0, 20)) {
            scores.remove(key);
            db.put(key, "gone").join();
        }

        for (int i = 0; i < 100; i++) {
            String prefix = word(random, random.nextInt(4));
            assertThat(keys(db.top(prefix, 7).join()))
                    .as(prefix)
                    .isEqualTo(scores.keySet().stream()
                            .filter(key -> key.startsWith(prefix))
                            .sorted(Comparator.comparing(key -> -scores.get(key)))
                            .limit(7)
                            .toList());
        }
    }

    private static String word(Random random, int length) {
        return random.ints(length, 0, 4)
                .mapToObj(i -> "ab:/".substring(i, i + 1))
                .collect(Collectors.joining());
    }

    @Test
    void anUpdateWritesRemovesOrLeavesAlone() {
        assertThat(db.update("k", old -> old.asLong(40) + 2).join()).contains(PlainValue.of(42));
        assertThat(db.update("k", old -> null).join()).isEmpty();
        assertThatThrownBy(db.update("k", PlainValue::asString)::join).hasCauseInstanceOf(IllegalStateException.class);
        assertThatThrownBy(db.update(List.of("k"), old -> Map.of("k", 1, "other", 1))::join)
                .hasMessageContaining("'other', which is not one of the update's keys");
        assertThat(db.get("k").join().asLong()).isEqualTo(42);
        assertThat(db.update("k", old -> PlainValue.NIL).join()).contains(PlainValue.NIL);
        // A key that is only read stays missing.
        db.update(List.of("read", "written"), old -> Map.of("written", 1)).join();

        assertThat(keys("")).containsExactly("written");
        assertThatThrownBy(() -> db.update(List.of("a", "a"), old -> old)).hasMessageContaining("the same key twice");
    }

    @Test
    void aFunctionThatThrowsAnErrorFreesItsKey() {
        CompletableFuture<?> update = db.update("k", old -> {
            throw new OutOfMemoryError("the function's");
        });

        assertThat(db.add("k", 1)).succeedsWithin(Duration.ofSeconds(20));
        assertThatThrownBy(update::join).hasCauseInstanceOf(OutOfMemoryError.class);
    }

    @Test
    void anUpdateRunsAgainIfItsKeyWasChangedRemovedOrMadeMeanwhile() {
        Database other = databases.withoutScope();
        Iterator<Supplier<CompletableFuture<?>>> interferences = List.<Supplier<CompletableFuture<?>>>of(
                        () -> other.put("k", 1),
                        () -> other.delete("k").thenCompose(none -> other.put("k", 1.0)),
                        () -> other.delete("k"),
                        () -> other.put("k", 7),
                        () -> other.get("k"))
                .iterator();
        List<String> seen = new CopyOnWriteArrayList<>();

        // That the other calls finish inside the function shows that it holds nothing.
        Optional<PlainValue> written = db.update("k", old -> {
                    seen.add(old.toString());
                    interferences.next().get().join();
                    return old.asLong(0) + 100;
                })
                .join();

        assertThat(seen).containsExactly("nil", "1", "1.0", "nil", "7");
        assertThat(written).contains(PlainValue.of(107));
    }

    @Test
    void anUpdateThatAlwaysLosesGivesUpAfterThirtySeconds() {
        Database other = databases.withoutScope();

        DatabaseException failure = failure(db.update("k", old -> {
            nanos.addAndGet(Duration.ofSeconds(10).toNanos());
            other.add("k", 1).join();
            return "never";
        }));

        assertThat(failure).hasMessage("other writes kept changing 'k' for 30 s; nothing was written");
        assertThat(db.get("k").join().asLong()).isEqualTo(3);
    }

    @Test
    void oneScopesCallsOnAKeyTakeEffectInTheOrderMade() {
        Random random = new Random(3);
        long[] expected = new long[2];
        List<Runnable> checks = new ArrayList<>();
        for (int i = 0; i < 400; i++) {
            int which = random.nextInt(2);
            String key = "k" + which;
            switch (random.nextInt(6)) {
                case 0 -> {
                    expected[which] = i;
                    checks.add(db.put(key, i)::join);
                }
                case 1 -> {
                    expected[which] = 0;
                    checks.add(db.delete(key)::join);
                }
                case 2 -> checks.add(gives(db.add(key, 3), expected[which] += 3));
                case 3 ->
                    checks.add(gives(
                            db.update(key, old -> old.asLong(0) * 2).thenApply(Optional::orElseThrow),
                            expected[which] *= 2));
                case 4 -> {
                    expected = new long[] {expected[1], expected[0]};
                    checks.add(
                            db.update(List.of("k0", "k1"), old -> Map.of("k0", old.get("k1"), "k1", old.get("k0")))
                                    ::join);
                }
                default -> checks.add(gives(db.get(key), expected[which]));
            }
        }

        checks.forEach(Runnable::run);
    }

    private static Runnable gives(CompletableFuture<PlainValue> call, long expected) {
        return () -> assertThat(call.join().asLong(0)).isEqualTo(expected);
    }

    @Test
    void manyScopesThatRaceForOneKeyNeedOnlyAFewTriesEach() {
        AtomicInteger tries = new AtomicInteger();

        joinAll(IntStream.range(0, 200)
                .mapToObj(i -> databases.withoutScope().update("k", old -> {
                    tries.incrementAndGet();
                    return old.asLong(0) + 1;
                })));

        assertThat(db.get("k").join().asLong()).isEqualTo(200);
        // If all the losers tried again at once, there would be about 20,000.
        assertThat(tries.get()).isLessThan(4000);
    }
}
