package citadel.engine.world;

import citadel.api.Npc.OrderEnd;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The futures that wait for the orders of a world's NPCs to end. They complete among the world's events. */
final class OrderWaits {
    private final WorldState world;
    private final Map<WorldActor, List<CompletableFuture<OrderEnd>>> byActor = new LinkedHashMap<>();

    OrderWaits(WorldState world) {
        this.world = world;
    }

    CompletableFuture<OrderEnd> add(WorldActor actor) {
        CompletableFuture<OrderEnd> wait = new CompletableFuture<>();
        byActor.computeIfAbsent(actor, first -> new ArrayList<>(1)).add(wait);
        return wait;
    }

    void end(WorldActor actor, OrderEnd end) {
        List<CompletableFuture<OrderEnd>> waits = byActor.isEmpty() ? null : byActor.remove(actor);
        if (waits != null) {
            post(waits, end);
        }
    }

    /**
     * Ends the waits for each actor that has a result, and forgets those that were cancelled. Events alone would not do,
     * because a crowd reports none for an order that is repeated, or that had ended before the wait began.
     */
    void poll(Function<WorldActor, @Nullable OrderEnd> resultOf) {
        if (byActor.isEmpty()) {
            return;
        }
        byActor.entrySet().removeIf(entry -> {
            entry.getValue().removeIf(CompletableFuture::isDone);
            OrderEnd end = resultOf.apply(entry.getKey());
            if (end != null) {
                post(entry.getValue(), end);
            }
            return end != null || entry.getValue().isEmpty();
        });
    }

    private void post(List<CompletableFuture<OrderEnd>> waits, OrderEnd end) {
        waits.forEach(wait -> world.post(() -> world.callHook("whenOrderEnds", logic -> wait.complete(end))));
    }
}
