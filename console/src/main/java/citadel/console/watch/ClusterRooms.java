package citadel.console.watch;

import citadel.console.watch.LocalRooms.RoomFilter;
import citadel.engine.maps.LoadedMap;
import citadel.server.extension.NodeRpc;
import citadel.server.http.HttpError;
import citadel.server.http.Json;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rooms and script errors of all nodes. Each node is asked over the link, so private rooms are there too, and Redis
 * need not be up. The answers are merged as trees, which keeps the fields of other releases, and get their {@code node}
 * and {@code silent_nodes} here.
 */
final class ClusterRooms {
    /** Nodes of two releases may ask each other during an upgrade. */
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private static final int MAX_ERRORS = 32;
    private static final int MAX_OWNERS = 1024;

    /**
     * Asks for a list or for one room. With neither, it asks for the errors.
     *
     * @param heldMap asks for the room's map instead, by the {@link MapTransfer#fingerprint} of the asker's own
     */
    record Question(
            @Nullable RoomFilter list,
            @Nullable Long room,
            @Nullable String heldMap) {}

    private record Answers(Map<String, ObjectNode> byNode, List<String> silent) {
        /** The entries of one array of every answer, each marked with its node. */
        Stream<ObjectNode> entries(String key) {
            return byNode.entrySet().stream()
                    .flatMap(answer -> answer.getValue()
                            .path(key)
                            .valueStream()
                            .map(entry -> ((ObjectNode) entry).put("node", answer.getKey())));
        }

        ObjectNode start(String key, List<ObjectNode> entries) {
            ObjectNode json = JSON.createObjectNode();
            json.putArray(key).addAll(entries);
            silent.forEach(json.putArray("silent_nodes")::add);
            return json;
        }
    }

    private record Received(long roomId, LoadedMap map) {}

    /** A page asks for one room's map several times in a row. */
    private volatile @Nullable Received lastReceived;

    private final LocalRooms local;
    private final NodeRpc rpc;
    /** Where watched rooms were found, so that only the first request for one goes to every node. */
    private final Map<Long, String> owners = new ConcurrentHashMap<>();

    /** Starts to answer the other nodes. */
    ClusterRooms(LocalRooms local, NodeRpc rpc) {
        this.local = local;
        this.rpc = rpc;
        rpc.answerWith(this::answer);
    }

    private byte[] answer(byte[] question) {
        try {
            return JSON.writeValueAsBytes(answerHere(JSON.readValue(question, Question.class)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ObjectNode answerHere(Question question) {
        if (question.list() != null) {
            return Json.EXACT.tree(local.list(question.list(), null));
        }
        if (question.room() == null) {
            return Json.EXACT.tree(local.errors());
        }
        if (question.heldMap() != null) {
            return MapTransfer.write(local.map(question.room()), question.heldMap());
        }
        RoomJson room = local.room(question.room());
        return room == null ? JSON.createObjectNode() : Json.EXACT.tree(room);
    }

    ObjectNode list(RoomFilter filter, @Nullable String node) {
        Answers answers = ask(
                everyNode().stream()
                        .filter(id -> node == null || node.equals(id))
                        .toList(),
                new Question(filter, null, null));
        List<ObjectNode> rooms = answers.entries("rooms")
                .sorted(Comparator.comparingLong(room -> room.path("id").asLong()))
                .toList();
        List<ObjectNode> page = rooms.subList(0, Math.min(rooms.size(), filter.limit()));
        boolean hasMore = rooms.size() > page.size()
                || answers.byNode().values().stream().anyMatch(answer -> answer.hasNonNull("next"));
        int total = answers.byNode().values().stream()
                .mapToInt(answer -> answer.path("total").asInt())
                .sum();
        Long next = hasMore ? page.get(page.size() - 1).path("id").asLong() : null;
        return answers.start("rooms", page).put("total", total).put("next", next);
    }

    @Nullable
    ObjectNode room(long id) {
        RoomJson own = local.room(id);
        if (own != null) {
            return Json.EXACT.tree(own).put("node", rpc.self());
        }
        String owner = owners.get(id);
        List<String> candidates = rpc.others().stream()
                .filter(node -> owner == null || owner.equals(node))
                .toList();
        Answers answers = ask(candidates, new Question(null, id, null));
        for (Map.Entry<String, ObjectNode> answer : answers.byNode().entrySet()) {
            if (!answer.getValue().isEmpty()) {
                if (owners.size() >= MAX_OWNERS) {
                    owners.clear();
                }
                owners.put(id, answer.getKey());
                return answer.getValue().put("node", answer.getKey());
            }
        }
        if (!answers.silent().isEmpty()) {
            throw new HttpError(
                    503,
                    "no answer from " + String.join(", ", answers.silent()) + ", where the room may be; try again");
        }
        owners.remove(id);
        return null;
    }

    @Nullable
    LoadedMap map(long id) {
        LoadedMap own = local.map(id);
        ObjectNode room = own == null ? room(id) : null;
        if (room == null) {
            return own;
        }
        String node = room.path("node").asText();
        String name = room.path("map").asText();
        Received last = lastReceived;
        LoadedMap held = last != null && last.roomId == id ? last.map : local.newestMap(name);
        ObjectNode answer = ask(List.of(node), new Question(null, id, MapTransfer.fingerprint(held)))
                .byNode()
                .get(node);
        if (answer == null) {
            throw new HttpError(503, "no answer from " + node + ", which has the room; try again");
        }
        LoadedMap map = MapTransfer.read(answer, name, held, node);
        if (map != null && !map.equals(held)) {
            lastReceived = new Received(id, map);
        }
        return map;
    }

    ObjectNode errors() {
        Answers answers = ask(everyNode(), new Question(null, null, null));
        Comparator<JsonNode> oldestFirst = Comparator.comparing(
                error -> Instant.parse(error.path("last_at").asText()));
        return answers.start(
                "errors",
                answers.entries("errors")
                        .sorted(oldestFirst.reversed())
                        .limit(MAX_ERRORS)
                        .toList());
    }

    private List<String> everyNode() {
        return Stream.concat(Stream.of(rpc.self()), rpc.others().stream()).toList();
    }

    private Answers ask(List<String> nodes, Question question) {
        Answers answers = new Answers(new TreeMap<>(), new ArrayList<>());
        Map<String, CompletableFuture<Optional<byte[]>>> asked = new TreeMap<>();
        try {
            byte[] bytes = JSON.writeValueAsBytes(question);
            for (String node : nodes) {
                if (node.equals(rpc.self())) {
                    answers.byNode().put(node, answerHere(question));
                } else {
                    asked.put(node, rpc.ask(node, bytes).handle((answer, failure) -> Optional.ofNullable(answer)));
                }
            }
            for (Map.Entry<String, CompletableFuture<Optional<byte[]>>> each : asked.entrySet()) {
                Optional<byte[]> answer = each.getValue().join();
                if (answer.isPresent()) {
                    answers.byNode().put(each.getKey(), JSON.readValue(answer.get(), ObjectNode.class));
                } else {
                    answers.silent().add(each.getKey());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return answers;
    }
}
