package citadel.engine.room;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.fixtures.Corpus;
import citadel.system.Resumer;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.RawClient;
import citadel.testing.Received;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ResumeTest {
    private static final String SCRIPT = """
            citadel.on_room_create(function() return {max_players = 2} end)
            citadel.on_join(function(ctx) print("join " .. ctx.sender) end)
            citadel.on_leave(function(ctx) print("leave " .. ctx.sender) end)
            citadel.on_match_leave(function(match, ctx) print("out " .. ctx.sender) end)
            citadel.on_rpc("me", function(ctx)
              ctx.data.calls = (ctx.data.calls or 0) + 1
              return ("%d in %d, call %d"):format(ctx.sender, ctx.room_id, ctx.data.calls)
            end)
            citadel.on_message(100, function(ctx, body) citadel.broadcast(100, body) end)
            citadel.on_message(101, function(ctx, body) citadel.broadcast(101, body, true) end)
            citadel.on_message(102, function(ctx, body) citadel.send(ctx.sender, 102, body) end)
            """;

    @RegisterExtension
    final TestServer server = new TestServer().script(SCRIPT);

    private TestClient player;
    private TestClient mate;
    private String token;

    private void play() {
        player = server.start().guest();
        player.enter("a");
        token = Resumer.optIn(player);
        mate = server.guest();
        mate.enter("a");
    }

    private void drop() {
        player.close();
        awaitSuspended(1);
    }

    private void awaitSuspended(int count) {
        await().until(() -> server.metric("citadel_suspended_sessions") == count);
    }

    @Test
    void aDroppedClientKeepsItsIdSeatAndDataAndGetsWhatItMissed() {
        play();
        assertThat(player.rpc("me", "")).isEqualTo("1 in 1, call 1");
        mate.send(Wire.frame(100, "in flight")).rpc("me", "");
        drop();
        mate.send(Wire.frame(101, "unreliable"), Wire.frame(100, "in the gap")).rpc("me", "");
        assertThat(server.guest().send(Wire.create("a")).next().refusal()).isEqualTo("room is full");

        assertThat(framesRead(Resumer.resume(player, token)))
                .as("login, create and two RPCs")
                .isEqualTo(4);
        assertThat(player.expect(100).text()).isEqualTo("in flight");
        assertThat(player.expect(100).text()).isEqualTo("in the gap");
        assertThat(player.rpc("me", "")).isEqualTo("1 in 1, call 2");
        assertThat(server.printed()).containsExactly("join 1", "join 2", "join 3");
        assertThat(server.metric("citadel_resumes_total")).isEqualTo(1);
        assertThat(mate.lastNumber()).as("a client that did not ask").isZero();
        assertThat(server.log()).doesNotContain(token);
    }

    @Test
    void aResumeWhileTheOldSocketLooksOpenClosesItAndRemovesNobody() {
        play();
        TestClient second = server.connect().send(Resumer.request(1, token));
        assertThat(second.expect(Resumer.RESUME).hex()).startsWith("00");
        assertThat(player.awaitClose()).isEqualTo("4001 resumed on another connection");
        player.close();

        second.send(Wire.frame(100, "still here"));
        assertThat(mate.expect(100).text()).isEqualTo("still here");
        assertThat(server.printed()).containsExactly("join 1", "join 2");
    }

    @Test
    void framesArriveOnceAndInOrderBothWaysThroughDropsAtAnyMoment() {
        play();
        Random random = new Random(7);
        long otherFrames = 3;
        int sent = 0;
        int echoed = 0;
        for (int round = 0; round < 30; round++) {
            for (int i = random.nextInt(20); i > 0; i--) {
                player.send(Wire.frame(102, String.valueOf(sent++)));
            }
            for (int i = random.nextInt(sent - echoed + 1); i > 0; i--) {
                assertThat(player.expect(102).text()).isEqualTo(String.valueOf(echoed++));
            }
            Received answer = Resumer.resume(player, token);
            token = answer.textFrom(9);
            for (long lost = framesRead(answer) - otherFrames; lost < sent; lost++) {
                player.send(Wire.frame(102, String.valueOf(lost)));
            }
        }
        while (echoed < sent) {
            assertThat(player.expect(102).text()).isEqualTo(String.valueOf(echoed++));
        }
        assertThat(player.rpc("me", "")).isEqualTo("1 in 1, call 1");
    }

    @Test
    void aUsedTokenIsGoodOnlyUntilTheClientShowsThatItHasTheNext() {
        play();
        String neverSeen = Resumer.resume(player, token).textFrom(9);
        String next = Resumer.resume(player, token).textFrom(9);
        player.rpc("me", "");

        assertThat(List.of(token, neverSeen, next)).doesNotHaveDuplicates();
        for (String wrong : List.of(token, neverSeen, "", "x".repeat(32))) {
            assertThat(Resumer.failure(server, 2, wrong)).isEqualTo("01 4001");
        }
        assertThat(server.refusals("resume_token")).isEqualTo(4);
        assertThat(player.rpc("me", "")).isEqualTo("1 in 1, call 2");
        Resumer.resume(player, next);
    }

    @Test
    void theLeaveHooksRunWhenTheGracePeriodIsOver() {
        server.set("transport.resume_grace_ms", 200);
        play();
        player.close();
        await().until(() -> server.printed().contains("leave 1"));

        assertThat(server.printed()).endsWith("out 1", "leave 1");
        assertThat(Resumer.failure(server, 1, token)).isEqualTo("01 4001");
        assertThat(server.metric("citadel_replay_bytes")).isZero();
        assertThat(server.guest().enter("a")).isEqualTo(1);
    }

    @Test
    void aCleanCloseEndsTheSessionUnlessItsCodeSaysOtherwise() {
        play();
        player.socket().sendClose(4000, "").join();
        awaitSuspended(1);
        token = Resumer.resume(player, token).textFrom(9);
        player.socket().sendClose(1000, "").join();

        await().until(() -> server.printed().contains("leave 1"));
        assertThat(Resumer.failure(server, 1, token)).isEqualTo("01 4001");
    }

    @Test
    void breakingTheProtocolEndsTheSession() {
        play();
        player.socket().sendText("text", true).join();
        await().until(() -> server.printed().contains("leave 1"));
        assertThat(Resumer.failure(server, 1, token)).isEqualTo("01 4001");
    }

    @Test
    void aFrameBehindTheResumeIsRefusedAndCostsNoSession() {
        play();
        TestClient hasty = server.connect().send(Resumer.request(1, token), Wire.frame(100, "early"));
        assertThat(hasty.awaitClose()).startsWith("1002 wait for the answer");
        assertThat(player.rpc("me", "")).isEqualTo("1 in 1, call 1");
    }

    @Test
    void missingMoreThanTheBufferHoldsFailsTheResumeAndFreesTheSeat() {
        server.set("limits.replay_bytes", 1024);
        play();
        drop();
        mate.send(Wire.frame(100, new byte[600]), Wire.frame(100, new byte[600]))
                .rpc("me", "");
        assertThat(server.metric("citadel_replay_bytes")).isEqualTo(6 + 600 + 42);

        assertThat(Resumer.failure(server, 1, token)).isEqualTo("02 4001");
        assertThat(server.refusals("replay_bytes")).isEqualTo(1);
        await().until(() -> server.printed().contains("leave 1"));
    }

    @Test
    void pastTheLimitTheSessionThatHasWaitedLongestEnds() {
        server.set("limits.suspended_sessions", 1);
        play();
        String matesToken = Resumer.optIn(mate);
        drop();
        mate.close();
        await().until(() -> server.printed().contains("leave 1"));

        assertThat(server.refusals("suspended_sessions")).isEqualTo(1);
        Resumer.resume(mate, matesToken);
        assertThat(mate.rpc("me", "")).isEqualTo("2 in 1, call 1");
    }

    @Test
    void anAddressOverItsLimitLosesItsOwnOldestSession() throws IOException {
        server.set("limits.connections_per_address", 2);
        dropFrom("192.0.2.1", "192.0.2.2", "192.0.2.2", "192.0.2.2");
    }

    @Test
    void whenAllPlacesAreTakenTheAddressThatHoldsMostLosesOne() throws IOException {
        server.set("limits.suspended_sessions", 3);
        dropFrom("192.0.2.1", "192.0.2.2", "192.0.2.2", "192.0.2.3");
    }

    /** Suspends a session from each address in turn. The last must end the second, and no other. */
    private void dropFrom(String... addresses) throws IOException {
        server.set("limits.trusted_proxies", "['127.0.0.1']").start();
        for (int i = 0; i < addresses.length; i++) {
            awaitSuspended(i);
            await().until(() -> server.metric("citadel_connections") == 0);
            try (RawClient client =
                    new RawClient(server.webSocketAddress(), "X-Forwarded-For: " + addresses[i] + "\n")) {
                client.send(RawClient.BINARY, Wire.rpc(1, "citadel.resumable", ""));
                Resumer.tokenIn(client.next().text());
            }
        }
        await().until(() -> server.printed().contains("leave 2"));
        awaitSuspended(addresses.length - 1);
        assertThat(server.refusals("suspended_sessions")).isEqualTo(1);
    }

    @Test
    void aHalfOpenConnectionIsFoundOutAndCanResumeWhileItsRoomCarriesOn() throws IOException {
        server.set("transport.websocket.heartbeat_interval_ms", 50)
                .set("transport.websocket.heartbeat_timeout_ms", 1500);
        mate = server.start().guest();
        mate.enter("a");
        try (RawClient resumable = new RawClient(server.webSocketAddress());
                RawClient plain = new RawClient(server.webSocketAddress())) {
            resumable.send(RawClient.BINARY, Wire.concat(Wire.rpc(1, "citadel.resumable", ""), Wire.create("a")));
            token = Resumer.tokenIn(resumable.next().text());
            plain.send(RawClient.BINARY, Wire.create("b"));
            // From here on neither reads, writes or closes.
            await().until(() -> server.printed().contains("leave 3"));
            awaitSuspended(1);

            assertThat(mate.rpc("me", "")).isEqualTo("1 in 1, call 1");
            player = server.connect();
            Resumer.resume(player, token);
            player.expect(Kinds.RPC_REPLY);
            player.expect(Kinds.JOINED);
            assertThat(player.rpc("me", "")).isEqualTo("2 in 1, call 1");
        }
    }

    @Test
    void stoppingEndsSuspendedSessionsToo() {
        play();
        drop();
        server.stop();
        assertThat(server.printed()).contains("leave 1", "leave 2");
    }

    @Test
    void itCanBeTurnedOff() {
        server.set("transport.resume_grace_ms", 0).start();
        assertThat(server.guest().failingRpc("citadel.resumable", "")).isEqualTo("this server lets no session resume");
    }

    @Test
    void theManualsExchangeTakesPlaceByteForByteWithNoScript() throws IOException {
        server.set("runtime.enabled", false).start();
        List<String> lines = Files.readAllLines(Corpus.page("sessions.md")).stream()
                .filter(line -> line.matches("[<>] 0.*|a new connection"))
                .toList();
        assertThat(lines).hasSize(11);
        try (RawClient first = new RawClient(server.webSocketAddress());
                RawClient second = new RawClient(server.webSocketAddress())) {
            RawClient client = first;
            for (String line : lines) {
                String hex = line.substring(1).replace(" ", "");
                if (line.startsWith(">")) {
                    String tokenHex = token == null ? "" : HexFormat.of().formatHex(token.getBytes(UTF_8));
                    client.send(RawClient.BINARY, HexFormat.of().parseHex(hex.replace("TOKEN", tokenHex)));
                } else if (line.startsWith("<")) {
                    Received frame = client.next();
                    assertThat(HexFormat.of().formatHex(client.payload()))
                            .matches(hex.replace("...", ".*").replace("NEXT", ".{64}"));
                    token = hex.endsWith("...") ? Resumer.tokenIn(frame.text()) : token;
                } else {
                    await().until(() -> server.metric("citadel_rooms") == 1);
                    client = second;
                }
            }
            assertThat(server.metric("citadel_replay_bytes")).isZero();
        }
    }

    private static long framesRead(Received answer) {
        return ByteBuffer.wrap(answer.body()).getLong(1);
    }
}
