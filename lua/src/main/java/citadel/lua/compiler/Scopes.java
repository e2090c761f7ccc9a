package citadel.lua.compiler;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The open blocks of one function, with their variables, labels and the jumps that still wait for a label. */
final class Scopes {
    /** The label that ends each loop. It is a keyword, so no script can use it. */
    static final String BREAK = "break";

    /** @param variables how many are in scope there */
    private record Label(int index, int line, int variables) {}

    /**
     * A jump forwards. It closes every to-be-closed variable, until its label shows which of them stay in scope.
     *
     * @param closed the variables that the instructions just before the jump close, as {@link #closeFrom} gives them
     * @param variables how many of the variables that are in scope at the jump still are
     */
    private record Goto(int jump, int line, List<Integer> closed, int variables) {
        Goto outOf(Block block) {
            return new Goto(jump, line, closed, block.firstVariable);
        }
    }

    private static final class Block {
        final int firstVariable;
        final int firstRegister;
        final List<String> labels = new ArrayList<>();
        final Map<String, List<Goto>> waiting = new LinkedHashMap<>();

        Block(int firstVariable, int firstRegister) {
            this.firstVariable = firstVariable;
            this.firstRegister = firstRegister;
        }

        List<Goto> waitingFor(String label) {
            return waiting.computeIfAbsent(label, unused -> new ArrayList<>());
        }
    }

    private final Lexer lexer;
    private final FunctionBuilder function;
    private final Deque<Block> blocks = new ArrayDeque<>(List.of(new Block(0, 0)));
    private final List<Variable> variables = new ArrayList<>();
    private final Map<String, Label> labels = new HashMap<>();

    Scopes(Lexer lexer, FunctionBuilder function) {
        this.lexer = lexer;
        this.function = function;
    }

    void enter() {
        blocks.push(new Block(variables.size(), function.free));
    }

    void leave() throws SyntaxError {
        Block block = blocks.pop();
        closeFrom(block.firstVariable);
        variables.subList(block.firstVariable, variables.size()).clear();
        function.free = block.firstRegister;
        block.labels.forEach(labels::remove);
        block.waiting.forEach((label, jumps) ->
                jumps.forEach(jump -> blocks.element().waitingFor(label).add(jump.outOf(block))));
    }

    void leaveFunction() throws SyntaxError {
        for (Map.Entry<String, List<Goto>> unresolved : blocks.element().waiting.entrySet()) {
            String label = unresolved.getKey();
            String what = label.equals(BREAK) ? "break outside loop" : "no visible label '" + label + "' for <goto>";
            throw lexer.semanticError(
                    what + " at line " + unresolved.getValue().get(0).line());
        }
        closeFrom(0);
    }

    /** Brings a variable into scope. Its value is already in its register. */
    void declare(Variable variable) throws SyntaxError {
        variables.add(variable);
        function.emit(Op.DECLARE, lexer.previousLine, variable);
        if (variable.toBeClosed) {
            function.emit(Op.TO_CLOSE, lexer.previousLine, variable);
        }
    }

    int variableCount() {
        return variables.size();
    }

    @Nullable
    Variable find(String name) {
        for (int i = variables.size() - 1; i >= 0; i--) {
            if (variables.get(i).name.equals(name)) {
                return variables.get(i);
            }
        }
        return null;
    }

    boolean hasVariablesToClose() {
        return variables.stream().anyMatch(variable -> variable.toBeClosed);
    }

    /** Closes the to-be-closed variables from that one on, the newest first, and gives their places in the scope. */
    List<Integer> closeFrom(int firstVariable) throws SyntaxError {
        List<Integer> closed = new ArrayList<>(0);
        for (int i = variables.size() - 1; i >= firstVariable; i--) {
            if (variables.get(i).toBeClosed) {
                function.emit(Op.CLOSE, lexer.previousLine, variables.get(i));
                closed.add(i);
            }
        }
        return closed;
    }

    void jumpTo(String name, int line) throws SyntaxError {
        Label earlier = labels.get(name);
        if (earlier == null) {
            List<Integer> closed = closeFrom(0);
            blocks.element()
                    .waitingFor(name)
                    .add(new Goto(function.emit(Op.JUMP, line), line, closed, variables.size()));
        } else {
            closeFrom(earlier.variables());
            function.emit(Op.POLL, line);
            function.setDestination(function.emit(Op.JUMP, line), earlier.index());
        }
    }

    /** @param endsBlock whether only empty statements follow, so that the block's variables no longer matter */
    void defineLabel(String name, int line, boolean endsBlock) throws SyntaxError {
        Label same = labels.get(name);
        if (same != null) {
            throw lexer.semanticError("label '" + name + "' already defined on line " + same.line());
        }
        Block block = blocks.element();
        if (endsBlock) {
            closeFrom(block.firstVariable);
            variables.subList(block.firstVariable, variables.size()).clear();
        }
        labels.put(name, new Label(function.here(), line, variables.size()));
        block.labels.add(name);
        landJumps(name);
    }

    /** Makes the jumps of this block that wait for that label go to the next instruction. */
    void landJumps(String name) throws SyntaxError {
        for (Goto jump : Objects.requireNonNullElse(blocks.element().waiting.remove(name), List.<Goto>of())) {
            if (jump.variables() < variables.size()) {
                throw lexer.semanticError("<goto " + name + "> at line " + jump.line()
                        + " jumps into the scope of local '" + variables.get(jump.variables()).name + "'");
            }
            for (int i = 0; i < jump.closed().size(); i++) {
                if (jump.closed().get(i) < variables.size()) {
                    function.setOp(jump.jump() - jump.closed().size() + i, Op.NOP);
                }
            }
            function.land(jump.jump());
        }
    }
}
