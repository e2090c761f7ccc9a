-- Every other file here is a program: a module that returns a function, which returns an integer.
citadel.on_rpc("run", function(_, name) return require(name)() end)
