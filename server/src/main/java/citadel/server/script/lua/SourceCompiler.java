package citadel.server.script.lua;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.Prototype;
import org.luaj.vm2.compiler.LuaC;

/** Compiles source with LuaJ's parser and code generator, which see it only as the {@link SourceScanner} rewrites it. */
final class SourceCompiler {
    private static final Pattern SYNTAX_ERROR = Pattern.compile("chunk:\\d+: (.*)", Pattern.DOTALL);

    private SourceCompiler() {}

    static Prototype compile(byte[] source, String fileName) throws LoadException {
        SourceScanner scanner = new SourceScanner(source, fileName);
        byte[] rewritten = scanner.rewrite(Integer.MAX_VALUE);
        ByteArrayInputStream in = new ByteArrayInputStream(rewritten);
        try {
            Prototype prototype = LuaC.instance.compile(in, "=chunk");
            restoreLiterals(prototype, scanner, Lua.string(fileName));
            return prototype;
        } catch (IOException | RuntimeException | StackOverflowError e) {
            // LuaJ's messages do not name the token. How far it has read tells which one that is.
            SourceScanner again = new SourceScanner(source, fileName);
            again.rewrite(rewritten.length - in.available());
            throw again.errorNearToken(explain(e));
        }
    }

    private static String explain(Throwable failure) {
        Matcher syntax = SYNTAX_ERROR.matcher(String.valueOf(failure.getMessage()));
        if (syntax.matches()) {
            return syntax.group(1)
                    .replaceFirst("(?s)^unexpected symbol.*", "unexpected symbol")
                    .replace("''", "'");
        }
        // At these limits LuaJ trips over an assertion or a null pointer.
        return "past a limit of the compiler (200 local variables in scope, counting enclosing functions; "
                + "262143 constants in a function; 3 values after 'in')";
    }

    private static void restoreLiterals(Prototype prototype, SourceScanner scanner, LuaString fileName) {
        prototype.source = fileName;
        Arrays.setAll(prototype.k, i -> scanner.restore(prototype.k[i]));
        for (Prototype inner : prototype.p) {
            restoreLiterals(inner, scanner, fileName);
        }
    }
}
