package citadel.lua.vm;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Writes terminating programs that mix jumps, closures, varargs and assignments, to try the code generator. They
 * yield from calls, metamethods and to-be-closed variables, so functions leave the Java stack at every kind of place.
 */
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
                local function id(...) if coroutine.isyieldable() then coroutine.yield() end return ... end
                local function run(f, ...)
                  local c = coroutine.create(f)
                  repeat assert(coroutine.resume(c, ...)) until coroutine.status(c) == 'dead'
                end
                local function three(a, b) return id(3, a, b) end
                local m = setmetatable({}, {
                  __add = three, __idiv = three, __bxor = three, __concat = three, __index = three, __len = three,
                  __lt = function(a) return id(n(a) > 5) end, __call = function(_, ...) return id(...) end,
                  __close = function(_, why) print('closed', id(why)) end})
                local u, t, later = 1, {}, {}
                local function flush() for _, f in ipairs(later) do print(f()) end later = {} end
                """);
        for (int i = 0; i < functions; i++) {
            String runner = pick("run", "pcall");
            source.append("print(" + runner + "(function(...) " + block(3) + " end, 4, nil, 6)) flush()\n");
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
        return switch (random.nextInt(depth == 0 ? 6 : 16)) {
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
            case 11 -> "do local _ <close> = " + pick("m", "m", "nil") + " " + block(depth - 1) + " end";
            case 12 ->
                "print(pcall(function(...) " + block(depth - 1) + " if " + value(2) + " then error(" + number(1)
                        + ") end return " + value(1) + ", id(...) end, " + value(1) + "))";
            case 13 ->
                "for " + name + " = " + pick("1, 2", "2, 1, -1", "0.5, 1.5", "1, 2.5", "3, n(u) % 2 + 2, n(nil) - 1")
                        + " do print(" + name + "); " + block(depth - 1) + " end";
            case 14 ->
                "for _, " + name + " in "
                        + pick(
                                "pairs({7})",
                                "next, {x = 7}",
                                "ipairs({}), {7}, 0, m",
                                "function(_, i) return id(not i or nil, 7) end")
                        + " do print(" + name + "); " + block(depth - 1) + " end";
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
        return switch (random.nextInt(11)) {
            case 0, 1 -> value(depth - 1) + pick(" and ", " or ") + value(depth - 1);
            case 2 -> "(" + value(depth - 1) + pick(" and ", " or ", " == ", " ~= ") + value(depth - 1) + ")";
            case 3 -> "not (" + value(depth - 1) + ")";
            case 4 -> "(" + number(depth - 1) + pick(" < ", " <= ", " > ", " >= ") + number(depth - 1) + ")";
            case 5 -> number(depth);
            case 6 -> "(" + number(depth - 1) + " .. 'x' .. " + number(depth - 1) + ")";
            case 7 ->
                "({" + value(depth - 1) + ", [" + number(depth - 1) + " % 3 + 5] = " + value(depth - 1) + ", ...})["
                        + number(depth - 1) + " % 8]";
            case 8 -> "(" + pick("id", "m") + "(" + value(depth - 1) + "))";
            case 9 ->
                pick(
                        "(m + " + number(depth - 1) + ")",
                        "(7 // m)",
                        "(m ~ 1)",
                        "#m",
                        "m.x",
                        "('a' .. 1 .. m .. 'b')",
                        "(" + number(depth - 1) + " < m)",
                        "(m <= 2)");
            default -> value(0);
        };
    }

    private String number(int depth) {
        if (depth == 0) {
            return random.nextBoolean() ? random.nextInt(300) + pick("", "", ".0", ".5") : "n(" + value(0) + ")";
        }
        return switch (random.nextInt(4)) {
            case 3 ->
                "(" + number(depth - 1) + pick(" // 7", " % -3", " / 4", " // 2.0", " // 1 | 8", " // 1 >> 1") + ")";
            case 0 -> "(" + number(depth - 1) + pick(" + ", " - ", " * ", " + - ") + number(depth - 1) + ")";
            case 1 -> "((" + value(depth - 1) + ") and " + number(depth - 1) + " or " + number(depth - 1) + ")";
            default -> "n(" + value(depth - 1) + ")";
        };
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
