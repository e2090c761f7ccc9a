package citadel.lua.compiler;

import citadel.lua.compiler.Operand.IntegerLiteral;
import citadel.lua.compiler.Operand.Literal;
import citadel.lua.compiler.Operand.Origin;
import citadel.lua.compiler.Operand.Temporary;
import java.util.ArrayList;
import java.util.List;

/** Parses one {@code while}, {@code repeat} or {@code for} loop. */
final class LoopParser {
    /** The name of the variable that holds the closing value of a generic loop. No script can spell it. */
    private static final String CLOSING_VALUE = "(for state)";

    private static final Origin ITERATOR = new Origin("for iterator", "for iterator");

    private final Lexer lexer;
    private final FunctionBuilder function;
    private final Scopes scopes;
    private final StatementParser statements;
    private final ExpressionParser expressions;
    private final String keyword;
    private final int line;

    LoopParser(Lexer lexer, FunctionBuilder function, StatementParser statements, ExpressionParser expressions) {
        this.lexer = lexer;
        this.function = function;
        this.statements = statements;
        this.expressions = expressions;
        scopes = function.scopes;
        keyword = lexer.kind;
        line = lexer.line();
    }

    void parse() throws SyntaxError {
        lexer.advance();
        scopes.enter();
        switch (keyword) {
            case "while" -> whileLoop();
            case "repeat" -> repeatLoop();
            default -> forLoop();
        }
        scopes.landJumps(Scopes.BREAK);
        scopes.leave();
    }

    private void whileLoop() throws SyntaxError {
        int top = function.emit(Op.POLL, line);
        int exit = statements.condition();
        body();
        function.setDestination(function.emit(Op.JUMP, line), top);
        function.land(exit);
    }

    private void repeatLoop() throws SyntaxError {
        int top = function.emit(Op.POLL, line);
        scopes.enter();
        statements.statements();
        lexer.expectClosing("until", keyword, line);
        int first = function.free;
        // The condition sees the variables of the body, which are closed before the jump.
        Operand done = expressions.fixed(first, expressions.single());
        scopes.leave();
        function.setDestination(function.emit(Op.JUMP_UNLESS, line, done), top);
    }

    private void forLoop() throws SyntaxError {
        List<String> names = new ArrayList<>(List.of(lexer.takeName()));
        if (lexer.accept("=")) {
            numericLoop(names.get(0));
            return;
        }
        if (!lexer.at(",") && !lexer.at("in")) {
            throw lexer.error("'=' or 'in' expected");
        }
        while (lexer.accept(",")) {
            names.add(lexer.takeName());
            function.requireRegisters(names.size());
        }
        lexer.expect("in");
        genericLoop(names);
    }

    private void numericLoop(String name) throws SyntaxError {
        Operand counter = function.moveTo(function.free, expressions.single());
        lexer.expect(",");
        Operand limit = function.moveTo(function.free, expressions.single());
        int stepRegister = function.free;
        Operand step = lexer.accept(",") ? expressions.single() : new IntegerLiteral(1);
        if (!(step instanceof IntegerLiteral)) {
            step = function.moveTo(stepRegister, step);
        }
        function.emit(Op.FOR_CHECK, lexer.line(), counter, limit, step);
        int exit = function.emit(Op.FOR_ENTER, line, counter, limit, step);
        int top = function.emit(Op.POLL, line);
        scopes.enter();
        Variable variable = function.newVariable(name, 0);
        function.moveTo(variable.register(), counter);
        scopes.declare(variable);
        body();
        scopes.leave();
        function.setDestination(function.emit(Op.FOR_STEP, line, counter, limit, step), top);
        function.land(exit);
    }

    private void genericLoop(List<String> names) throws SyntaxError {
        int listLine = lexer.line();
        int first = function.free;
        Variable closing = function.newVariable(CLOSING_VALUE, 3);
        closing.toBeClosed = true;
        expressions.listInto(4);
        scopes.declare(closing);
        Operand iterator = new Temporary(first, ITERATOR, false);
        Operand state = temporary(first + 1);
        Operand control = temporary(first + 2);
        Operand position = function.moveTo(function.free, new IntegerLiteral(0));

        int top = function.emit(Op.POLL, line);
        scopes.enter();
        List<Variable> variables = new ArrayList<>();
        for (String name : names) {
            variables.add(function.newVariable(name, variables.size()));
        }
        int keyRegister = function.free;
        Operand key = function.allocate(null);
        Operand value = function.allocate(null);
        Op next = names.size() <= 2 ? Op.NEXT : Op.NOP;
        int shortcut = function.emit(next, listLine, iterator, state, control, position, key, value);
        function.free = keyRegister;
        Temporary results = new Temporary(keyRegister, null, true);
        function.emit(Op.CALL, results, List.of(iterator, state, control), 0, listLine);
        expressions.spread(results, keyRegister, keyRegister + names.size());
        function.land(shortcut);
        int exit = function.emit(Op.JUMP_IF, line, function.compute(Op.EQ, function.free, line, key, Literal.NIL));
        function.free--;
        function.move(control, key);
        for (Variable variable : variables) {
            scopes.declare(variable);
        }
        body();
        scopes.leave();
        function.setDestination(function.emit(Op.JUMP, line), top);
        function.land(exit);
    }

    private static Temporary temporary(int register) {
        return new Temporary(register, null, false);
    }

    private void body() throws SyntaxError {
        lexer.expect("do");
        statements.block();
        lexer.expectClosing("end", keyword, line);
    }
}
