package citadel.lua.vm;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes terminating programs that mix jumps, closures, varargs and assignments, to try the code generator. */
final class RandomProgram {
    private final Random random;
    private final List<String> locals = new ArrayList<>();
    private int names;

    RandomProgram(long seed) {
        random = new Random(seed);
    }

    String source(int functions) {
        StringBuilder source = new StringBuilder("""
                local function n(v) return type(v) == 'number' and v % 1000 or v and 1 or 0 end
                local function id(...) return ... end
                local u, t, later = 1, {}, {}
                local function flush() for _, f in ipairs(later) do print(f()) end later = {} end
                """);
        for (int i = 0; i < functions; i++) {
            // Past 255 constants, operands no longer fit in an instruction.
            String filler = i % 5 == 0
                    ? IntStream.range(0, 240 + random.nextInt(20))
                            .mapToObj(k -> "'k" + k + "'")
                            .collect(Collectors.joining(","))
                    : "";
            source.append(
                    "do (function(...) local _ = {" + filler + "} " + block(3) + " end)(4, nil, 6) flush() end\n");
        }
        return source.toString();
    }

    private String block(int depth) {
        int outer = locals.size();
        StringBuilder block = new StringBuilder();
        for (int i = 2 + random.nextInt(3); i > 0; i--) {
            block.append(statement(depth)).append(";\n");
        }
        locals.subList(outer, locals.size()).clear();
        return block.toString();
    }

    private String statement(int depth) {
        String name = "v" + names++;
        return switch (random.nextInt(depth == 0 ? 6 : 12)) {
            case 0 ->
                "local " + name + pick("", " = " + value(2), ", _ = " + value(2) + ", " + value(1)) + declare(name);
            case 1 -> variable() + " = " + value(3);
            case 2 ->
                "u, " + pick("g", "t.x") + ", t[n(" + value(1) + ") % 3] = " + value(2)
                        + pick("", ", ...", ", id(1, 2, 3)");
            case 3, 4 -> "print(" + value(3) + ", " + value(2) + pick(")", ", ...)");
            case 5 ->
                "later[#later + 1] = function(...) " + variable() + " = " + value(1) + " return " + value(2) + " end";
            case 6 ->
                "if " + value(2) + " then " + block(depth - 1) + " elseif " + value(2) + " then " + block(depth - 1)
                        + pick("", " else " + block(depth - 1)) + " end";
            case 7 ->
                "for _ = 1, 2 do " + block(depth - 1) + " if " + value(2) + " then break end " + block(depth - 1)
                        + " end";
            case 8 ->
                "for _ in ipairs({1, 2}) do do " + block(depth - 1) + " if " + value(2) + " then goto " + name + " end "
                        + block(depth - 1) + " end ::" + name + ":: end";
            case 9 ->
                "local " + name + " = 0 repeat " + name + " = " + name + " + 1 " + block(depth - 1) + " until " + name
                        + " > 1 or " + value(2);
            case 10 ->
                "local " + name + " = 0 while " + name + " < 2 and (" + value(2) + ") do " + name + " = " + name
                        + " + 1 " + block(depth - 1) + " end";
            default -> "(function(...) " + block(depth - 1) + " end)(" + value(1) + ", ...)";
        };
    }

    private String declare(String name) {
        locals.add(name);
        return "";
    }

    private String variable() {
        return locals.isEmpty() || random.nextInt(3) == 0
                ? pick("u", "g", "t.x", "t[1]")
                : locals.get(random.nextInt(locals.size()));
    }

    private String value(int depth) {
        if (depth == 0) {
            return random.nextBoolean() ? variable() : pick("nil", "true", "false", "'s'", "(...)", "7");
        }
        return switch (random.nextInt(10)) {
            case 0, 1 -> value(depth - 1) + pick(" and ", " or ") + value(depth - 1);
            case 2 -> "(" + value(depth - 1) + pick(" and ", " or ", " == ", " ~= ") + value(depth - 1) + ")";
            case 3 -> "not (" + value(depth - 1) + ")";
            case 4 -> "(" + number(depth - 1) + pick(" < ", " <= ", " > ", " >= ") + number(depth - 1) + ")";
            case 5 -> number(depth);
            case 6 -> "(" + number(depth - 1) + " .. 'x' .. " + number(depth - 1) + ")";
            case 7 ->
                "({" + value(depth - 1) + ", [" + number(depth - 1) + " % 3 + 5] = " + value(depth - 1) + ", ...})["
                        + number(depth - 1) + " % 8]";
            case 8 -> "(id(" + value(depth - 1) + "))";
            default -> value(0);
        };
    }

    private String number(int depth) {
        if (depth == 0) {
            return random.nextBoolean() ? Integer.toString(random.nextInt(300)) : "n(" + value(0) + ")";
        }
        return switch (random.nextInt(3)) {
            case 0 -> "(" + number(depth - 1) + pick(" + ", " - ", " * ", " + - ") + number(depth - 1) + ")";
            case 1 -> "((" + value(depth - 1) + ") and " + number(depth - 1) + " or " + number(depth - 1) + ")";
            default -> "n(" + value(depth - 1) + ")";
        };
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
