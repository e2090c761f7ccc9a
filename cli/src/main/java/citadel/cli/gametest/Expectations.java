package citadel.cli.gametest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.ScriptError;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The {@code expect} table. */
final class Expectations {
    private Expectations() {}

    static LuaTable table() {
        /*lua-topic tests ../guide/testing.md#check-the-results Expectations */
        /*lua expect {}
         * Checks that fail the test, with a message that shows the values. For a plain condition, use `assert`.
         */
        LuaTable expect = Lua.table();

        /*lua expect.equal
         * Fails unless the values are equal. Tables are compared by their contents, at any depth, with no metamethods.
         * @param actual any
         * @param expected any
         * @param note? string Goes before the failure's message.
         */
        define(expect, "equal", args -> check(args, 3, Comparison.exact(args.any(1), args.any(2))));

        /*lua expect.not_equal
         * Fails if `equal` would pass.
         * @param actual any
         * @param other any
         * @param note? string
         */
        define(expect, "not_equal", args -> {
            boolean same = Comparison.isEqual(args.any(1), args.any(2));
            return check(args, 3, same ? "expected anything but " + ValueText.of(args.get(2)) : null);
        });

        /*lua expect.near
         * As `equal`, but each number may be off by the tolerance. Use it for positions.
         * @param actual any
         * @param expected any
         * @param tolerance number
         * @param note? string
         */
        define(expect, "near", args -> {
            if (args.finite(3) < 0) {
                throw args.error(3, "the tolerance must not be negative");
            }
            return check(args, 4, Comparison.within(args.get(1), args.get(2), args.finite(3)));
        });

        /*lua expect.contains
         * Fails unless a string has the text in it, or a table has a value that is `equal` to the item.
         * @param actual string|table
         * @param item any
         * @param note? string
         */
        define(expect, "contains", args -> {
            if (contains(args)) {
                return LuaValue.NONE;
            }
            return check(args, 3, "expected " + ValueText.of(args.get(1)) + " to contain " + ValueText.of(args.get(2)));
        });

        // TestScript.PRELUDE has this one.
        /*lua expect.error
         * Fails unless the function raises an error with the text in it. That may be an error in the game's script.
         * @param f function
         * @param text string
         */
        return expect;
    }

    /** With a colon, the table itself would be the actual value, and {@code not_equal} would always pass. */
    private static void define(LuaTable expect, String name, Function<Args, LuaValue> check) {
        Lua.define(expect, name, args -> {
            if (args.get(1).raweq(expect)) {
                throw new ScriptError("write expect." + name + "(...), with a dot");
            }
            return check.apply(args);
        });
    }

    private static boolean contains(Args args) {
        if (args.get(1) instanceof LuaTable table) {
            LuaValue item = args.any(2);
            return Comparison.keysOf(table).stream().anyMatch(key -> Comparison.isEqual(table.rawget(key), item));
        }
        // Latin-1 keeps each byte as one character.
        return args.get(1) instanceof LuaString
                && new String(args.bytes(1), ISO_8859_1).contains(new String(args.bytes(2), ISO_8859_1));
    }

    private static LuaValue check(Args args, int notePosition, @Nullable String problem) {
        if (problem != null) {
            throw new ScriptError((args.has(notePosition) ? Lua.text(args.get(notePosition)) + ": " : "") + problem);
        }
        return LuaValue.NONE;
    }
}
