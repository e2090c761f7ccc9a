package citadel.lua.compiler;

import citadel.lua.compiler.Expression.Indexed;
import citadel.lua.compiler.Expression.Named;
import citadel.lua.compiler.Expression.Value;
import citadel.lua.compiler.Operand.Constant;
import citadel.lua.compiler.Operand.Literal;
import citadel.lua.compiler.Operand.Temporary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Parses the statements of one function. */
final class StatementParser {
    private final Lexer lexer;
    private final FunctionBuilder function;
    private final Scopes scopes;
    private final ExpressionParser expressions;

    StatementParser(Lexer lexer, FunctionBuilder function) {
        this.lexer = lexer;
        this.function = function;
        scopes = function.scopes;
        expressions = new ExpressionParser(lexer, function);
    }

    /** Parses up to the token that ends a block, and leaves that one. */
    void statements() throws SyntaxError {
        while (!atBlockEnd()) {
            if (lexer.accept("return")) {
                returnStatement();
                return;
            }
            lexer.enterLevel();
            statement();
            lexer.leaveLevel();
            function.size.reportIfGrown();
        }
    }

    void block() throws SyntaxError {
        scopes.enter();
        statements();
        scopes.leave();
    }

    private boolean atBlockEnd() {
        return switch (lexer.kind) {
            case Lexer.END, "end", "else", "elseif", "until" -> true;
            default -> false;
        };
    }

    private void statement() throws SyntaxError {
        int line = lexer.line();
        int first = function.free;
        if (lexer.accept("local")) {
            local();
            return;
        }
        switch (lexer.kind) {
            case ";" -> lexer.advance();
            case "if" -> conditional(line);
            case "while", "repeat", "for" -> new LoopParser(lexer, function, this, expressions).parse();
            case "function" -> namedFunction(line);
            case "::" -> labels();
            case "do" -> {
                lexer.advance();
                block();
                lexer.expectClosing("end", "do", line);
            }
            case "break" -> {
                lexer.advance();
                scopes.jumpTo(Scopes.BREAK, line);
            }
            case "goto" -> {
                lexer.advance();
                scopes.jumpTo(lexer.takeName(), line);
            }
            default -> callOrAssignment();
        }
        function.free = first;
    }

    /** Parses a condition, and gives the jump that is taken if it is false. */
    int condition() throws SyntaxError {
        int first = function.free;
        int jump = function.emit(Op.JUMP_UNLESS, lexer.line(), expressions.single());
        function.free = first;
        return jump;
    }

    private void conditional(int line) throws SyntaxError {
        List<Integer> exits = new ArrayList<>();
        do {
            lexer.advance();
            int skip = condition();
            lexer.expect("then");
            block();
            if (lexer.at("else") || lexer.at("elseif")) {
                exits.add(function.emit(Op.JUMP, line));
            }
            function.land(skip);
        } while (lexer.at("elseif"));
        if (lexer.accept("else")) {
            block();
        }
        lexer.expectClosing("end", "if", line);
        exits.forEach(function::land);
    }

    /** Takes all the labels that stand together, since what follows the last decides which variables they see. */
    private void labels() throws SyntaxError {
        List<Map.Entry<String, Integer>> lines = new ArrayList<>();
        while (lexer.at("::") || lexer.at(";")) {
            if (!lexer.accept(";")) {
                lexer.advance();
                lines.add(Map.entry(lexer.takeName(), lexer.previousLine));
                lexer.expect("::");
            }
            function.size.reportIfGrown();
        }
        for (Map.Entry<String, Integer> label : lines) {
            scopes.defineLabel(label.getKey(), label.getValue(), atBlockEnd() && !lexer.at("until"));
        }
    }

    private void local() throws SyntaxError {
        if (lexer.accept("function")) {
            Variable variable = function.newVariable(lexer.takeName(), 0);
            function.moveTo(variable.register(), Literal.NIL);
            scopes.declare(variable);
            function.move(variable, expressions.functionBody(lexer.line(), false));
            function.free = variable.register() + 1;
            return;
        }
        List<Variable> variables = new ArrayList<>();
        do {
            variables.add(attributedName(variables));
        } while (lexer.accept(","));
        Variable last = variables.get(variables.size() - 1);
        if (!lexer.accept("=")) {
            expressions.spread(Literal.NIL, function.free, last.register() + 1);
        } else if (expressions.listInto(variables.size()) instanceof Constant value && last.readOnly) {
            last.constant = value;
        }
        for (Variable variable : variables) {
            scopes.declare(variable);
        }
    }

    private Variable attributedName(List<Variable> before) throws SyntaxError {
        Variable variable = function.newVariable(lexer.takeName(), before.size());
        if (lexer.accept("<")) {
            String attribute = lexer.takeName();
            lexer.expect(">");
            variable.readOnly = true;
            variable.toBeClosed = attribute.equals("close");
            if (!variable.toBeClosed && !attribute.equals("const")) {
                throw lexer.semanticError("unknown attribute '" + attribute + "'");
            }
            if (variable.toBeClosed && before.stream().anyMatch(other -> other.toBeClosed)) {
                throw lexer.semanticError("multiple to-be-closed variables in local list");
            }
        }
        return variable;
    }

    private void namedFunction(int line) throws SyntaxError {
        int first = function.free;
        lexer.advance();
        Expression name = expressions.name();
        while (lexer.at(".")) {
            name = expressions.field(first, name);
        }
        boolean isMethod = lexer.at(":");
        if (isMethod) {
            name = expressions.field(first, name);
        }
        requireAssignable(name);
        assign(name, expressions.functionBody(line, isMethod), line);
    }

    private void callOrAssignment() throws SyntaxError {
        Expression target = expressions.suffixed();
        if (lexer.at(",")) {
            multipleAssignment(target);
        } else if (lexer.at("=")) {
            requireAssignable(target);
            lexer.advance();
            int first = function.free;
            Operand value = expressions.single();
            if (lexer.accept(",")) {
                value = expressions.fixed(first, value);
                expressions.list();
            }
            assign(target, value, lexer.previousLine);
        } else if (!(target instanceof Value call && call.operand().isList())) {
            throw lexer.error("syntax error");
        }
    }

    private void multipleAssignment(Expression firstTarget) throws SyntaxError {
        List<Expression> targets = new ArrayList<>(List.of(fixedTarget(firstTarget)));
        while (lexer.accept(",")) {
            targets.add(fixedTarget(expressions.suffixed()));
            function.requireRegisters(targets.size());
        }
        lexer.expect("=");
        int first = function.free;
        expressions.listInto(targets.size());
        for (int i = targets.size() - 1; i >= 0; i--) {
            assign(targets.get(i), new Temporary(first + i, null, false), lexer.previousLine);
        }
    }

    /** In {@code t[i], i = 1, 2} the key is the old {@code i}, so variables in a target are copied. */
    private Expression fixedTarget(Expression target) throws SyntaxError {
        requireAssignable(target);
        return target instanceof Indexed field
                ? new Indexed(copied(field.table()), copied(field.key()), field.origin(), field.line())
                : target;
    }

    private Operand copied(Operand value) throws SyntaxError {
        return value instanceof Variable ? function.moveTo(function.free, value) : value;
    }

    private void requireAssignable(Expression target) throws SyntaxError {
        if (target instanceof Value) {
            throw lexer.error("syntax error");
        }
        if (target instanceof Named named && named.variable().readOnly) {
            throw lexer.semanticError("attempt to assign to const variable '" + named.variable().name + "'");
        }
    }

    private void assign(Expression target, Operand value, int line) throws SyntaxError {
        if (target instanceof Indexed field) {
            function.emit(Op.SET, line, field.table(), field.key(), value);
        } else {
            function.move(function.reach(((Named) target).variable()), value);
        }
    }

    private void returnStatement() throws SyntaxError {
        int line = lexer.previousLine;
        int first = function.free;
        List<Operand> values = atBlockEnd() || lexer.at(";") ? new ArrayList<>() : expressions.list();
        lexer.accept(";");
        if (scopes.hasVariablesToClose()) {
            // A __close metamethod may change a variable that is being returned.
            if (!values.isEmpty()) {
                values.add(copied(values.remove(values.size() - 1)));
            }
            scopes.closeFrom(0);
        } else if (values.size() == 1 && values.get(0).isList() && function.free > first) {
            // The list is in a new register, so it comes from a call and is not the varargs.
            function.setOp(function.here() - 1, Op.TAIL_CALL);
        }
        function.emit(Op.RETURN, null, values, 0, line);
        function.free = first;
    }
}
