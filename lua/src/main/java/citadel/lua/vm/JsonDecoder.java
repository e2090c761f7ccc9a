package citadel.lua.vm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.luaj.vm2.LuaValue.NIL;

import citadel.api.PlainValue.Shape;
import citadel.io.Bom;
import citadel.io.JsonErrors;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** Reads one JSON value. */
final class JsonDecoder {
    /** A generous guess at the heap that one token turns into. */
    private static final int BYTES_PER_TOKEN = 64;

    private static final int TOKENS_PER_CHECK = 4096;

    private final JsonParser json;
    private final String errorPrefix;
    private final CallLimiter limiter;

    /** Records repeat their field names, which should be one string each. */
    private final Map<String, LuaString> names = new HashMap<>();

    private long tokens;

    private JsonDecoder(JsonParser json, String errorPrefix, CallLimiter limiter) {
        this.errorPrefix = errorPrefix;
        this.json = json;
        this.limiter = limiter;
    }

    static LuaValue decode(LuaString source, CallLimiter limiter) {
        if (source.m_length > JsonLibrary.MAX_BYTES) {
            throw new ScriptError("cannot decode more than " + (JsonLibrary.MAX_BYTES >> 20) + " MiB of JSON");
        }
        String text = Strings.decode(source);
        if (text == null) {
            throw new ScriptError("invalid JSON: the text is not UTF-8");
        }
        return decode(Bom.strip(text), "invalid JSON at ", limiter);
    }

    /** @param errorPrefix what comes before the place in an error */
    static LuaValue decode(String text, String errorPrefix, CallLimiter limiter) {
        try (JsonParser json = JsonLibrary.FACTORY.createParser(text)) {
            return new JsonDecoder(json, errorPrefix, limiter).readDocument();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private LuaValue readDocument() throws IOException {
        try {
            if (json.nextToken() == null) {
                throw invalid("the text is empty");
            }
            LuaValue value = read(0);
            if (json.nextToken() != null) {
                throw invalid("more text follows the value");
            }
            return value;
        } catch (JsonProcessingException e) {
            throw invalid(JsonErrors.cause(e));
        }
    }

    private LuaValue read(int depth) throws IOException {
        limiter.step(4);
        if (++tokens % TOKENS_PER_CHECK == 0) {
            // The tables made so far are not reachable from the state, so it has to be told of them.
            limiter.reserve(tokens * BYTES_PER_TOKEN);
        }
        JsonToken token = json.currentToken();
        if (token.isStructStart() && depth == JsonLibrary.MAX_DEPTH) {
            throw invalid("nested more than " + JsonLibrary.MAX_DEPTH + " deep");
        }
        return switch (token) {
            case START_ARRAY -> readArray(depth + 1);
            case START_OBJECT -> readObject(depth + 1);
            case VALUE_STRING -> string(json.getText());
            case VALUE_NUMBER_INT ->
                json.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                        ? readFloat()
                        : Numbers.of(json.getLongValue());
            case VALUE_NUMBER_FLOAT -> readFloat();
            case VALUE_TRUE -> LuaValue.TRUE;
            case VALUE_FALSE -> LuaValue.FALSE;
            default -> NIL;
        };
    }

    private Table readArray(int depth) throws IOException {
        List<LuaValue> items = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            items.add(read(depth));
        }
        Table table = Table.ofItems(items.toArray(LuaValue[]::new));
        table.shape = Shape.LIST;
        return table;
    }

    private Table readObject(int depth) throws IOException {
        Table table = new Table();
        table.shape = Shape.MAP;
        while (json.nextToken() != JsonToken.END_OBJECT) {
            LuaString name = names.computeIfAbsent(json.currentName(), this::string);
            json.nextToken();
            table.rawset(name, read(depth));
        }
        return table;
    }

    private LuaValue readFloat() throws IOException {
        double value = json.getDoubleValue();
        if (Double.isInfinite(value)) {
            throw invalid("the number is too large");
        }
        return Lua.number(value);
    }

    private LuaString string(String text) {
        if (!UTF_8.newEncoder().canEncode(text)) {
            throw invalid("an escape gives half of a surrogate pair");
        }
        return Lua.string(text);
    }

    private ScriptError invalid(String why) {
        JsonLocation at = json.currentLocation();
        return new ScriptError(errorPrefix + "line " + at.getLineNr() + ", column " + at.getColumnNr() + ": " + why);
    }
}
