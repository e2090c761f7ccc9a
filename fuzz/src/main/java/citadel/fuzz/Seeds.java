package citadel.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import citadel.cook.Formats;
import citadel.io.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Gathers the inputs that a run starts from. */
public final class Seeds {
    private static final int MAX_BYTES = 32 << 10;
    private static final int VARIANTS = 10_000;

    private Seeds() {}

    /** With no arguments, lists the targets. With a target and a folder, fills the folder. Run in the project's root. */
    public static void main(String[] arguments) throws Exception {
        if (arguments.length == 0) {
            Targets.names().forEach(System.out::println);
            return;
        }
        Target target = Targets.create(arguments[0]);
        List<byte[]> seeds = own(Path.of(""), arguments[0], target);
        Variants variants = new Variants(seeds, new Random());
        String corpus = System.getenv("CITADEL_CORPUS");
        if (corpus != null) {
            seeds.addAll(levelsIn(Path.of(corpus), target));
        }
        Stream.generate(() -> new String(variants.next(), ISO_8859_1))
                .limit(target.isText() ? VARIANTS : 0)
                .distinct()
                .forEach(variant -> seeds.add(variant.getBytes(ISO_8859_1)));
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(Path.of(arguments[1], "seed-" + i), seeds.get(i));
        }
    }

    /** The seeds that come with the project. */
    static List<byte[]> own(Path root, String name, Target target) throws Exception {
        List<byte[]> seeds = new ArrayList<>(target.madeSeeds());
        for (Path file : filesIn(root.resolve("fuzz/seeds").resolve(name))) {
            seeds.add(Files.readAllBytes(file));
        }
        for (String folder : List.of("maps", "game", "server/src/test/resources")) {
            seeds.addAll(levelsIn(root.resolve(folder), target));
        }
        return seeds;
    }

    private static List<byte[]> levelsIn(Path folder, Target target) throws IOException {
        List<byte[]> found = new ArrayList<>();
        for (Path file : filesIn(folder)) {
            if (target.extensions().contains(FileNames.extension(file))
                    && Formats.recognize(file).isPresent()
                    && Files.size(file) <= MAX_BYTES) {
                found.add(Files.readAllBytes(file));
            }
        }
        return found;
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
