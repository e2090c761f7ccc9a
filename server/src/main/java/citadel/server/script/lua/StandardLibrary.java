package citadel.server.script.lua;

/** Everything that a script finds in a new state. Nothing else exists for it to reach. */
final class StandardLibrary {
    private StandardLibrary() {}

    static void open(Table globals, Table stringMetatable) {
        BaseLibrary.LIBRARY.copyInto(globals);
        globals.rawset(Lua.string("_G"), globals);
        globals.rawset(Lua.string("utf8"), Utf8Library.LIBRARY.open());
        stringMetatable.rawset(Metamethod.INDEX.key(), new Table());
    }
}
