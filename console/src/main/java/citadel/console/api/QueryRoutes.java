package citadel.console.api;

import static citadel.server.http.Endpoint.Field.required;

import citadel.api.ArgumentException;
import citadel.api.query.Answer;
import citadel.api.query.Query;
import citadel.cook.io.Value;
import citadel.engine.metrics.Metrics;
import citadel.engine.query.QueriedMap;
import citadel.engine.query.QueryCounts;
import citadel.server.http.Endpoint;
import citadel.server.http.Endpoint.Field;
import citadel.server.http.Endpoint.Shape;
import citadel.server.http.HttpError;
import citadel.server.http.Json;
import citadel.server.http.Request;
import citadel.server.http.Response;
import citadel.server.http.Router;
import citadel.server.http.Workload;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The map queries, alone and in batches. They see a map as it was loaded, without any room's obstacles. */
public final class QueryRoutes {
    private static final int MAX_BATCH_QUERIES = 10_000;
    private static final int MAX_BATCH_BODY_BYTES = 2 << 20;
    private static final int MAX_BATCH_ANSWER_CHARS = 16 << 20;
    private static final Duration MAX_BATCH_TIME = Duration.ofSeconds(2);
    /** The field that says which query an item of a batch is. */
    private static final String QUERY = "query";

    /** A query, with the JSON of a request for it, of an item in a batch and of its answer. */
    private record Declared(Query query, Shape request, Shape item, Shape answer) {
        static Declared of(Query query, String route) {
            String name = camelCase("_" + route);
            List<Field> fields = JsonArguments.fieldsOf(query);
            Field tag = required(QUERY, Map.of("const", route), "");
            return new Declared(
                    query,
                    new Shape(name + "Query", fields),
                    new Shape(
                            name + "Item",
                            Stream.concat(Stream.of(tag), fields.stream()).toList()),
                    JsonAnswers.shapeOf(query, name + "Answer"));
        }
    }

    private final Map<String, Declared> queries = new LinkedHashMap<>();
    private final QueryCounts counts = new QueryCounts();
    private final Shape batch;
    private final ServedMaps maps;
    private final LongSupplier nanoTime;

    public QueryRoutes(ServedMaps maps, Metrics metrics, LongSupplier nanoTime) {
        this.maps = maps;
        this.nanoTime = nanoTime;
        counts.bindTo(metrics);
        for (Query query : Query.values()) {
            String route = query == Query.FIND_PATH ? "path" : query.label();
            queries.put(route, Declared.of(query, route));
        }
        Object item =
                Map.of("oneOf", queries.values().stream().map(Declared::item).toList());
        batch = new Shape(
                "Batch",
                required(
                                "queries",
                                Map.of("type", "array", "items", item),
                                "Each is the body of a query, with its name in `query`.")
                        .with("maxItems", MAX_BATCH_QUERIES));
    }

    public void addTo(Router router) {
        queries.forEach((route, each) -> router.add(
                endpoint(route, camelCase(each.query.label()), each.query.description(), each.request, each.answer),
                Workload.QUERY,
                request -> Response.json(200, ask(each.query, mapOf(request), JsonFields.of(request, each.request)))));
        List<Object> results = Stream.concat(
                        queries.values().stream().map(Declared::answer), Stream.<Object>of(Response.ErrorJson.class))
                .toList();
        Shape answer = new Shape(
                "BatchAnswer",
                required(
                        "results",
                        Map.of("type", "array", "items", Map.of("anyOf", results)),
                        "One for each query, in order. A bad query has an error in its place."),
                required(
                        "completed",
                        Integer.class,
                        "How many were tried before the batch reached its limit of time or size. Send the rest again."));
        Endpoint endpoint = endpoint("batch", "batch", "Runs many queries on one version of a map.", batch, answer);
        router.add(endpoint, Workload.HEAVY, MAX_BATCH_BODY_BYTES, this::batch);
    }

    private static Endpoint endpoint(String route, String id, String summary, Shape request, Shape answer) {
        return Endpoint.of("POST /v1/maps/{map}/" + route, id, summary, ServedMaps.MAP)
                .strict()
                .takes(request)
                .answers(200, answer, "The answer.");
    }

    private static String camelCase(String name) {
        return Pattern.compile("_(.)")
                .matcher(name)
                .replaceAll(part -> part.group(1).toUpperCase(Locale.ROOT));
    }

    private QueriedMap mapOf(Request request) {
        return new QueriedMap(maps.of(request), counts, ThreadLocalRandom::current);
    }

    private Object ask(Query query, QueriedMap map, JsonFields fields) {
        long start = nanoTime.getAsLong();
        try {
            Answer answer = query.ask(map, new JsonArguments(fields));
            return JsonAnswers.of(query, answer, nanoTime.getAsLong() - start);
        } catch (ArgumentException e) {
            throw new HttpError(400, String.valueOf(e.getMessage()));
        }
    }

    private Response batch(Request request) {
        QueriedMap map = mapOf(request);
        List<Value> items = JsonFields.of(request, batch).read("queries", list -> {
            if (!list.isList() || list.size() > MAX_BATCH_QUERIES) {
                throw list.expected("a list of at most " + MAX_BATCH_QUERIES);
            }
            return list.items();
        });
        long start = nanoTime.getAsLong();
        // The answers are kept as text, which takes little memory and can be measured as it grows.
        StringJoiner results = new StringJoiner(",", "[", "]");
        int completed = 0;
        while (completed < items.size()
                && results.length() < MAX_BATCH_ANSWER_CHARS
                && nanoTime.getAsLong() - start < MAX_BATCH_TIME.toNanos()) {
            results.add(answerItem(map, items.get(completed++)));
        }
        String notRun = error("not run: the batch reached its limit of "
                + (results.length() < MAX_BATCH_ANSWER_CHARS ? "time" : "answer size") + "; send it again");
        for (int i = completed; i < items.size(); i++) {
            results.add(notRun);
        }
        return Response.of(200, Response.JSON, "{\"results\":" + results + ",\"completed\":" + completed + "}\n");
    }

    private String answerItem(QueriedMap map, Value item) {
        Declared declared = item.has(QUERY)
                ? queries.get(
                        JsonFields.checked(item, fields -> fields.get(QUERY).asText()))
                : null;
        if (declared == null) {
            return error("query must be one of " + String.join(", ", queries.keySet()));
        }
        try {
            return Json.EXACT
                    .write(ask(declared.query, map, new JsonFields(item.called(""), declared.item)))
                    .json();
        } catch (HttpError e) {
            return error(String.valueOf(e.getMessage()));
        }
    }

    private static String error(String message) {
        return Json.EXACT.write(new Response.ErrorJson(message)).json();
    }
}
