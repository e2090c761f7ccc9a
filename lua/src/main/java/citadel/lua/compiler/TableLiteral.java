package citadel.lua.compiler;

import citadel.lua.compiler.Operand.Constant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What is known of a table constructor before the script runs. It does not change once it has been parsed. */
public final class TableLiteral implements Operand.Constant {
    final List<Constant> items = new ArrayList<>();
    final List<Map.Entry<Constant, Constant>> fields = new ArrayList<>();

    /** The first items of the list, then nil for each that an instruction sets. */
    public List<Constant> items() {
        return items;
    }

    /** Keys and their values, in the order of the source. The value is nil where an instruction sets it. */
    public List<Map.Entry<Constant, Constant>> fields() {
        return fields;
    }
}
