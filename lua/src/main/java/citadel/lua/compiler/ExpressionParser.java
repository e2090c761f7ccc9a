package citadel.lua.compiler;

import citadel.lua.compiler.Expression.Indexed;
import citadel.lua.compiler.Expression.Named;
import citadel.lua.compiler.Expression.Value;
import citadel.lua.compiler.Operand.Constant;
import citadel.lua.compiler.Operand.FloatLiteral;
import citadel.lua.compiler.Operand.IntegerLiteral;
import citadel.lua.compiler.Operand.Literal;
import citadel.lua.compiler.Operand.Origin;
import citadel.lua.compiler.Operand.Temporary;
import citadel.lua.compiler.Operand.Upvalue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/**
 * Parses the expressions of one function. A result that needs a register is left in the one that was the first free one
 * when the expression began.
 */
final class ExpressionParser {
    private static final int CONCAT_PRIORITY = 9;
    private static final int UNARY_PRIORITY = 12;
    private static final Map<String, Op> UNARY = Map.of("not", Op.NOT, "-", Op.UNM, "~", Op.BNOT, "#", Op.LEN);

    private final Lexer lexer;
    private final FunctionBuilder function;

    ExpressionParser(Lexer lexer, FunctionBuilder function) {
        this.lexer = lexer;
        this.function = function;
    }

    /** An expression, cut to one value. */
    Operand single() throws SyntaxError {
        return single(0);
    }

    /** An expression, which is a list if it is a call or {@code ...}. */
    Operand expression() throws SyntaxError {
        return operators(0);
    }

    /** Expressions divided by commas. Later ones cannot change the values of earlier ones. The last may be a list. */
    List<Operand> list() throws SyntaxError {
        List<Operand> values = new ArrayList<>();
        while (true) {
            int first = function.free;
            Operand value = expression();
            function.requireRegisters(values.size() + 1);
            if (!lexer.accept(",")) {
                values.add(value);
                return values;
            }
            values.add(fixed(first, value));
        }
    }

    /** Parses expressions into so many registers, dropping values or adding nils. Gives the last expression's value. */
    @Nullable
    Operand listInto(int count) throws SyntaxError {
        int end = function.free + count;
        int first = function.free;
        Operand value = expression();
        while (lexer.accept(",")) {
            function.moveTo(first++, value);
            value = expression();
        }
        spread(value, first, end);
        return first == end - 1 ? value : null;
    }

    /** Fills the registers from {@code first} up to {@code end} with a value or a list, and then with nils. */
    void spread(Operand value, int first, int end) throws SyntaxError {
        function.free = first;
        function.allocate(null);
        while (function.free < end) {
            Temporary target = function.allocate(null);
            if (value.isList()) {
                function.pick(target, value, target.register() - first);
            } else {
                function.move(target, Literal.NIL);
            }
        }
        // The list may be in the first register, which is therefore written last.
        Temporary head = new Temporary(first, null, false);
        if (value.isList()) {
            function.pick(head, value, 0);
        } else {
            function.move(head, value);
        }
        function.free = end;
    }

    /** One value that no later code can change. */
    Operand fixed(int first, Operand value) throws SyntaxError {
        return value instanceof Constant ? value : function.moveTo(first, value);
    }

    private Operand single(int limit) throws SyntaxError {
        int first = function.free;
        return cut(first, operators(limit));
    }

    private Operand cut(int first, Operand value) throws SyntaxError {
        return value.isList() ? function.moveTo(first, value) : value;
    }

    /** An expression whose binary operators all bind tighter than the limit. */
    private Operand operators(int limit) throws SyntaxError {
        lexer.enterLevel();
        int first = function.free;
        Operand left = UNARY.containsKey(lexer.kind) ? unary() : simple();
        while (priority(lexer.kind) > limit) {
            left = switch (lexer.kind) {
                case "and", "or" -> shortCircuit(first, left);
                case ".." -> concatenation(first, left);
                default -> binary(first, cut(first, left));
            };
        }
        lexer.leaveLevel();
        return left;
    }

    /** 0 for a token that is no binary operator. */
    private static int priority(String token) {
        return switch (token) {
            case "or" -> 1;
            case "and" -> 2;
            case "<", ">", "<=", ">=", "~=", "==" -> 3;
            case "|" -> 4;
            case "~" -> 5;
            case "&" -> 6;
            case "<<", ">>" -> 7;
            case ".." -> CONCAT_PRIORITY;
            case "+", "-" -> 10;
            case "*", "/", "//", "%" -> 11;
            case "^" -> 14;
            default -> 0;
        };
    }

    private Operand unary() throws SyntaxError {
        int first = function.free;
        int line = lexer.line();
        Op op = Objects.requireNonNull(UNARY.get(lexer.kind));
        lexer.advance();
        Operand operand = single(UNARY_PRIORITY);
        if (op == Op.UNM && operand instanceof IntegerLiteral integer) {
            return new IntegerLiteral(-integer.value());
        }
        if (op == Op.UNM && operand instanceof FloatLiteral number) {
            return new FloatLiteral(-number.value());
        }
        return function.compute(op, first, line, operand, operand);
    }

    private Operand binary(int first, Operand left) throws SyntaxError {
        String symbol = lexer.kind;
        int line = lexer.line();
        lexer.advance();
        Operand right = single(priority(symbol) - (symbol.equals("^") ? 1 : 0));
        Op op = switch (symbol) {
            case "<", ">" -> Op.LT;
            case "<=", ">=" -> Op.LE;
            case "==", "~=" -> Op.EQ;
            case "|" -> Op.BOR;
            case "~" -> Op.BXOR;
            case "&" -> Op.BAND;
            case "<<" -> Op.SHL;
            case ">>" -> Op.SHR;
            case "+" -> Op.ADD;
            case "-" -> Op.SUB;
            case "*" -> Op.MUL;
            case "/" -> Op.DIV;
            case "//" -> Op.IDIV;
            case "%" -> Op.MOD;
            default -> Op.POW;
        };
        Operand result = symbol.equals(">") || symbol.equals(">=")
                ? function.compute(op, first, line, right, left)
                : function.compute(op, first, line, left, right);
        return symbol.equals("~=") ? function.compute(Op.NOT, first, line, result, result) : result;
    }

    private Operand shortCircuit(int first, Operand left) throws SyntaxError {
        String symbol = lexer.kind;
        Op op = symbol.equals("or") ? Op.JUMP_IF : Op.JUMP_UNLESS;
        int jump = function.emit(op, lexer.line(), function.moveTo(first, left));
        lexer.advance();
        function.free = first;
        function.moveTo(first, operators(priority(symbol)));
        function.land(jump);
        return new Temporary(first, null, false);
    }

    private Operand concatenation(int first, Operand left) throws SyntaxError {
        int line = lexer.line();
        List<Operand> parts = new ArrayList<>(List.of(fixed(first, left)));
        while (lexer.accept("..")) {
            int next = function.free;
            parts.add(fixed(next, operators(CONCAT_PRIORITY)));
            function.requireRegisters(parts.size());
        }
        return function.compute(Op.CONCAT, first, line, parts.toArray(Operand[]::new));
    }

    private Operand simple() throws SyntaxError {
        int first = function.free;
        int line = lexer.line();
        if (lexer.at(Lexer.NUMBER) || lexer.at(Lexer.STRING)) {
            return lexer.takeConstant();
        }
        if (lexer.at("{")) {
            return new ConstructorParser(lexer, function, this).parse();
        }
        if (lexer.accept("function")) {
            return functionBody(line, false);
        }
        Operand keyword = switch (lexer.kind) {
            case "nil" -> Literal.NIL;
            case "true", "false" -> new Literal(LuaValue.valueOf(lexer.at("true")));
            case "..." -> function.varargs();
            default -> null;
        };
        if (keyword == null) {
            return read(first, suffixed());
        }
        lexer.advance();
        return keyword;
    }

    /** The parameters and the body of a function. Gives its closure. */
    Operand functionBody(int line, boolean isMethod) throws SyntaxError {
        FunctionBuilder inner = function.beginInner(line);
        List<String> parameters = new ArrayList<>(isMethod ? List.of("self") : List.of());
        boolean takesVarargs = false;
        lexer.expect("(");
        for (boolean more = !lexer.at(")"); more; more = !takesVarargs && lexer.accept(",")) {
            takesVarargs = lexer.accept("...");
            if (lexer.at(Lexer.NAME) && !takesVarargs) {
                parameters.add(lexer.takeName());
                function.requireRegisters(parameters.size());
            } else if (!takesVarargs) {
                throw lexer.error("<name> or '...' expected");
            }
        }
        inner.begin(parameters, takesVarargs);
        lexer.expect(")");
        new StatementParser(lexer, inner).statements();
        lexer.expectClosing("end", "function", line);
        return function.endInner(inner);
    }

    /** A name or an expression in brackets, with the fields and calls that follow it. */
    Expression suffixed() throws SyntaxError {
        int first = function.free;
        int line = lexer.line();
        Expression result;
        if (lexer.accept("(")) {
            result = new Value(single());
            lexer.expectClosing(")", "(", line);
        } else if (lexer.at(Lexer.NAME)) {
            result = name();
        } else {
            throw lexer.error("unexpected symbol");
        }
        while (true) {
            switch (lexer.kind) {
                case "." -> result = field(first, result);
                case "[" -> {
                    Operand table = cut(first, read(first, result));
                    result = index(table, bracketedKey(), "field");
                }
                case ":" -> result = methodCall(first, result, line);
                case "(", "{", Lexer.STRING -> result = call(first, line, function.moveTo(first, read(first, result)));
                default -> {
                    return result;
                }
            }
        }
    }

    Expression name() throws SyntaxError {
        int first = function.free;
        String name = lexer.takeName();
        Variable variable = function.find(name);
        if (variable != null) {
            return new Named(variable);
        }
        Named environment = new Named(Objects.requireNonNull(function.find(FunctionBuilder.ENVIRONMENT)));
        return index(read(first, environment), lexer.string(name), "global");
    }

    /** Takes a dot or a colon, and the name after it. */
    Expression field(int first, Expression table) throws SyntaxError {
        Operand value = cut(first, read(first, table));
        lexer.advance();
        return index(value, lexer.string(lexer.takeName()), "field");
    }

    Operand bracketedKey() throws SyntaxError {
        lexer.expect("[");
        Operand key = single();
        lexer.expect("]");
        return key;
    }

    private Indexed index(Operand table, Operand key, String kind) {
        String name = key instanceof Literal literal ? literal.text() : null;
        Origin origin = key instanceof IntegerLiteral
                ? new Origin(kind, "integer index")
                : new Origin(kind, name == null ? "?" : name);
        return new Indexed(table, key, origin, lexer.previousLine);
    }

    /** The value of an expression that began with that register free. */
    private Operand read(int first, Expression expression) throws SyntaxError {
        if (expression instanceof Indexed field) {
            function.free = first;
            Temporary value = function.allocate(field.origin());
            function.emit(Op.GET, value, List.of(field.table(), field.key()), 0, field.line());
            return value;
        }
        if (expression instanceof Named named) {
            Operand constant = named.variable().constant;
            Operand variable = constant != null ? constant : function.reach(named.variable());
            return variable instanceof Upvalue ? function.moveTo(first, variable) : variable;
        }
        return ((Value) expression).operand();
    }

    private Expression methodCall(int first, Expression object, int line) throws SyntaxError {
        Operand self = function.moveTo(first, read(first, object));
        lexer.advance();
        Indexed method = index(self, lexer.string(lexer.takeName()), "method");
        return call(first, line, read(first + 1, method), self);
    }

    /** @param head the function, and the object if this is a method call */
    private Expression call(int first, int line, Operand... head) throws SyntaxError {
        List<Operand> inputs = new ArrayList<>(List.of(head));
        if (lexer.at(Lexer.STRING) || lexer.at("{")) {
            inputs.add(simple());
        } else if (lexer.accept("(")) {
            if (!lexer.at(")")) {
                inputs.addAll(list());
            }
            lexer.expectClosing(")", "(", line);
        } else {
            throw lexer.error("function arguments expected");
        }
        function.free = first;
        Temporary results = function.allocateList();
        function.emit(Op.CALL, results, inputs, 0, line);
        return new Value(results);
    }
}
