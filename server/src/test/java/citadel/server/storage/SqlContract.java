package citadel.server.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import citadel.api.Database;
import citadel.api.DatabaseException.Reason;
import citadel.api.PlainValue;
import citadel.engine.db.DatabaseBackend;
import citadel.engine.db.Databases;
import citadel.engine.metrics.Metrics;
import citadel.fixtures.Integration;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.config.StorageSettings;
import citadel.testing.RecordedLog;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What SQLite and PostgreSQL must both do, beyond a database in memory. */
abstract class SqlContract extends DatabaseContract {
    /** Long enough for a cold JVM on a busy machine. */
    static final int PATIENT_MILLIS = 60_000;

    @RegisterExtension
    final RecordedLog log = new RecordedLog();

    @TempDir
    Path folder;

    final List<SqlDatabase> opened = new ArrayList<>();
    /** Of the database that was opened last. */
    Metrics metrics;
    /** The TOML that names the test's database. */
    String place;

    /** TOML that names a new, empty database. */
    abstract String newPlace();

    /** A statement that makes the database refuse to store the key "poison". */
    abstract String refusePoison();

    /** Makes the database refuse every write until the result is closed, as another program would. */
    Connection lock() throws SQLException {
        Connection connection = connect(place);
        SqlEngine.of(settings(place, PATIENT_MILLIS)).beginImport(connection);
        return connection;
    }

    @Override
    DatabaseBackend create() {
        place = newPlace();
        return backend(place, PATIENT_MILLIS);
    }

    @AfterEach
    void closeAll() {
        opened.forEach(SqlDatabase::close);
    }

    static StorageSettings settings(String place, int timeoutMillis) {
        try {
            return Settings.parse(place + "\nstorage.timeout_ms = " + timeoutMillis)
                    .storage();
        } catch (ConfigException e) {
            throw new AssertionError(e);
        }
    }

    SqlDatabase backend(String place, int timeoutMillis) {
        metrics = new Metrics();
        opened.add(new SqlDatabase(settings(place, timeoutMillis), metrics));
        return opened.get(opened.size() - 1);
    }

    /** Opens a database as another node would. */
    Database node(String place, int timeoutMillis) {
        return new Databases(backend(place, timeoutMillis), System::nanoTime, metrics).withoutScope();
    }

    /** A node whose calls fail after a second, and which has already reached the database. */
    Database impatientNode() {
        Database node = node(place, 1000);
        awaitWorking(node);
        return node;
    }

    static void awaitWorking(Database node) {
        await().atMost(Duration.ofSeconds(60))
                .ignoreExceptions()
                .until(() -> node.put("probe", 1).join() == null);
    }

    static Connection connect(String place) throws SQLException {
        return SqlEngine.of(settings(place, PATIENT_MILLIS))
                .open(Duration.ofMinutes(1), true)
                .getConnection();
    }

    void sql(String statement) throws SQLException {
        try (Connection connection = connect(place)) {
            Entries.execute(connection, statement);
        }
    }

    double metric(String series) {
        return metrics.scrape()
                .lines()
                .filter(line -> line.startsWith(series + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
                .findFirst()
                .orElseThrow();
    }

    static Backups backups(String place) {
        return new Backups(settings(place, PATIENT_MILLIS));
    }

    static String export(String place) throws IOException {
        StringWriter text = new StringWriter();
        backups(place).exportTo(text);
        return text.toString();
    }

    static long load(String place, String export, boolean replace) throws IOException {
        return backups(place).importFrom(new ByteArrayInputStream(export.getBytes(UTF_8)), "in", replace);
    }

    static String exportOfVersion1() throws IOException {
        try (InputStream file = SqlContract.class.getResourceAsStream("export-1.jsonl")) {
            return new String(file.readAllBytes(), UTF_8);
        }
    }

    /** What the released export and database file hold. */
    static void assertHasTheReleasedEntries(Database db) {
        for (int i = 0; i < AWKWARD_VALUES.size(); i++) {
            assertThat(db.get("value:" + (10 + i)).join().toBytes())
                    .isEqualTo(AWKWARD_VALUES.get(i).toBytes());
        }
        // A new number must rank among the stored ones.
        db.put("wins:new", 4).join();
        assertThat(db.top("wins:", 9).join().stream().map(Database.Entry::key))
                .containsExactly("wins:zoë", "wins:new", "wins:steam:1", "wins:ann");
    }

    @Test
    void closingFinishesTheWritesThatWereMadeAndTheyLast() {
        List<CompletableFuture<PlainValue>> sums =
                IntStream.range(0, 500).mapToObj(i -> db.add("n", 1)).toList();
        opened.get(0).close();

        joinAll(sums.stream());
        assertThat(failure(db.get("n"))).hasMessage("the server has stopped; nothing was written");
        assertThat(node(place, PATIENT_MILLIS).get("n").join().asLong()).isEqualTo(500);
    }

    @Test
    void writesThatWaitTogetherShareACommitAndOneThatIsRefusedFailsAlone() throws SQLException {
        db.put("first", 1).join();
        sql(refusePoison());
        List<CompletableFuture<PlainValue>> calls;
        Connection lock = lock();
        try (lock) {
            calls = IntStream.range(0, 200)
                    .mapToObj(i -> db.add(i == 77 ? "poison" : "n", 1))
                    .toList();
        }

        assertThat(failure(calls.get(77)).reason()).isEqualTo(Reason.REJECTED);
        assertThat(calls.get(199).join().asLong()).isEqualTo(199);
        assertThat(metric("citadel_db_commits_total")).isLessThan(20);
        await().until(() -> metric("citadel_db_calls_seconds_count{kind=\"write\"}") == 200);
        assertThat(metric("citadel_db_failures_total{kind=\"write\"}")).isEqualTo(1);
    }

    @Test
    @Integration
    void whileItIsLockedWritesFailForCertainAndReadsWork() throws SQLException {
        Database node = impatientNode();

        Connection lock = lock();
        try (lock) {
            List<CompletableFuture<?>> calls =
                    List.of(node.add("n", 1), node.put("p", 1), node.update("n", old -> 5), node.update("n", old -> 6));
            assertThat(db.get("probe").join().asLong()).isEqualTo(1);
            calls.forEach(call -> assertThat(failure(call).reason()).isEqualTo(Reason.UNAVAILABLE));
        }

        awaitWorking(node);
        assertThat(db.list("").join().entries()).extracting(Database.Entry::key).containsExactly("probe");
        assertThat(log.text()).contains("ERROR");
    }

    @Test
    void theQueueOfAllRoomsIsBounded() throws SQLException {
        db.put("first", 1).join();
        var write = new DatabaseBackend.Write(List.of("k"), false, 50 << 20, old -> old);
        List<CompletableFuture<?>> taken;
        Connection lock = lock();
        try (lock) {
            taken = List.of(backend.write(write), backend.write(write));
            assertThat(failure(backend.write(write)).reason()).isEqualTo(Reason.BUSY);
        }

        joinAll(taken.stream());
        await().until(() -> metric("citadel_db_waiting") == 0);
        backend.write(write).join();
        assertThat(metric("citadel_refusals_total{reason=\"database_calls\"}")).isEqualTo(1);
    }

    @Test
    void nodesMayMakeTheSchemaAtOnce() {
        List<Database> nodes =
                Stream.generate(() -> node(place, PATIENT_MILLIS)).limit(6).toList();

        joinAll(nodes.stream().map(node -> node.add("n", 1)));

        assertThat(db.get("n").join().asLong()).isEqualTo(6);
    }

    @Test
    @Integration
    void tradesInOppositeDirectionsOnTwoNodesKeepTheTotalAndAnExportSeesNoHalfOfOne() throws IOException {
        // The export reads these on different pages.
        joinAll(IntStream.range(0, 1500).mapToObj(i -> db.put("m" + i, true)));
        Database other = node(place, PATIENT_MILLIS);
        List<CompletableFuture<?>> trades = new ArrayList<>();
        for (int i = 0; i < 150; i++) {
            trades.add(trade(db, "a", "z", 3));
            trades.add(trade(other, "z", "a", 1));
        }

        do {
            assertThat(Pattern.compile("\"[az]\",\"value\":(-?\\d+)")
                            .matcher(export(place))
                            .results()
                            .mapToLong(found -> Long.parseLong(found.group(1)))
                            .sum())
                    .isZero();
        } while (!trades.stream().allMatch(CompletableFuture::isDone));

        joinAll(trades.stream());
        assertThat(db.get("z").join().asLong()).isEqualTo(300);
    }

    private static CompletableFuture<?> trade(Database db, String from, String to, int gold) {
        return db.update(
                List.of(from, to),
                old -> Map.of(
                        from, old.get(from).asLong(0) - gold, to, old.get(to).asLong(0) + gold));
    }

    @Test
    void aSlowRoomGetsItsTurnOnAKeyThatAnotherUpdatesWithoutPause() {
        Database quick = databases.withoutScope();
        AtomicReference<CompletableFuture<?>> nextWrite = new AtomicReference<>();
        CompletableFuture<?> slow = db.update("k", old -> {
            nanos.addAndGet(Duration.ofSeconds(1).toNanos());
            // It is as slow as the other room needs it to be, up to 50 ms.
            nextWrite.set(new CompletableFuture<>().completeOnTimeout(null, 50, TimeUnit.MILLISECONDS));
            nextWrite.get().join();
            return old.asLong(0) + 1_000_000;
        });

        long writes = 0;
        for (; !slow.isDone(); writes++) {
            quick.update("k", old -> old.asLong(0) + 1).join();
            Optional.ofNullable(nextWrite.get()).ifPresent(waiting -> waiting.complete(null));
        }

        slow.join();
        assertThat(db.get("k").join().asLong()).isEqualTo(1_000_000 + writes);
    }

    @Test
    void aNewerSchemaIsRefusedUntouchedUntilItIsPutRight() throws SQLException {
        db.put("k", 1).join();
        sql("UPDATE citadel_schema SET version = 2");
        Database node = node(place, PATIENT_MILLIS);

        assertThat(failure(node.put("k", 2))).hasMessageContaining("version 2 of the schema");
        assertThat(failure(node.get("k"))).hasMessageContaining("run a newer release");
        assertThatThrownBy(() -> export(place)).hasMessageContaining("version 2 of the schema");
        assertThatThrownBy(() -> load(place, exportOfVersion1(), true)).hasMessageContaining("version 2 of the schema");

        sql("UPDATE citadel_schema SET version = 1");
        assertThat(node.get("k").join().asLong()).isEqualTo(1);
    }

    @Test
    void anotherProgramsTableOfTheSameNameIsRefused() throws SQLException {
        sql("CREATE TABLE citadel_entries (id integer)");

        assertThat(failure(db.put("k", 1))).hasMessageContaining("tables that this server did not make");
        assertThatThrownBy(() -> sql("SELECT * FROM citadel_schema")).isInstanceOf(SQLException.class);
    }

    @Test
    void aDamagedValueIsAnErrorAndNotAMissingKey() throws SQLException {
        db.put("k", 1).join();
        sql("UPDATE citadel_entries SET value = key");

        assertThat(failure(db.get("k"))).hasMessageContaining("a stored value is damaged");
        assertThat(failure(db.update("k", old -> 1))).hasMessageContaining("a stored value is damaged");
        assertThatThrownBy(() -> export(place)).hasMessageContaining("at the key 'k'");
        db.put("k", 2).join();
        assertThat(db.get("k").join().asLong()).isEqualTo(2);
    }

    @Test
    void theExportOfVersion1ImportsAndComesOutTheSame() throws IOException {
        assertThat(load(place, exportOfVersion1(), false)).isEqualTo(AWKWARD_VALUES.size() + 3);

        assertThat(export(place)).isEqualTo(exportOfVersion1());
        assertHasTheReleasedEntries(db);
    }

    @Test
    void anImportReplacesOnlyWhenToldToAndThenWholeOrNotAtAll() throws IOException {
        assertThatThrownBy(() -> export(place)).hasMessageContaining("no game has written here yet");
        joinAll(IntStream.range(0, 2500).mapToObj(i -> db.put("k" + i, i)));
        String whole = export(place);
        db.put("later", 1).join();
        String before = export(place);

        assertThatThrownBy(() -> load(place, whole, false)).hasMessageContaining("add --replace");
        assertThatThrownBy(() -> load(place, whole.substring(0, whole.lastIndexOf('{')), true))
                .hasMessageContaining("cut short")
                .hasMessageEndingWith("nothing was imported");
        assertThatThrownBy(() -> load(place, whole.replace("\"k999\"", "\"k0\""), true))
                .hasMessageContaining("the key 'k0' is in the export twice");
        assertThat(export(place)).isEqualTo(before);

        assertThat(load(place, whole, true)).isEqualTo(2500);
        assertThat(db.get("later").join().isNil()).isTrue();
        assertThat(export(place)).isEqualTo(whole);
    }

    @Test
    @Integration
    void topTakesNoLongerOnALargeLeaderboardAmongManyOtherKeys() throws Exception {
        StringBuilder text = new StringBuilder("{\"citadel_export\":1}\n");
        for (int i = 0; i < 40_000; i++) {
            text.append("{\"key\":\"" + (i % 2 == 0 ? "wins:" : "gold:") + i + "\",\"value\":" + i + "}\n");
        }
        load(place, text + "{\"entries\":40000}", false);

        // The prefix that stops short of the colon has to look at all 20,000 wins.
        assertThat(db.top("wins:", 3).join()).isEqualTo(db.top("wins", 3).join());
        assertThat(quickestTop("wins:")).isLessThan(quickestTop("wins") / 3);
        assertThat(quickestTop("wins:1000")).isLessThan(quickestTop("wins") / 3);

        // However many of those wait, they hold up no read of a key.
        List<CompletableFuture<?>> scans = Stream.<CompletableFuture<?>>generate(() -> backend.top("wins", 3))
                .limit(200)
                .toList();
        db.get("wins:0").join();
        assertThat(scans.stream().filter(CompletableFuture::isDone)).hasSizeLessThan(150);
        scans.forEach(scan -> scan.cancel(false));
    }

    private long quickestTop(String prefix) {
        return LongStream.range(0, 25)
                .map(i -> {
                    long start = System.nanoTime();
                    db.top(prefix, 3).join();
                    return System.nanoTime() - start;
                })
                .min()
                .orElseThrow();
    }
}
