package citadel.lua.vm;

import citadel.api.PlainValue.Shape;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;

/** The {@code json} table. */
final class JsonLibrary {
    static final int MAX_DEPTH = 100;
    static final int MAX_BYTES = 16 << 20;

    /** Without the table of field names that Jackson would share between all states. */
    static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNameLength(MAX_BYTES).build())
            .build();

    /*lua-topic citadel lua-language.md#json JSON */
    /*lua json {}
     * Reads and writes JSON.
     */
    static final Library LIBRARY = new Library("json")
            /*lua json.encode
             * Gives compact text with sorted keys, or raises an error.
             * @param value citadel.Plain
             * @return string
             */
            .with("encode", args -> JsonEncoder.encode(args.any(1), args.state.limiter))
            /*lua json.decode
             * Reads strict JSON, or raises an error. `null` is nil.
             * @param text string
             * @return any
             */
            .with("decode", args -> JsonDecoder.decode(args.scannedString(1), args.state.limiter))
            /*lua json.array
             * Marks a table, or a new one, to be encoded as an array.
             * @param t? table
             * @return table
             */
            .with("array", args -> mark(args, Shape.LIST))
            /*lua json.object
             * Marks a table, or a new one, to be encoded as an object.
             * @param t? table
             * @return table
             */
            .with("object", args -> mark(args, Shape.MAP));

    private JsonLibrary() {}

    private static Table mark(Args args, Shape shape) {
        if (!((args.has(1) ? args.table(1) : new Table()) instanceof Table table)) {
            throw args.error(1, "this table cannot be marked: copy it first");
        }
        table.shape = shape;
        return table;
    }
}
