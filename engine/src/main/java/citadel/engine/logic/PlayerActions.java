package citadel.engine.logic;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.Departure;
import citadel.api.Player;
import citadel.engine.session.JoinRequest;
import citadel.engine.session.Session;
import citadel.engine.session.Transfer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Disconnects and transfers one scope's players, and tells its logic of their connections. For that scope's thread. */
public final class PlayerActions {
    private final LogicRunner runner;

    // Most rooms need neither of these, so they are made on first use.

    /** The players for which the last hook about their connection was {@code onDrop}. */
    private @Nullable Set<Player> dropped;

    /** The transfers that a room has ordered, until the room has answered their players' RPCs. */
    private @Nullable Map<Player, Transfer> transfers;

    PlayerActions(LogicRunner runner) {
        this.runner = runner;
    }

    public boolean isDropped(Player player) {
        return dropped != null && dropped.contains(player);
    }

    /** Calls {@code onDrop} or {@code onResume}, and returns true, unless the logic knows already. */
    public boolean reportConnection(Player player, boolean suspended) {
        if (suspended == isDropped(player)) {
            return false;
        }
        if (dropped == null) {
            dropped = new HashSet<>();
        }
        if (suspended) {
            dropped.add(player);
            runner.hooks.run("onDrop", () -> runner.logic().onDrop(player));
        } else {
            dropped.remove(player);
            runner.hooks.run("onResume", () -> runner.logic().onResume(player));
        }
        return true;
    }

    void forget(Player player) {
        if (dropped != null) {
            dropped.remove(player);
        }
    }

    boolean disconnect(Session player, String reason) {
        Departure departure = new Departure(Departure.Cause.DISCONNECTED, reason);
        if (!player.end(departure.reason())) {
            return false;
        }
        runner.services.remove(player, departure);
        return true;
    }

    CompletableFuture<Void> transfer(Session player, String roomName) {
        boolean isRoom = !runner.services.isLobby();
        byte[] name = roomName.getBytes(UTF_8);
        Transfer transfer = new Transfer(new JoinRequest.ByName(name, true), isRoom);
        Transfer earlier = transfers == null ? null : transfers.get(player);
        if (!isMember(player) || (isRoom && player.orders.stopsFrames())) {
            transfer.fail(Transfer.NOT_HERE);
        } else if (earlier != null && !earlier.result.isDone()) {
            transfer.fail(Transfer.UNDER_WAY);
        } else if (name.length > runner.host.settings.limits().nameBytes()) {
            transfer.fail("no such room");
        } else {
            if (isRoom) {
                watch(player, transfer);
            }
            player.host().transfer(player, transfer);
        }
        return transfer.result;
    }

    /** Whether the player's RPCs may go on after it has left, because their hooks may be waiting for its transfer. */
    boolean isTransferring(Player player) {
        return transfers != null && transfers.containsKey(player);
    }

    private void watch(Player player, Transfer transfer) {
        if (transfers == null) {
            transfers = new HashMap<>();
        }
        Map<Player, Transfer> all = transfers;
        all.put(player, transfer);
        Runnable finish = () -> {
            all.remove(player, transfer);
            transfer.answered.complete(null);
        };
        var unused = transfer.result.whenComplete(
                (none, failure) -> runner.services.post(() -> runner.answers.afterSpared(player, finish)));
    }

    private boolean isMember(Player player) {
        return player.equals(runner.services.member(player.id()));
    }
}
