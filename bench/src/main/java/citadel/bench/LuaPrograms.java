package citadel.bench;

import citadel.api.GameException;
import citadel.fixtures.Corpus;
import citadel.lua.LuaGame;
import citadel.testkit.FakePlayer;
import citadel.testkit.TestEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/**
 * The programs in {@code bench/lua}, as RPCs of a room and in {@code lua5.4}, turn about. The room has the default memory
 * limit, and a deadline that is checked as often as any other. Each program returns a number that must be the same.
 */
final class LuaPrograms {
    private static final Path FOLDER = Corpus.projectRoot().resolve("bench/lua");

    private static final String PEER = """
            for name in io.lines() do
              local program = require(name)
              local start = os.clock()
              local result = program()
              print(("%.0f %d"):format((os.clock() - start) * 1e9, result))
              io.flush()
            end
            """;

    private LuaPrograms() {}

    static boolean hasPeer() throws InterruptedException {
        return Driver.isInstalled("lua5.4", "-v");
    }

    static void run(int warmUpRounds, int rounds, Results results)
            throws IOException, GameException, InterruptedException {
        if (!hasPeer()) {
            System.err.println("Leaving out the Lua programs, as there is no lua5.4.");
            return;
        }
        List<String> names = names();
        double[] ratios = new double[names.size()];
        double[] firstRatios = new double[names.size()];
        try (Driver peer = new Driver(FOLDER, List.of("lua5.4", "-e", PEER));
                TestEngine engine = TestEngine.builder()
                        .game(LuaGame.load(FOLDER))
                        .timeLimit(Duration.ofMinutes(30))
                        .start()) {
            FakePlayer player = engine.connect().join("room");
            for (int i = 0; i < names.size(); i++) {
                String name = names.get(i);
                long expected = (long) peer.ask(name)[1];
                LongSupplier ours = Race.timed(() -> requireResult(name, player.rpc("run", name), expected));
                long first = ours.getAsLong();
                for (int round = 0; round < warmUpRounds; round++) {
                    Race.sink = ours.getAsLong();
                }
                double[] nanos = Race.medians(rounds, List.of(ours, () -> peer.askNumber(name)));
                ratios[i] = nanos[0] / nanos[1];
                firstRatios[i] = first / nanos[1];
                results.put("lua_" + name + "_ms", nanos[0] / 1e6);
                results.put("lua_" + name + "_time_ratio", ratios[i]);
            }
        }
        results.put("lua_time_ratio", geometricMean(ratios));
        results.put("lua_worst_time_ratio", Arrays.stream(ratios).max().orElseThrow());
        results.put("lua_first_run_time_ratio", geometricMean(firstRatios));
    }

    private static List<String> names() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            return files.map(file -> file.getFileName().toString().replace(".lua", ""))
                    .filter(name -> !name.equals("main"))
                    .sorted()
                    .toList();
        }
    }

    private static long requireResult(String name, String result, long expected) {
        if (Long.parseLong(result) != expected) {
            throw new IllegalStateException(name + " gives " + result + " here, and " + expected + " in lua5.4");
        }
        return expected;
    }

    private static double geometricMean(double[] ratios) {
        return Math.exp(Arrays.stream(ratios).map(Math::log).average().orElseThrow());
    }
}
