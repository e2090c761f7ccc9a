package citadel.console.api;

import citadel.api.ArgumentException;
import citadel.api.query.Answer;
import citadel.api.query.Query;
import citadel.cook.io.Value;
import citadel.engine.metrics.Metrics;
import citadel.engine.query.QueriedMap;
import citadel.engine.query.QueryCounts;
import citadel.server.http.HttpError;
import citadel.server.http.Request;
import citadel.server.http.Response;
import citadel.server.http.Router;
import citadel.server.http.Workload;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** The map queries, alone and in batches. They see a map as it was loaded, with no room's obstacles. */
public final class QueryRoutes {
    private static final int MAX_BATCH_QUERIES = 10_000;
    private static final int MAX_BATCH_BODY_BYTES = 2 << 20;
    private static final int MAX_BATCH_ANSWER_CHARS = 16 << 20;
    private static final Duration MAX_BATCH_TIME = Duration.ofSeconds(2);
    /** The field that says which query an item of a batch is. */
    private static final String QUERY = "query";

    private record Endpoint(Query query, List<String> fields, List<String> batchFields) {}

    private final Map<String, Endpoint> endpoints = new LinkedHashMap<>();
    private final QueryCounts counts = new QueryCounts();
    private final ServedMaps maps;
    private final LongSupplier nanoTime;

    public QueryRoutes(ServedMaps maps, Metrics metrics, LongSupplier nanoTime) {
        this.maps = maps;
        this.nanoTime = nanoTime;
        counts.bindTo(metrics);
        for (Query query : Query.values()) {
            List<String> fields = JsonArguments.fieldsOf(query);
            List<String> batchFields =
                    Stream.concat(Stream.of(QUERY), fields.stream()).toList();
            endpoints.put(query == Query.FIND_PATH ? "path" : query.label(), new Endpoint(query, fields, batchFields));
        }
    }

    public void addTo(Router router) {
        endpoints.forEach((name, endpoint) -> router.add(
                "POST",
                "/v1/maps/{map}/" + name,
                request -> Response.json(200, ask(endpoint, mapOf(request), JsonFields.of(request, endpoint.fields)))));
        router.add("POST", "/v1/maps/{map}/batch", Workload.HEAVY, MAX_BATCH_BODY_BYTES, this::batch);
    }

    private QueriedMap mapOf(Request request) {
        request.allowOptions();
        return new QueriedMap(maps.of(request), counts);
    }

    private ObjectNode ask(Endpoint endpoint, QueriedMap map, JsonFields fields) {
        long start = nanoTime.getAsLong();
        Answer answer;
        try {
            answer = endpoint.query.ask(map, new JsonArguments(fields));
        } catch (ArgumentException e) {
            throw new HttpError(400, String.valueOf(e.getMessage()));
        }
        long nanos = nanoTime.getAsLong() - start;
        ObjectNode json = JsonAnswers.of(endpoint.query, answer);
        return endpoint.query == Query.FIND_PATH ? json.put("micros", (nanos + 999) / 1000) : json;
    }

    private Response batch(Request request) {
        QueriedMap map = mapOf(request);
        List<Value> queries = JsonFields.of(request, List.of("queries")).read("queries", list -> {
            if (!list.isList() || list.size() > MAX_BATCH_QUERIES) {
                throw list.expected("a list of at most " + MAX_BATCH_QUERIES);
            }
            return list.items();
        });
        long start = nanoTime.getAsLong();
        // As text, which takes a fraction of the memory of a tree and can be measured as it grows.
        StringJoiner results = new StringJoiner(",", "[", "]");
        int completed = 0;
        while (completed < queries.size()
                && results.length() < MAX_BATCH_ANSWER_CHARS
                && nanoTime.getAsLong() - start < MAX_BATCH_TIME.toNanos()) {
            results.add(answerItem(map, queries.get(completed++)).toString());
        }
        String notRun = error("not run: the batch reached its limit of "
                        + (results.length() < MAX_BATCH_ANSWER_CHARS ? "time" : "answer size") + "; send it again")
                .toString();
        for (int i = completed; i < queries.size(); i++) {
            results.add(notRun);
        }
        return Response.of(200, Response.JSON, "{\"results\":" + results + ",\"completed\":" + completed + "}\n");
    }

    private ObjectNode answerItem(QueriedMap map, Value item) {
        Endpoint endpoint = item.has(QUERY)
                ? endpoints.get(
                        JsonFields.checked(item, fields -> fields.get(QUERY).asText()))
                : null;
        if (endpoint == null) {
            return error("query must be one of " + String.join(", ", endpoints.keySet()));
        }
        try {
            return ask(endpoint, map, new JsonFields(item.called(""), endpoint.batchFields));
        } catch (HttpError e) {
            return error(String.valueOf(e.getMessage()));
        }
    }

    private static ObjectNode error(String message) {
        return JsonNodeFactory.instance.objectNode().put("error", message);
    }
}
