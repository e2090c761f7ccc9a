package citadel.server.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.api.Database;
import citadel.api.DatabaseException.Reason;
import citadel.fixtures.Integration;
import citadel.testing.OpenSsl;
import citadel.testing.TestPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

@Integration
class PostgresTest extends SqlContract {
    private static TestPostgres postgres;

    private String url;

    @BeforeAll
    static void startPostgres() {
        postgres = TestPostgres.start();
    }

    @AfterAll
    static void stopPostgres() {
        if (postgres != null) {
            postgres.close();
        }
    }

    @AfterEach
    void thePasswordIsNotInTheLog() {
        postgres.resume();
        assertThat(log.text()).doesNotContain("s3cret");
    }

    @Override
    String newPlace() {
        url = postgres.newDatabase();
        return at(url);
    }

    private static String at(String url) {
        return "storage.url = '" + url + "'";
    }

    @Override
    String refusePoison() {
        return "ALTER TABLE citadel_entries ADD CHECK (key <> 'poison')";
    }

    /** Runs statements of PL/pgSQL during each commit that has changed an entry. */
    private void duringCommit(String statements) {
        postgres.sql(
                url,
                "CREATE FUNCTION hook() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN " + statements
                        + " RETURN NULL; END $$; CREATE CONSTRAINT TRIGGER hook AFTER UPDATE ON citadel_entries"
                        + " DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION hook()");
    }

    @Test
    void aGameMovesFromSqliteToPostgresAndBack() throws IOException {
        String first = SqliteTest.at(folder.resolve("first"));
        String last = SqliteTest.at(folder.resolve("last"));
        load(first, exportOfVersion1(), false);

        load(place, export(first), false);
        load(last, export(place), false);

        assertHasTheReleasedEntries(db);
        assertHasTheReleasedEntries(node(last, PATIENT_MILLIS));
    }

    @Test
    void callsFailWhileItIsStoppedAndWorkAgainAfterwards() {
        log.includeDebug();
        Database running = impatientNode();
        running.put("kept", 1).join();

        postgres.stop();
        Database starting = node(place, PATIENT_MILLIS);
        try {
            assertThat(failure(running.add("n", 1)).reason()).isEqualTo(Reason.UNAVAILABLE);
            assertThat(failure(running.get("kept")).reason()).isEqualTo(Reason.UNAVAILABLE);
            assertThat(failure(starting.add("n", 1))).hasMessageEndingWith("refused; nothing was written");
        } finally {
            postgres.restart();
        }

        awaitWorking(running);
        assertThat(starting.get("kept").join().asLong()).isEqualTo(1);
        assertThat(starting.get("n").join().isNil()).isTrue();
    }

    @Test
    void aRestartBetweenTwoCallsGoesUnnoticed() {
        db.add("n", 1).join();
        postgres.restart();
        assertThat(db.add("n", 1).join().asLong()).isEqualTo(2);

        postgres.sql(url, "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE usename = 'game'");
        assertThat(db.add("n", 1).join().asLong()).isEqualTo(3);
    }

    @Test
    void whileItIsFrozenAllOfARoomsCallsFailInOneTimeLimit() {
        Database node = impatientNode();

        postgres.pause();
        long start = System.nanoTime();
        List<CompletableFuture<?>> calls = new ArrayList<>(List.of(node.add("n", 1)));
        IntStream.range(0, 100).forEach(i -> calls.add(node.update("k", old -> 1)));
        calls.forEach(call -> assertThat(failure(call).reason()).isEqualTo(Reason.UNAVAILABLE));
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofSeconds(20));
        postgres.resume();

        awaitWorking(node);
        assertThat(db.list("").join().entries()).extracting(Database.Entry::key).containsExactly("probe");
    }

    @Test
    void aCommitThatIsNotConfirmedInTimeIsUncertainAndIsNotRepeated() throws SQLException {
        Database node = impatientNode();
        duringCommit("IF NEW.key = 'n' THEN PERFORM pg_advisory_xact_lock(1); END IF;");

        try (Connection holder = connect(place)) {
            Entries.execute(holder, "SELECT pg_advisory_lock(1)");
            assertThat(failure(node.add("n", 1))).hasMessageEndingWith("the write may have happened");
        }

        awaitWorking(node);
        assertThat(db.get("n").join().asLong(0)).isBetween(0L, 1L);
        assertThat(metric("citadel_db_uncertain_writes_total")).isPositive();
    }

    @Test
    void aConnectionThatBreaksDuringACommitIsUncertainAndTheWriteIsNotRepeated() {
        db.put("n", 0).join();
        postgres.sql(url, "CREATE SEQUENCE commits; GRANT USAGE ON commits TO game");
        duringCommit(
                "PERFORM nextval('commits'); PERFORM pg_terminate_backend(pg_backend_pid()); PERFORM pg_sleep(9);");

        assertThat(failure(db.add("n", 1)).mayHaveWritten()).isTrue();

        assertThat(postgres.sql(url, "SELECT last_value FROM commits")).isEqualTo("1");
    }

    @Test
    void aFullDiskIsNamedAsOnSqlite() {
        db.put("n", 0).join();
        postgres.sql(
                url,
                "CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;"
                        + " CREATE TRIGGER no_space BEFORE UPDATE ON citadel_entries FOR EACH ROW EXECUTE FUNCTION no_space()");

        assertThat(failure(db.add("n", 1))).hasMessage("the database's disk is full; nothing was written");
    }

    @Test
    void aRefusalIsGivenInPostgresOwnWords() {
        db.put("n", 0).join();
        postgres.sql(url, refusePoison());

        assertThat(failure(db.put("poison", 1))).hasMessageStartingWith("PostgreSQL failed: ERROR: new row for");
    }

    @Test
    void commitsAreSyncedEvenIfTheDatabasesDefaultIsNotTo() {
        postgres.sql(
                url, "ALTER DATABASE " + url.substring(url.lastIndexOf('/') + 1) + " SET synchronous_commit = off");
        db.put("n", 0).join();
        duringCommit("ASSERT current_setting('synchronous_commit') = 'on';");

        assertThat(db.add("n", 1).join().asLong()).isEqualTo(1);
    }

    @Test
    void connectionsThatHaveBecomeReadOnlyAreReplaced() {
        db.put("k", 1).join();
        String name = url.substring(url.lastIndexOf('/') + 1);
        postgres.sql("postgres", "ALTER DATABASE " + name + " SET default_transaction_read_only = on");
        Database node = node(place, PATIENT_MILLIS);
        assertThat(failure(node.put("k", 2))).hasMessageContaining("read-only");

        postgres.sql("postgres", "ALTER DATABASE " + name + " RESET default_transaction_read_only");

        assertThat(node.add("k", 1).join().asLong()).isEqualTo(2);
    }

    @Test
    void aNodeThatFreezesInATransactionLosesItsLocks() throws SQLException {
        db.put("k", 1).join();

        try (Connection frozen = connect(place)) {
            SqlEngine.of(settings(place, 500)).beginWrite(frozen, List.of("k".getBytes(UTF_8)), Duration.ofMillis(500));
            assertThat(db.add("k", 1).join().asLong()).isEqualTo(2);
        }
    }

    @Test
    void aWrongPasswordAndAMissingTlsAreNamedWithoutThePassword() {
        assertThat(failure(node(at(url.replace("s3cret", "s3cret2")), PATIENT_MILLIS)
                        .get("k")))
                .hasMessageContaining("password authentication failed")
                .hasMessageNotContaining("s3cret");
        assertThat(failure(node(at(url + "?sslmode=require"), PATIENT_MILLIS).get("k")))
                .hasMessageContaining("does not support SSL");
    }

    @Test
    void tlsChecksTheServersCertificateAndShowsTheClients() throws Exception {
        OpenSsl files = new OpenSsl(folder).identity("server", "rsa:2048").identity("game", "rsa:2048");
        try (TestPostgres secured = TestPostgres.start()) {
            String url = secured.newDatabase();
            secured.requireTls(files.read("server.crt"), files.read("server.key"), files.read("game.crt"));
            String checked = url + "?sslmode=verify-full&sslrootcert=";
            String identity = "&sslcert=" + folder.resolve("game.crt") + "&sslkey=" + folder.resolve("game.key");

            node(at(checked + folder.resolve("server.crt") + identity), PATIENT_MILLIS)
                    .put("k", 1)
                    .join();

            for (String untrusted : List.of("system", folder.resolve("game.crt").toString())) {
                assertThat(failure(node(at(checked + untrusted + identity), PATIENT_MILLIS)
                                .get("k")))
                        .hasMessageContaining("SSL error");
            }
            assertThat(failure(node(at(checked + folder.resolve("server.crt")), PATIENT_MILLIS)
                            .get("k")))
                    .hasMessageContaining("client certificate");
        }
    }

    @Test
    void theOptionsThatHostsHandOutWork() {
        postgres.sql(url, "CREATE SCHEMA mine AUTHORIZATION game; CREATE TABLE accounts (id integer)");
        String options = "?sslmode=disable&channel_binding=prefer&application_name=arena&pgbouncer=true"
                + "&connect_timeout=10&options=-c%20search_path%3Dmine";

        node(at(url + options), PATIENT_MILLIS).put("k", 1).join();

        assertThat(postgres.sql(url, "SELECT count(*) FROM mine.citadel_entries"))
                .isEqualTo("1");
        assertThat(postgres.sql(url, "SELECT application_name FROM pg_stat_activity"))
                .contains("arena");
    }
}
