package citadel.lua.bindings;

import citadel.api.ArgumentException;
import citadel.api.Scope;
import citadel.api.WebRequest;
import citadel.api.WebResponse;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** {@code citadel.http} and {@code citadel.secret}. */
public final class HttpCalls {
    private static final List<String> FIELDS = List.of("url", "method", "headers", "body", "timeout");
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private static final LuaValue ESCAPE = Lua.function("escape", HttpCalls::escape);
    private static final LuaValue FIND_ABSENT = AbsentCalls.lookUpIn("http");

    private HttpCalls() {}

    public static void install(LuaTable citadel, Scope scope, Waits waits) {
        /*lua-topic citadel http-requests.md HTTP requests and secrets */
        /*lua
         * @class (exact) citadel.HttpRequest
         * @field url string It must be under one of the prefixes in `runtime.http_allow`.
         * @field method? string By default "GET", or "POST" if there is a body.
         * @field headers? table<string, string>
         * @field body? string Any bytes.
         * @field timeout? number The seconds for the whole request, up to 30. By default 5.
         */
        /*lua
         * @class citadel.HttpResponse
         * @field status integer
         * @field headers table<string, string> The names are in lower case.
         * @field body string
         */
        /*lua http {}
         * Calls to the game's backend.
         */
        LuaTable http = Lua.table();
        /*lua http.request
         * Sends a request, and waits for the response while the room goes on. Any status is a response.
         * @param request citadel.HttpRequest
         * @return citadel.HttpResponse? response
         * @return string? reason Why there is no response.
         */
        Lua.define(http, "request", args -> request(args, scope, waits));
        /*lua http.escape
         * Percent-encodes text, so that it is one segment of a URL's path, or one value in its query.
         * @param text string
         * @return string
         */
        Results.set(http, "escape", ESCAPE);
        citadel.rawset(Lua.string("http"), AbsentCalls.install(http, FIND_ABSENT));
        /*lua secret
         * Gives a value that `runtime.secrets` lists. The log shows `(hidden)` in its place. Any other name is an error.
         * @param name string
         * @return string value
         */
        Lua.define(citadel, "secret", args -> secret(args, scope));
    }

    private static Varargs request(Args args, Scope scope, Waits waits) {
        WebRequest request = read(new Fields(args, 1, FIELDS));
        return waits.awaitWork(args, () -> scope.http().request(request), HttpCalls::toLua);
    }

    private static WebRequest read(Fields fields) {
        String url = fields.text("url");
        if (url == null) {
            throw fields.error("the url is missing");
        }
        String method = Objects.requireNonNullElse(fields.text("method"), fields.has("body") ? "POST" : "GET");
        try {
            WebRequest[] request = {WebRequest.of(method, url).withBody(body(fields))};
            forEachHeader(fields, (name, value) -> request[0] = request[0].withHeader(name, value));
            double seconds = fields.number("timeout", (double) WebRequest.DEFAULT_TIMEOUT.toSeconds());
            return request[0].withTimeout(Duration.ofNanos(Math.round(seconds * 1e9)));
        } catch (ArgumentException e) {
            throw fields.error(e.problem());
        }
    }

    /** The field {@code body}, which is empty if it is absent. */
    public static byte[] body(Fields fields) {
        if (fields.has("body") && !(fields.get("body") instanceof LuaString)) {
            throw fields.error("body must be a string; for a table, use citadel.json.encode");
        }
        return fields.has("body") ? Lua.bytes(fields.get("body")) : new byte[0];
    }

    /** Reads the field {@code headers}, if it is there. */
    public static void forEachHeader(Fields fields, BiConsumer<String, String> action) {
        if (!fields.has("headers")) {
            return;
        }
        String expected = "headers must be a table of strings, such as {[\"Content-Type\"] = \"text/plain\"}";
        if (!(fields.get("headers") instanceof LuaTable headers)) {
            throw fields.error(expected);
        }
        for (Varargs entry = headers.next(LuaValue.NIL); !entry.arg1().isnil(); entry = headers.next(entry.arg1())) {
            LuaValue value = entry.arg(2);
            if (!(entry.arg1() instanceof LuaString) || !(value instanceof LuaString || Lua.isNumber(value))) {
                throw fields.error(expected);
            }
            action.accept(Lua.text(entry.arg1()), Lua.text(value));
        }
    }

    /** A table that has the fields {@code headers} and {@code body}. */
    public static LuaTable message(Map<String, String> headers, byte[] body) {
        LuaTable names = Lua.table();
        headers.forEach((name, value) -> Results.set(names, name, Lua.string(value)));
        LuaTable table = Lua.table();
        Results.set(table, "headers", names);
        Results.set(table, "body", Lua.string(body));
        return table;
    }

    private static LuaTable toLua(WebResponse response) {
        LuaTable table = message(response.headers(), response.body());
        Results.set(table, "status", Lua.integer(response.status()));
        return table;
    }

    private static LuaValue escape(Args args) {
        LuaString text = args.name(1);
        if (text.length() > WebRequest.MAX_BODY_BYTES) {
            throw args.error(1, "the text may have " + WebRequest.MAX_BODY_BYTES + " bytes");
        }
        StringBuilder escaped = new StringBuilder();
        for (byte next : Lua.bytes(text)) {
            if (next > 0 && (Character.isLetterOrDigit(next) || "-._~".indexOf(next) >= 0)) {
                escaped.append((char) next);
            } else {
                escaped.append('%').append(HEX.toHexDigits(next));
            }
        }
        return Lua.string(escaped.toString());
    }

    private static LuaValue secret(Args args, Scope scope) {
        try {
            return Lua.string(scope.secret(args.text(1)));
        } catch (ArgumentException e) {
            throw args.error(1, e.problem());
        }
    }
}
