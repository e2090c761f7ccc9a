package citadel.cli.gametest;

import citadel.api.HttpException;
import citadel.api.WebRequest;
import citadel.api.WebResponse;
import citadel.lua.bindings.Fields;
import citadel.lua.bindings.HttpCalls;
import citadel.lua.bindings.Results;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.testkit.FakeBackend;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Answers the game's HTTP requests with a function of the test. */
final class LuaBackend implements FakeBackend {
    private static final List<String> FIELDS = List.of("status", "headers", "body", "delay", "error");

    /** Nil while the test has set none. */
    LuaValue handler = LuaValue.NIL;

    private final BiConsumer<LuaValue, LuaValue> call;
    private @Nullable WebResponse response;
    private String error = "";
    private Duration delay = Duration.ZERO;

    /** @param call calls the handler with a request, and then {@link #takeAnswer} with its result */
    LuaBackend(BiConsumer<LuaValue, LuaValue> call) {
        this.call = call;
    }

    @Override
    public WebResponse answer(WebRequest request) {
        delay = Duration.ZERO;
        if (handler.isnil()) {
            throw new HttpException(HttpException.Kind.UNREACHABLE, "the test has not called server:on_http");
        }
        /*lua-topic tests http-requests.md#testing The fake backend */
        /*lua
         * @class citadel.TestHttpRequest
         * @field method string
         * @field url string
         * @field path string The URL's path, without its query.
         * @field headers table<string, string> The names are in lower case.
         * @field body string
         */
        LuaTable table = HttpCalls.message(request.headers(), request.body());
        Results.set(table, "method", Lua.string(request.method()));
        Results.set(table, "url", Lua.string(request.url().toString()));
        Results.set(table, "path", Lua.string(request.url().getRawPath()));
        call.accept(handler, table);
        if (response == null) {
            throw new HttpException(HttpException.Kind.UNREACHABLE, error);
        }
        return response;
    }

    @Override
    public Duration delay() {
        return delay;
    }

    LuaValue takeAnswer(Args args) {
        /*lua
         * @class (exact) citadel.TestHttpResponse
         * @field status? integer By default 200.
         * @field headers? table<string, string>
         * @field body? string
         * @field delay? number The seconds of game time until the game gets this.
         * @field error? string Makes the request fail with this reason, as if the backend were down.
         */
        Fields fields = new Fields(args, 1, FIELDS);
        double seconds = fields.number("delay", 0);
        if (seconds < 0 || seconds > 1e9) {
            throw fields.error("delay must be from 0 to 1e9 seconds");
        }
        Map<String, String> headers = new HashMap<>();
        HttpCalls.forEachHeader(fields, headers::put);
        WebResponse given = WebResponse.of(fields.integer("status", 200, 200, 599), headers, HttpCalls.body(fields));
        response = fields.has("error") ? null : given;
        error = Lua.text(fields.get("error"));
        delay = Duration.ofNanos(Math.round(seconds * 1e9));
        return LuaValue.NONE;
    }
}
