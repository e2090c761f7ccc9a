package citadel.cluster.processes;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.cluster.processes.History.Admission;
import citadel.testing.Kinds;
import citadel.testing.Received;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.util.Optional;

/** A player of the test's game, who writes all its comings and goings in the history. For one thread at a time. */
final class Guest implements AutoCloseable {
    /** A room's map is the start of its name, which decides the node. The room tells each entrant where it is. */
    static final String SCRIPT = """
            local entrants = 0
            citadel.on_room_create(function(ctx, name) return name:match("^%a+") end)
            citadel.on_room_join(function() return true end)
            citadel.on_match_join(function(match, ctx)
              entrants = entrants + 1
              citadel.send(ctx.sender, 101, NODE .. " " .. entrants)
            end)
            citadel.on_message(100, function(ctx, text) citadel.broadcast(100, text) end)
            citadel.on_rpc("id", function(ctx) return string.format("%d", ctx.sender) end)
            """;

    static final int CHAT = 100;
    private static final int GREETING = 101;

    final TestClient client;
    private final History history;
    private Admission seat;
    private String refusal = "";
    private String wanted;
    private long askedAt;

    Guest(NodeProcess node, History history) {
        this.history = history;
        client = new TestClient(node.webSocket()).logIn();
        history.loggedIn(Long.parseLong(client.rpc("id", "")));
    }

    /** Sends join_by_name, from no room. */
    Guest ask(String name) {
        assertThat(seat).isNull();
        wanted = name;
        askedAt = System.nanoTime();
        client.send(Wire.create(name));
        return this;
    }

    /** Empty if it was refused. */
    Optional<Admission> answer() {
        Received frame = client.next();
        // What the last room sent may follow the wish to leave it.
        while (frame.kind() == CHAT || frame.kind() == Kinds.LEAVE || frame.kind() == Kinds.ROOM_CLOSED) {
            frame = client.next();
        }
        if (frame.kind() != GREETING) {
            refusal = frame.refusal();
            return Optional.empty();
        }
        String[] words = frame.text().split(" ", -1);
        Received joined = client.next();
        if (joined.kind() == Kinds.ROOM_CLOSED) {
            // The room's node was lost between its two frames.
            return Optional.empty();
        }
        assertThat(joined.kind()).as("%s", joined).isEqualTo(23);
        seat = new Admission(wanted, joined.id(), words[0], Integer.parseInt(words[1]), askedAt, System.nanoTime());
        history.admitted(seat);
        return Optional.of(seat);
    }

    Admission enter(String name) {
        return ask(name).answer().orElseThrow(() -> new AssertionError(name + " was refused: " + refusal));
    }

    /** Null in no room. */
    Admission seat() {
        return seat;
    }

    String refusal() {
        return refusal;
    }

    void say(String text) {
        client.send(Wire.frame(CHAT, text));
    }

    void hears(String text) {
        assertThat(client.expect(CHAT).text()).isEqualTo(text);
    }

    void losesItsRoom() {
        assertThat(client.expect(Kinds.ROOM_CLOSED).id()).isEqualTo(seat.room());
        vacate();
    }

    /** Does not wait for the answer. */
    void leave() {
        vacate();
        client.send(Wire.leave());
    }

    @Override
    public void close() {
        vacate();
        client.close();
    }

    private void vacate() {
        if (seat != null) {
            history.leaving(seat, System.nanoTime());
            seat = null;
        }
    }
}
