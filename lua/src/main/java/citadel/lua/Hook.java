package citadel.lua;

import org.luaj.vm2.LuaFunction;

/** A function that a script has asked to be called. The name is for the log. */
record Hook(String name, LuaFunction function) {}
