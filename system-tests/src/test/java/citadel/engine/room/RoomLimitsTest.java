package citadel.engine.room;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.spatial.rate.TokenBucket;
import citadel.system.TestClient;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.Wire;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RoomLimitsTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    @Test
    void aFullServerRefusesNewRoomsButNotJoinsUntilOneEnds() {
        TestClient first = server.set("limits.rooms", 2).start().guest();
        TestClient late = server.guest();
        first.enter("a");
        server.guest().enter("b");

        assertThat(late.send(Wire.create("c")).next().refusal()).startsWith("server has too many rooms");
        assertThat(server.refusals("rooms")).isEqualTo(1);
        assertThat(server.metric("citadel_rooms")).isEqualTo(2);
        assertThat(late.enter("b")).isEqualTo(2);
        first.send(Wire.leave()).expect(Kinds.LEAVE);
        assertThat(server.metric("citadel_rooms")).isEqualTo(1);
        assertThat(late.enter("c")).isEqualTo(3);
    }

    @Test
    void roomsThatOthersKeepOpenCountAgainstTheirCreator() {
        TestClient creator =
                server.set("limits.rooms_per_connection", 2).start().guest();
        TestClient keeper = server.guest();
        creator.enter("a");
        keeper.enter("a");
        creator.enter("b");

        assertThat(creator.send(Wire.create("c")).next().refusal()).startsWith("too many of the rooms you created");
        assertThat(server.refusals("rooms_per_connection")).isEqualTo(1);
        keeper.enter("d");
        assertThat(creator.enter("c")).isEqualTo(4);
    }

    @Test
    void aLoopOfCreatingAndLeavingStopsCostingScriptStarts() {
        server.set("limits.rooms_per_minute", 2).script("print('start')");
        TestClient looper = server.start().guest();
        looper.enter("a");
        looper.enter("b");

        assertThat(looper.send(Wire.create("c")).next().refusal()).startsWith("you create rooms too fast");
        assertThat(server.refusals("rooms_per_minute")).isEqualTo(1);
        assertThat(server.printed()).as("the lobby and two rooms").hasSize(3);
        assertThat(server.guest().enter("c")).isEqualTo(looper.enter("c"));
    }

    @Test
    void connectingAgainDoesNotStartTheRateOfAnAddressAfresh() {
        server.set("limits.rooms_per_minute_per_address", 2)
                .set("limits.trusted_proxies", "['127.0.0.1']")
                .start();
        try (TestClient looper = new TestClient(server.webSocketUri(), "192.0.2.1");
                TestClient other = new TestClient(server.webSocketUri(), "192.0.2.2")) {
            looper.enter("a");
            looper.reconnect().enter("b");
            assertThat(looper.reconnect().send(Wire.create("c")).next().refusal())
                    .startsWith("you create rooms too fast");
            assertThat(server.refusals("rooms_per_minute_per_address")).isEqualTo(1);
            assertThat(other.enter("c")).isEqualTo(3);
        }
        TestClient local = server.guest();
        assertThat(List.of("d", "e", "f")).map(local::enter).containsExactly(4L, 5L, 6L);
    }

    @Test
    void aRateRefillsEvenlyAndSavesUpOnePeriodOnly() {
        long second = 1_000_000_000;
        TokenBucket rate = TokenBucket.perPeriod(2, Duration.ofMinutes(1), 0);
        assertThat(Arrays.stream(new long[] {0, 0, 0, 29, 31, 31, 900, 900, 900})
                        .mapToObj(seconds -> rate.take(1, seconds * second)))
                .containsExactly(true, true, false, false, true, false, true, true, false);
    }

    @Test
    void namesOfRoomsAndRpcsAreLimitedInBytes() {
        TestClient client = server.set("limits.name_bytes", 32).start().guest();
        String longest = "é".repeat(16);

        assertThat(client.enter(longest)).isEqualTo(1);
        assertThat(client.send(Wire.create(longest + "x")).next().refusal())
                .isEqualTo("room name is longer than 32 bytes");
        assertThat(client.failingRpc(longest, "")).isEqualTo("RPC runtime not available");
        assertThat(client.failingRpc(longest + "x", "")).isEqualTo("RPC method name is longer than 32 bytes");
        assertThat(server.refusals("name_bytes")).isEqualTo(2);
    }

    @Test
    void aNameThatWouldNotFitTheAnswerOnceReadAsTextIsRefused() {
        TestClient client = server.set("limits.name_bytes", 65_535).start().guest();
        byte[] notText = new byte[0x7000];
        Arrays.fill(notText, (byte) 0xFF);
        assertThat(client.send(Wire.frame(Kinds.JOIN_BY_NAME, new byte[] {0x70, 0}, notText))
                        .next()
                        .refusal())
                .startsWith("room name is longer");
    }

    @Test
    void aRoomThatOverrunsShowsInTheMeters() {
        server.set("runtime.tick_deadline_ms", 120).script("citadel.on_match_tick(function() while true do end end)");
        server.start().guest().enter("a");

        await().atMost(Duration.ofSeconds(30)).until(() -> server.metric("citadel_tick_seconds_count") >= 3);
        assertThat(server.metric("citadel_overruns_total")).isGreaterThanOrEqualTo(3);
        assertThat(server.metric("citadel_tick_seconds_bucket{le=\"0.1\"}")).isZero();
        // Each tick that ran took more than two periods, so it was late and another was skipped.
        assertThat(server.metric("citadel_ticks_late_total"))
                .isGreaterThanOrEqualTo(5)
                .isLessThanOrEqualTo(server.metric("citadel_ticks_total"));
    }
}
