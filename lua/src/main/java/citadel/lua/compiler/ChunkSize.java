package citadel.lua.compiler;

import java.util.function.LongConsumer;

/** Adds up the memory that a chunk takes while it is parsed, and bounds its instructions. */
final class ChunkSize {
    private static final int MAX_INSTRUCTIONS = 4_000_000;
    private static final int INSTRUCTION_BYTES = 128;
    private static final int CONSTANT_BYTES = 96;
    private static final int BYTES_BETWEEN_REPORTS = 1 << 16;

    private final Lexer lexer;
    private final LongConsumer onGrowth;
    private int instructions;
    private long bytes;
    private long reportedBytes;

    ChunkSize(Lexer lexer, LongConsumer onGrowth) {
        this.lexer = lexer;
        this.onGrowth = onGrowth;
    }

    void addInstruction() throws SyntaxError {
        if (++instructions > MAX_INSTRUCTIONS) {
            throw lexer.error("too many instructions (limit is " + MAX_INSTRUCTIONS + "); split the file into modules");
        }
        add(INSTRUCTION_BYTES);
    }

    void removeInstruction() {
        instructions--;
    }

    void addConstant() {
        add(CONSTANT_BYTES);
    }

    /** The strings and names of a chunk are no longer than its source. */
    long bytes() {
        return bytes + lexer.bytesRead();
    }

    /** Some statements add no instructions, and a text of only those must be stoppable too. */
    void reportIfGrown() {
        if (bytes() - reportedBytes >= BYTES_BETWEEN_REPORTS) {
            reportedBytes = bytes();
            onGrowth.accept(reportedBytes);
        }
    }

    private void add(int more) {
        bytes += more;
        reportIfGrown();
    }
}
