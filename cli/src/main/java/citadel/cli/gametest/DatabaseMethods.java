package citadel.cli.gametest;

import citadel.api.PlainValue;
import citadel.lua.bindings.Fields;
import citadel.lua.bindings.Results;
import citadel.lua.vm.Lua;
import citadel.lua.vm.PlainValues;
import citadel.testkit.TestDatabase;
import citadel.testkit.TestEngine;
import org.luaj.vm2.LuaValue;

/** The methods of a test's {@code server} for the game's database, and the test's option that fills it. */
final class DatabaseMethods {
    private DatabaseMethods() {}

    static void define(ObjectType<TestEngine> type) {
        /*lua-topic tests storage.md#testing The database */
        /*lua server:db_get
         * Gives a copy of a value in `citadel.db`, or nil. Each test begins with an empty database, in memory.
         * @param key string
         * @return any value
         */
        type.define("db_get", (engine, args) -> PlainValues.toLua(engine.db().get(args.text(2))));

        /*lua server:db_put
         * Puts a value in `citadel.db`. Nil removes the key.
         * @param key string
         * @param value any
         */
        type.define("db_put", (engine, args) -> {
            engine.db().put(args.text(2), args.plain(3));
            return LuaValue.NONE;
        });

        /*lua server:db_keys
         * Gives the keys in `citadel.db`, in order.
         * @param prefix? string Gives only those that begin with it.
         * @return string[] keys
         */
        type.define(
                "db_keys",
                (engine, args) -> Results.list(engine.db().keys(args.has(2) ? args.text(2) : ""), Lua::string));

        /*lua server:db_state
         * Decides what becomes of the game's calls to `citadel.db`. They fail while it is "down". While it is
         * "uncertain", writes take effect and then fail. While it is "paused", calls wait until it changes again.
         * @param state "up"|"down"|"uncertain"|"paused"
         */
        type.define("db_state", (engine, args) -> {
            TestDatabase database = engine.db();
            switch (args.text(2)) {
                case "up" -> database.recover();
                case "down" -> database.fail();
                case "uncertain" -> database.failAfterWriting();
                case "paused" -> database.pause();
                default -> throw args.error(2, "\"up\", \"down\", \"uncertain\" or \"paused\" expected");
            }
            engine.settle();
            return LuaValue.NONE;
        });
    }

    /** A database with the entries of the option {@code db}. */
    static TestDatabase filledFrom(Fields options) {
        TestDatabase database = new TestDatabase();
        try {
            PlainValue entries = PlainValues.fromLua(options.get("db"));
            if (!entries.items().isEmpty()) {
                throw options.error("db must be a table of values by key");
            }
            entries.fields().forEach(entry -> database.put(entry.getKey().asString(), entry.getValue()));
        } catch (IllegalStateException | IllegalArgumentException e) {
            throw options.error("db must be a table of values by key: " + e.getMessage());
        }
        return database;
    }
}
