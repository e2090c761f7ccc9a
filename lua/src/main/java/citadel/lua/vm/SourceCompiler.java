package citadel.lua.vm;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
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
            String reason = explain(e);
            if (reason != null) {
                throw again.errorNearToken(reason);
            }
            LoadException unexplained = again.errorNearToken("the compiler failed; write this statement another way");
            unexplained.initCause(e);
            throw unexplained;
        }
    }

    /** Null for a failure that is neither a syntax error nor a known limit. */
    private static @Nullable String explain(Throwable failure) {
        Matcher syntax = SYNTAX_ERROR.matcher(String.valueOf(failure.getMessage()));
        if (syntax.matches()) {
            return syntax.group(1)
                    .replaceFirst("(?s)^unexpected symbol.*", "unexpected symbol")
                    .replace("''", "'");
        }
        String limit = limitPassed(failure);
        return limit == null ? null : "past a limit of the compiler (" + limit + ")";
    }

    /** At these limits LuaJ fails with an assertion or a null pointer, and only the stack trace tells which limit. */
    private static @Nullable String limitPassed(Throwable failure) {
        if (failure instanceof StackOverflowError) {
            return "too many variables in one assignment";
        }
        String calls = Arrays.stream(failure.getStackTrace())
                .map(StackTraceElement::getMethodName)
                .collect(Collectors.joining(" "));
        if (calls.startsWith("errorlimit ")) {
            return "200 local variables in scope, counting enclosing functions";
        }
        if (calls.startsWith("_assert codeABx ")) {
            return "262143 constants in a function";
        }
        return calls.startsWith("_assert enterblock forbody forlist ") ? "3 values after 'in'" : null;
    }

    private static void restoreLiterals(Prototype prototype, SourceScanner scanner, LuaString fileName) {
        prototype.source = fileName;
        Arrays.setAll(prototype.k, i -> scanner.restore(prototype.k[i]));
        for (Prototype inner : prototype.p) {
            restoreLiterals(inner, scanner, fileName);
        }
    }
}
