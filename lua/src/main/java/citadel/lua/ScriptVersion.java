package citadel.lua;

import citadel.lua.vm.LuaProgram;

/** The code and the data files as they were at one load. */
record ScriptVersion(LuaProgram program, DataFiles dataFiles) {}
