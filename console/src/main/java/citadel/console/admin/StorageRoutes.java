package citadel.console.admin;

import static citadel.server.http.Endpoint.Field.optional;

import citadel.api.ArgumentException;
import citadel.api.Database;
import citadel.api.DatabaseException;
import citadel.server.http.Endpoint;
import citadel.server.http.Endpoint.Field;
import citadel.server.http.HttpError;
import citadel.server.http.Reply;
import citadel.server.http.Request;
import citadel.server.http.Response;
import citadel.server.http.Router;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The routes that read {@code citadel.db}. Writes are left to the game, which knows its own rules. Safe on any thread. */
public final class StorageRoutes {
    private static final String UNAVAILABLE = "The database is down, busy or not set up.";
    private static final Field LIMIT = optional(
                    "limit", Integer.class, "The most keys on a page. Large values end it early.")
            .with("minimum", 1)
            .with("maximum", Database.MAX_ENTRIES)
            .with("default", Database.DEFAULT_ENTRIES);
    private static final Endpoint LIST = Endpoint.of(
                    "GET /v1/storage",
                    "listStoredKeys",
                    "Lists the keys and values of `citadel.db`.",
                    optional("prefix", String.class, "What the keys begin with."),
                    optional("after", String.class, "The `next` of the page before."),
                    LIMIT)
            .strict()
            .answers(200, StoredPageJson.class, "A page, in the order of the keys' bytes.")
            .fails(503, UNAVAILABLE);
    private static final Endpoint GET = Endpoint.of(
                    "GET /v1/storage/{key}",
                    "getStoredKey",
                    "Gives one value of `citadel.db`.",
                    Field.required("key", String.class, "The key, percent-encoded. A slash is `%2F`."))
            .strict()
            .answers(200, StoredEntryJson.class, "The key and its value.")
            .fails(404, "There is no such key.")
            .fails(503, UNAVAILABLE);

    /** A key of `citadel.db`, and its value. */
    record StoredEntryJson(String key, @Nullable Object value) {}

    /**
     * One page of stored keys.
     *
     * @param next the `after` that gives the next page, or null on the last page
     */
    record StoredPageJson(
            List<StoredEntryJson> entries, @Nullable String next) {}

    private final Database db;

    public StorageRoutes(Database db) {
        this.db = db;
    }

    public void addTo(Router router) {
        router.addAdmin(LIST, Router.MAX_BODY_BYTES, this::list).addAdmin(GET, Router.MAX_BODY_BYTES, this::get);
    }

    private Reply list(Request request) {
        String prefix = Objects.requireNonNullElse(request.option("prefix"), "");
        return read(
                () -> db.list(prefix, request.option("after"), (int) request.number(LIMIT)),
                page -> new StoredPageJson(
                        page.entries().stream()
                                .map(entry -> new StoredEntryJson(
                                        entry.key(), entry.value().toJava()))
                                .toList(),
                        page.next()));
    }

    private Reply get(Request request) {
        String key = request.parameter("key");
        return read(() -> db.get(key), value -> {
            if (value.isNil()) {
                throw new HttpError(404, "there is no key " + HttpError.quote(key));
            }
            return new StoredEntryJson(key, value.toJava());
        });
    }

    private static <T> Reply read(Supplier<CompletableFuture<T>> start, Function<T, Record> toJson) {
        try {
            CompletableFuture<T> call = start.get();
            return new Reply.Deferred(call, () -> Response.json(200, toJson.apply(resultOf(call))));
        } catch (ArgumentException e) {
            throw new HttpError(400, String.valueOf(e.getMessage()));
        }
    }

    private static <T> T resultOf(CompletableFuture<T> call) {
        try {
            return call.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof DatabaseException failure ? new HttpError(503, failure.problem()) : e;
        }
    }
}
