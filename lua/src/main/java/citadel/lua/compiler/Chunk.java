package citadel.lua.compiler;

import java.util.List;
import java.util.function.LongConsumer;

/**
 * A parsed source text. Immutable.
 *
 * @param main the top-level code, whose one upvalue is {@code _ENV}
 * @param bytes about how much heap it takes
 */
public record Chunk(Prototype main, long bytes) {
    /**
     * Parses a whole text.
     *
     * @param onGrowth is told now and then how many bytes the result takes so far, and may throw to stop the parse
     */
    public static Chunk parse(String source, LongConsumer onGrowth) throws SyntaxError {
        Lexer lexer = new Lexer(new SourceText(source));
        ChunkSize size = new ChunkSize(lexer, onGrowth);
        FunctionBuilder main = new FunctionBuilder(lexer, size);
        main.begin(List.of(), true);
        new StatementParser(lexer, main).statements();
        if (!lexer.at(Lexer.END)) {
            throw lexer.expected(Lexer.END);
        }
        return new Chunk(main.finish(), size.bytes());
    }
}
