package citadel.lua.compiler;

import citadel.lua.compiler.Operand.Constant;
import citadel.lua.compiler.Operand.Literal;
import citadel.lua.compiler.Operand.Temporary;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Parses one table constructor. Constants go into its {@link TableLiteral} and need no instructions, so a file of data
 * is a single instruction however large it is.
 */
final class ConstructorParser {
    private final Lexer lexer;
    private final FunctionBuilder function;
    private final ExpressionParser expressions;
    private final TableLiteral literal = new TableLiteral();
    private final int line;
    private final Temporary table;

    /** The index of the instruction after the one that makes the table. */
    private final int start;

    ConstructorParser(Lexer lexer, FunctionBuilder function, ExpressionParser expressions) throws SyntaxError {
        this.lexer = lexer;
        this.function = function;
        this.expressions = expressions;
        line = lexer.line();
        table = function.compute(Op.NEW_TABLE, function.free, line, literal);
        start = function.here();
    }

    Temporary parse() throws SyntaxError {
        lexer.expect("{");
        boolean more = true;
        while (more && !lexer.at("}")) {
            function.size.addConstant();
            if (lexer.at("[") || lexer.atNamedField()) {
                field();
                more = takeSeparator();
            } else {
                Operand item = expressions.expression();
                more = takeSeparator();
                item(item.isList() && !lexer.at("}") ? function.moveTo(table.register() + 1, item) : item);
            }
            function.free = table.register() + 1;
        }
        lexer.expectClosing("}", "{", line);
        return table;
    }

    private boolean takeSeparator() throws SyntaxError {
        return lexer.accept(",") || lexer.accept(";");
    }

    private void field() throws SyntaxError {
        Operand key = lexer.at("[") ? expressions.bracketedKey() : lexer.string(lexer.takeName());
        lexer.expect("=");
        Operand value = expressions.single();
        Constant knownKey = key instanceof Constant constant && !key.equals(Literal.NIL) ? constant : null;
        Constant known = knownKey == null ? null : known(value);
        if (knownKey != null && known != null) {
            literal.fields.add(Map.entry(knownKey, known));
            return;
        }
        if (knownKey instanceof Literal) {
            literal.fields.add(Map.entry(knownKey, Literal.NIL));
        }
        function.emit(Op.SET, lexer.previousLine, table, key, value);
    }

    private void item(Operand value) throws SyntaxError {
        Constant known = known(value);
        literal.items.add(known == null ? Literal.NIL : known);
        if (known == null) {
            function.emit(Op.SET_ITEMS, null, List.of(table, value), literal.items.size(), lexer.previousLine);
        }
    }

    /**
     * The value as a constant, or null if an instruction has to store it. After one such instruction all the rest need
     * one too, since they may overwrite the same key.
     */
    private @Nullable Constant known(Operand value) {
        if (function.here() == start) {
            return value instanceof Constant constant ? constant : null;
        }
        Instruction last = function.last();
        if (function.here() == start + 1 && last.op() == Op.NEW_TABLE && value.equals(last.target())) {
            function.removeLast();
            return (Constant) last.input(0);
        }
        return null;
    }
}
