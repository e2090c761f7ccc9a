package citadel.lua.compiler;

import citadel.lua.compiler.Operand.Origin;
import citadel.lua.compiler.Operand.Register;
import citadel.lua.compiler.Operand.Temporary;
import citadel.lua.compiler.Operand.Upvalue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The instructions, registers and upvalues of the function that is being parsed. Registers are a stack: variables at the
 * bottom, and above them the temporaries of the current statement.
 */
final class FunctionBuilder {
    static final String ENVIRONMENT = "_ENV";

    /** This also bounds the length of a list of arguments or results in the source. */
    static final int MAX_REGISTERS = 255;

    private static final int MAX_VARIABLES = 200;
    private static final int MAX_UPVALUES = 255;

    final ChunkSize size;
    final Scopes scopes;

    /** The first register that is not in use. */
    int free;

    private final Lexer lexer;
    private final @Nullable FunctionBuilder outer;
    private final int line;
    private final List<Instruction> code = new ArrayList<>();
    private final List<Prototype> functions = new ArrayList<>();
    private final Map<Variable, Upvalue> upvalues = new HashMap<>();

    /** For each upvalue, the variable or upvalue of the outer function that it is. */
    private final List<Operand> captures = new ArrayList<>();

    /** What {@code _ENV} means where no script has declared it. All functions of a chunk share this. */
    private final Variable environment;

    private int parameters;
    private @Nullable Temporary varargs;
    private int registers;

    /** For top-level code. */
    FunctionBuilder(Lexer lexer, ChunkSize size) {
        this(lexer, size, null, 0);
        upvalues.put(environment, new Upvalue(0, ENVIRONMENT));
    }

    private FunctionBuilder(Lexer lexer, ChunkSize size, @Nullable FunctionBuilder outer, int line) {
        this.lexer = lexer;
        this.size = size;
        this.outer = outer;
        this.line = line;
        environment = outer == null ? new Variable(ENVIRONMENT, 0) : outer.environment;
        scopes = new Scopes(lexer, this);
    }

    FunctionBuilder beginInner(int innerLine) {
        return new FunctionBuilder(lexer, size, this, innerLine);
    }

    /** Ends an inner function, and gives a closure of it. */
    Temporary endInner(FunctionBuilder inner) throws SyntaxError {
        functions.add(inner.finish());
        Temporary closure = allocate(null);
        emit(Op.CLOSURE, closure, inner.captures, functions.size() - 1, lexer.previousLine);
        return closure;
    }

    Prototype finish() throws SyntaxError {
        scopes.leaveFunction();
        emit(Op.RETURN, lexer.previousLine);

        return new Prototype(line, parameters, varargs != null, registers, List.copyOf(code), List.copyOf(functions));
    }

    /** Declares the parameters. */
    void begin(List<String> names, boolean takesVarargs) throws SyntaxError {
        List<Variable> variables = new ArrayList<>();
        for (String name : names) {
            requireAtMost(MAX_VARIABLES, ++parameters, "local variables");
            variables.add(new Variable(name, allocate(null).register()));
        }
        varargs = takesVarargs ? allocateList() : null;
        emit(Op.POLL, Math.max(line, 1));
        for (Variable variable : variables) {
            scopes.declare(variable);
        }
    }

    Temporary varargs() throws SyntaxError {
        if (varargs == null) {
            throw lexer.error("cannot use '...' outside a vararg function");
        }
        return varargs;
    }

    /** A variable that is not yet in scope, so many registers after the first free one. */
    Variable newVariable(String name, int offset) throws SyntaxError {
        requireAtMost(MAX_VARIABLES, scopes.variableCount() + offset + 1, "local variables");
        return new Variable(name, free + offset);
    }

    /** The variable that a name means here, which may belong to an outer function. Null for a global. */
    @Nullable
    Variable find(String name) {
        Variable own = scopes.find(name);
        if (own != null) {
            return own;
        }
        return outer != null ? outer.find(name) : name.equals(ENVIRONMENT) ? environment : null;
    }

    /** How this function reaches a variable that {@link #find} gave: directly, or as an upvalue. */
    Operand reach(Variable variable) throws SyntaxError {
        Upvalue upvalue = upvalues.get(variable);
        if (upvalue != null) {
            return upvalue;
        }
        if (outer == null || scopes.find(variable.name) != null) {
            return variable;
        }
        requireAtMost(MAX_UPVALUES, captures.size() + 1, "upvalues");
        variable.captured = true;
        upvalue = new Upvalue(captures.size(), variable.name);
        captures.add(outer.reach(variable));
        upvalues.put(variable, upvalue);
        return upvalue;
    }

    Temporary allocate(@Nullable Origin origin) throws SyntaxError {
        requireRegisters(++free);
        registers = Math.max(registers, free);
        return new Temporary(free - 1, origin, false);
    }

    Temporary allocateList() throws SyntaxError {
        return new Temporary(allocate(null).register(), null, true);
    }

    void requireRegisters(int count) throws SyntaxError {
        if (count > MAX_REGISTERS) {
            throw lexer.error("function or expression needs too many registers");
        }
    }

    /** Frees the registers from {@code first} on, and puts the result of an operation in that one. */
    Temporary compute(Op op, int first, int atLine, Operand... inputs) throws SyntaxError {
        free = first;
        Temporary result = allocate(null);
        emit(op, result, List.of(inputs), 0, atLine);
        return result;
    }

    /** Frees the registers from {@code first} on, and puts a value in that one. Of a list it takes the first value. */
    Temporary moveTo(int first, Operand value) throws SyntaxError {
        free = first;
        Temporary copy = allocate(value.origin());
        if (value.isList()) {
            pick(copy, value, 0);
        } else if (!(value instanceof Temporary temporary && temporary.register() == first)) {
            move(copy, value);
        }
        return copy;
    }

    void move(Operand target, Operand value) throws SyntaxError {
        emit(Op.MOVE, target, List.of(value), 0, lexer.previousLine);
    }

    void pick(Temporary target, Operand list, int position) throws SyntaxError {
        emit(Op.PICK, target, List.of(list), position, lexer.previousLine);
    }

    /** Adds an instruction that has no result, and gives its index. */
    int emit(Op op, int atLine, Operand... inputs) throws SyntaxError {
        return emit(op, null, List.of(inputs), 0, atLine);
    }

    int emit(Op op, @Nullable Operand target, List<Operand> inputs, int argument, int atLine) throws SyntaxError {
        size.addInstruction();
        int live = free;
        for (Operand input : inputs) {
            live = input instanceof Register held ? Math.max(live, held.register() + 1) : live;
        }
        code.add(new Instruction(op, target, List.copyOf(inputs), argument, atLine, live));
        return code.size() - 1;
    }

    /** The index of the next instruction. */
    int here() {
        return code.size();
    }

    Instruction last() {
        return code.get(code.size() - 1);
    }

    void removeLast() {
        code.remove(code.size() - 1);
        size.removeInstruction();
    }

    void setOp(int index, Op op) {
        code.set(index, code.get(index).with(op, code.get(index).argument()));
    }

    void setDestination(int jump, int destination) {
        code.set(jump, code.get(jump).with(code.get(jump).op(), destination));
    }

    /** Makes a jump go to the next instruction. */
    void land(int jump) {
        setDestination(jump, here());
    }

    private void requireAtMost(int limit, int count, String what) throws SyntaxError {
        if (count > limit) {
            throw lexer.error("too many " + what + " (limit is " + limit + ") in "
                    + (outer == null ? "main function" : "function at line " + line));
        }
    }
}
