package citadel.lua.compiler;

/**
 * The operations. Below, {@code a}, {@code b} and {@code c} are an instruction's inputs, and {@code n} is its argument.
 * An operation with a result puts it in the target.
 */
public enum Op {
    /** Does nothing. */
    NOP,
    /** Gives {@code a}. Only this can read or write an upvalue. */
    MOVE,
    /** Begins the life of the variable {@code a}, whose value is in its register. */
    DECLARE,

    ADD,
    SUB,
    MUL,
    DIV,
    MOD,
    POW,
    IDIV,
    BAND,
    BOR,
    BXOR,
    SHL,
    SHR,
    /** {@code -a}. As for the other unary operators, {@code b} is {@code a} again, which is what a metamethod gets. */
    UNM,
    BNOT,
    LEN,
    NOT,
    EQ,
    LT,
    LE,
    /** Joins all the inputs. */
    CONCAT,

    /** Gives {@code a[b]}. */
    GET,
    /** {@code a[b] = c}. */
    SET,
    /** Gives a new table with the content of the {@link TableLiteral} {@code a}. */
    NEW_TABLE,
    /** Puts {@code b} at index {@code n} of the new table {@code a}. If it is a list, its values go from there on. */
    SET_ITEMS,

    /** Gives a closure of the inner function {@code n}. The inputs are the variables and upvalues that it captures. */
    CLOSURE,
    /** Calls {@code a} with the other inputs, of which the last may be a list. Gives a list. */
    CALL,
    /** A {@link #CALL} whose results the next instruction returns, so that its frame need not be kept. */
    TAIL_CALL,
    /** Gives the value at position {@code n}, from 0, of the list {@code a}. */
    PICK,
    /** Returns the inputs, of which the last may be a list. */
    RETURN,

    /** Goes to instruction {@code n}. */
    JUMP,
    /** Jumps if {@code a} is true. */
    JUMP_IF,
    /** Jumps if {@code a} is false or nil. */
    JUMP_UNLESS,
    /** Checks the limits of time, memory and depth. Each function and each turn of a loop passes one. */
    POLL,

    /**
     * Checks the counter {@code a}, the limit {@code b} and the step {@code c} of a numeric loop. Afterwards all three
     * are integers, or else they are numbers and the counter is a float.
     */
    FOR_CHECK,
    /** Jumps if that loop is not to run at all. */
    FOR_ENTER,
    /** Advances the counter and jumps, unless the loop is over. */
    FOR_STEP,
    /**
     * Takes one step of {@code pairs} or {@code ipairs} without a call, and jumps. For any other iterator it does
     * nothing. The inputs are the iterator, its state, the control value, a position in the table, the key and the
     * value. It writes the last three.
     */
    NEXT,

    /** Makes {@code a} a to-be-closed variable, unless it is false or nil. */
    TO_CLOSE,
    /** Closes the newest to-be-closed variable, which is {@code a}, unless it is false or nil. */
    CLOSE;

    /** Whether the argument is the index of an instruction. */
    public boolean jumps() {
        return switch (this) {
            case JUMP, JUMP_IF, JUMP_UNLESS, FOR_ENTER, FOR_STEP, NEXT -> true;
            default -> false;
        };
    }
}
