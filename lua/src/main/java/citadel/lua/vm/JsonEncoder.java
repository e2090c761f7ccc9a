package citadel.lua.vm;

import static citadel.lua.vm.Values.isNil;
import static org.luaj.vm2.LuaValue.NIL;

import citadel.api.PlainValue.Shape;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Writes one value as JSON, with the keys of objects in byte order. No Lua code runs. */
final class JsonEncoder {
    private final StringWriter text;
    private final JsonGenerator json;
    private final CallLimiter limiter;
    private final TablePath path = new TablePath("cannot encode", JsonLibrary.MAX_DEPTH);

    private JsonEncoder(StringWriter text, JsonGenerator json, CallLimiter limiter) {
        this.text = text;
        this.json = json;
        this.limiter = limiter;
    }

    static LuaString encode(LuaValue value, CallLimiter limiter) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JsonLibrary.FACTORY.createGenerator(text)) {
            new JsonEncoder(text, json, limiter).write(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        LuaString result = Lua.string(text.toString());
        requireFits(result.m_length);
        limiter.reserve(result.m_length);
        return result;
    }

    private static void requireFits(long length) {
        if (length > JsonLibrary.MAX_BYTES) {
            throw new ScriptError("cannot encode more than " + (JsonLibrary.MAX_BYTES >> 20) + " MiB of JSON");
        }
    }

    private void write(LuaValue value) throws IOException {
        limiter.step(4);
        requireFits(text.getBuffer().length());
        if (value instanceof LuaTable table) {
            writeTable(table);
        } else if (value instanceof LuaString string) {
            json.writeString(textOf(string));
        } else if (Numbers.isWhole(value)) {
            json.writeNumber(value.tolong());
        } else if (value instanceof LuaNumber) {
            if (!Double.isFinite(value.todouble())) {
                throw path.error(Lua.text(value), "JSON has only finite numbers");
            }
            writeFloat(value.todouble());
        } else if (value.isboolean()) {
            json.writeBoolean(value.toboolean());
        } else if (isNil(value)) {
            json.writeNull();
        } else {
            throw path.error("a " + value.typename(), "JSON has no such type");
        }
    }

    /** Java alone would write a Unix time with an exponent. */
    private void writeFloat(double number) throws IOException {
        double size = Math.abs(number);
        if ((size >= 1e-6 && size < 1e-3) || (size >= 1e7 && size < 0x1p63)) {
            json.writeNumber(new BigDecimal(NumberOutput.toString(number, true))
                    .stripTrailingZeros()
                    .toPlainString());
        } else {
            json.writeNumber(number);
        }
    }

    private void writeTable(LuaTable table) throws IOException {
        path.enter(table);
        long count = 0;
        long highest = 0;
        boolean onlyIndices = true;
        for (LuaValue key = table.next(NIL).arg1();
                !isNil(key) && onlyIndices;
                key = table.next(key).arg1()) {
            onlyIndices = key instanceof LuaInteger index && index.v > 0;
            highest = onlyIndices ? Math.max(highest, key.toint()) : highest;
            count++;
        }
        Shape shape = table instanceof Table ours ? ours.shape : Shape.UNKNOWN;
        if (onlyIndices && (shape == Shape.LIST || (shape == Shape.UNKNOWN && count == highest))) {
            json.writeStartArray();
            for (int index = 1; index <= highest; index++) {
                path.at(LuaInteger.valueOf(index));
                write(table.rawget(index));
            }
            json.writeEndArray();
        } else {
            writeObject(table);
        }
        path.leave();
    }

    private void writeObject(LuaTable table) throws IOException {
        Map<LuaString, LuaValue> keysByName = new TreeMap<>(Strings::compare);
        for (LuaValue key = table.next(NIL).arg1();
                !isNil(key);
                key = table.next(key).arg1()) {
            limiter.step(8);
            limiter.touch(key);
            path.at(key);
            if (!(key instanceof LuaString) && !Numbers.isWhole(key)) {
                String what = key instanceof LuaNumber ? "fraction" : key.typename();
                throw path.error("a " + what + " used as a key", "use strings or integers as keys");
            }
            if (keysByName.put(Strings.display(key), key) != null) {
                throw path.error("a key that is there both as a number and as a string", "keep one of them");
            }
        }
        json.writeStartObject();
        for (Map.Entry<LuaString, LuaValue> field : keysByName.entrySet()) {
            path.at(field.getValue());
            json.writeFieldName(textOf(field.getKey()));
            write(table.rawget(field.getValue()));
        }
        json.writeEndObject();
    }

    private String textOf(LuaString string) {
        requireFits((long) text.getBuffer().length() + string.m_length);
        limiter.work(string.m_length);
        String decoded = Strings.decode(string);
        if (decoded == null) {
            throw path.error("a string that is not UTF-8", "write binary data as hexadecimal");
        }
        return decoded;
    }
}
