package citadel.lua.vm;

/** Everything that a script finds in a new state. Nothing else exists for it to reach. */
final class StandardLibrary {
    private StandardLibrary() {}

    static void open(Table globals, Table stringMetatable) {
        Table string = StringLibrary.LIBRARY.open();
        StringLibrary.METAMETHODS.copyInto(stringMetatable);
        stringMetatable.rawset(Metamethod.INDEX.key, string);
        BaseLibrary.LIBRARY.copyInto(globals);
        globals.rawset("_G", globals);
        globals.rawset("string", string);
        globals.rawset("table", TableLibrary.LIBRARY.open());
        globals.rawset("math", MathLibrary.LIBRARY.open());
        globals.rawset("os", OsLibrary.LIBRARY.open());
        globals.rawset("coroutine", CoroutineLibrary.LIBRARY.open());
        globals.rawset("utf8", Utf8Library.LIBRARY.open());
        globals.rawset("bit32", BitLibrary.LIBRARY.open());
    }
}
