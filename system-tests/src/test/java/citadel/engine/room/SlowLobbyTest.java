package citadel.engine.room;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.RawHttp;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.net.URI;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Joins and logins beside lobby hooks that last until the test ends them, one at a time. */
class SlowLobbyTest {
    private static final String SCRIPT = """
            local calls = 0
            local function wait()
              calls = calls + 1
              print("waiting")
              repeat until (citadel.store.get("allowed") or 0) >= calls
            end
            citadel.on_message(100, wait)
            citadel.on_room_create(function(ctx, name) if name:find("^slow") then wait() end end)
            citadel.on_rpc("allow", function(ctx, calls) citadel.store.set("allowed", tonumber(calls)) return "" end)
            """;

    @RegisterExtension
    final TestServer server = new TestServer();

    private TestClient control;

    private void start(String more) {
        control = server.script(SCRIPT + more).start().guest();
        control.enter("arena");
    }

    private void awaitCalls(int calls) {
        await().until(() -> server.printed().size() >= calls);
    }

    private void sendAndAwaitArrival(List<TestClient> clients, byte[] frame) {
        double before = server.metric("citadel_frames_total{direction=\"in\"}");
        clients.forEach(client -> client.send(frame));
        await().until(() -> server.metric("citadel_frames_total{direction=\"in\"}") >= before + clients.size());
    }

    private void keepTheLobbyBusy(byte[] frame) {
        sendAndAwaitArrival(IntStream.range(0, 20).mapToObj(i -> server.guest()).toList(), frame);
        awaitCalls(1);
    }

    private static byte[] slowFrame(String hook) {
        return hook.equals("on_message") ? Wire.frame(100) : Wire.create("slow");
    }

    @ParameterizedTest
    @ValueSource(strings = {"on_message", "on_room_create"})
    void aClientLogsInJoinsAndChangesRoomsWhileAHookStillRuns(String hook) {
        start("");
        long other = server.guest().enter("other");
        keepTheLobbyBusy(slowFrame(hook));

        TestClient client = server.guest();
        client.rpc("citadel.resumable", "");
        assertThat(client.enter("arena")).isEqualTo(1);
        assertThat(client.send(Wire.join(other)).expect(Kinds.JOINED).id()).isEqualTo(other);

        assertThat(server.printed()).hasSize(1);
        control.rpc("allow", "100");
    }

    /** Its own {@code on_join} needs the lobby's Lua state, and so does taking its {@code ctx.data} out of there. */
    @Test
    void withOnJoinItWaitsForTheRunningHookAndNotForThoseInLine() {
        start("citadel.on_join(function(ctx) ctx.data.name = 'guest' end)");
        keepTheLobbyBusy(Wire.frame(100));

        TestClient client = server.connect().send(Wire.login(), Wire.create("arena"));
        await().until(() -> server.rooms().sessionCount() == 22);
        control.rpc("allow", "2");

        client.expect(Kinds.LOGIN_RESULT);
        awaitCalls(3);
        // The step that lets it go may have come just after the third call began.
        control.rpc("allow", "3");
        client.expect(Kinds.JOINED);
        assertThat(server.printed()).hasSizeLessThanOrEqualTo(4);
        control.rpc("allow", "100");
    }

    @Test
    void aJoinThatAnInterceptorMustSeeDoesNotWaitForTheMessagesInLine() {
        start("citadel.before_realtime(function() end)");
        TestClient client = server.guest();
        keepTheLobbyBusy(Wire.frame(100));

        sendAndAwaitArrival(List.of(client), Wire.create("arena"));
        // One call at a time, so that the join's steps on other threads keep up.
        for (int calls = 1; calls <= 10; calls++) {
            control.rpc("allow", "" + calls);
            awaitCalls(calls + 1);
        }

        client.expect(Kinds.JOINED);
        control.rpc("allow", "100");
    }

    @Test
    void aClientThatHasItsLoginReplyGetsEveryLaterBroadcast() {
        start("citadel.on_message(101, function(ctx, body) citadel.broadcast(101, body) end)");
        TestClient sender = server.guest().send(Wire.frame(100));
        awaitCalls(1);

        TestClient newcomer = server.guest();
        assertThat(server.rooms().lobby().members()).hasSize(3);
        sender.send(Wire.frame(101, "hello"));
        control.rpc("allow", "1");

        assertThat(newcomer.expect(101).text()).isEqualTo("hello");
    }

    @Test
    void withOnJoinTheLoginIsAnsweredOnlyWhenThatHookIsNext() {
        start("citadel.on_join(function(ctx) if ctx.sender > 1 then citadel.send(ctx.sender, 101, 'welcome') end end)");
        server.guest().send(Wire.frame(100));
        awaitCalls(1);

        TestClient newcomer = server.connect().send(Wire.login());
        await().until(() -> server.rooms().sessionCount() == 3);
        control.rpc("allow", "0");
        assertThat(server.metric("citadel_frames_total{direction=\"out\"}"))
                .as("two logins, a join, one welcome and that call")
                .isLessThanOrEqualTo(5);
        assertThat(newcomer.unread()).isEmpty();
        control.rpc("allow", "1");

        newcomer.expect(Kinds.LOGIN_RESULT);
        assertThat(newcomer.expect(101).text()).isEqualTo("welcome");
    }

    @Test
    void framesThatWaitBehindASlowHookStayUnderTheLimitOnBuffers() {
        server.set("limits.buffer_bytes", 4 << 20);
        start("");
        server.guest().send(Wire.frame(100));
        awaitCalls(1);

        for (int i = 0; i < 3; i++) {
            server.guest().send(Wire.frame(100, new byte[1 << 20]));
        }

        await().until(() -> server.metric("citadel_buffer_bytes") >= 3 << 20
                && server.rooms().sessionCount() == 5);
        control.rpc("allow", "1");
        awaitCalls(2);
        assertThat(server.metric("citadel_buffer_bytes"))
                .as("the two that still wait")
                .isGreaterThan(2 << 20);
        control.rpc("allow", "100");
    }

    @Test
    void sessionsThatWaitForASlowHookAreLimitedThoughTheirConnectionsHaveGone() throws Exception {
        server.set("limits.connections", 3).set("limits.suspended_sessions", 1);
        start("citadel.on_leave(wait)");
        for (int gone = 0; gone < 3; gone++) {
            server.guest().close();
            await().until(() -> server.metric("citadel_connections") == 1);
        }

        assertThat(server.connect().send(Wire.login()).awaitClose()).contains("server is busy");
        assertThat(RawHttp.get(server.httpAddress().getPort(), "/health")).contains("\"state\":\"full\"");

        control.rpc("allow", "100");
        await().until(() -> server.rooms().sessionCount() == 1);
        server.guest().enter("arena");
    }

    @Test
    void theWaitingSessionsOfOneAddressAreLimitedToo() {
        server.set("limits.connections_per_address", 2);
        start("citadel.on_leave(wait)");
        URI address = server.webSocketUri();
        for (int gone = 0; gone < 4; gone++) {
            new TestClient(address, "192.0.2.1").logIn().close();
            await().until(() -> server.metric("citadel_connections") == 1);
        }

        try (TestClient fifth = new TestClient(address, "192.0.2.1")) {
            assertThat(fifth.send(Wire.login()).awaitClose()).contains("server is busy");
        }
        assertThat(server.refusals("connections_per_address")).isOne();
        new TestClient(address, "192.0.2.2").logIn().close();
        control.rpc("allow", "100");
    }
}
