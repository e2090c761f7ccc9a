package citadel.lua.vm;

import citadel.lua.compiler.Operand.Constant;
import citadel.lua.compiler.TableLiteral;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaValue;

/** The table that a constructor starts from, with the constants and the keys that are in its source. Immutable. */
final class TableTemplate {
    private final Table table;

    /** The constructors of constants inside this one, by their keys. */
    private final Map<LuaValue, TableTemplate> inner = new HashMap<>();

    private final long steps;

    TableTemplate(TableLiteral literal) {
        table = new Table(literal.items().size(), literal.fields().size());
        IdentityHashMap<LuaValue, TableTemplate> templates = new IdentityHashMap<>();
        for (Map.Entry<Constant, Constant> field : literal.fields()) {
            LuaValue key = Names.intern(FunctionCode.valueOf(field.getKey()));
            if (!(key instanceof LuaNumber)) {
                table.reserveKey(key);
            }
            table.rawset(key, valueOf(field.getValue(), templates));
        }
        for (int i = 0; i < literal.items().size(); i++) {
            LuaValue item = valueOf(literal.items().get(i), templates);
            table.putInList(i + 1, Unboxed.valueOf(item), Unboxed.numberOf(item));
        }
        for (int position = table.liveFrom(0); position >= 0; position = table.liveFrom(position + 1)) {
            TableTemplate template = templates.get(table.valueAt(position));
            if (template != null) {
                inner.put(table.keyAt(position), template);
            }
        }
        table.prepareForCopies();
        steps = table.ownBytes() / CallLimiter.BYTES_PER_STEP;
    }

    private static LuaValue valueOf(Constant constant, IdentityHashMap<LuaValue, TableTemplate> templates) {
        if (constant instanceof TableLiteral literal) {
            TableTemplate template = new TableTemplate(literal);
            templates.put(template.table, template);
            return template.table;
        }
        return Names.intern(FunctionCode.valueOf(constant));
    }

    LuaValue create(LuaState state) {
        state.limiter.charge(steps);
        Table copy = table.copy();
        if (!inner.isEmpty()) {
            inner.forEach((key, template) -> copy.rawset(key, template.create(state)));
        }
        return copy;
    }
}
