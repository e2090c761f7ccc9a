package citadel.cli;

import citadel.console.inspect.MapReport;
import citadel.console.preview.FloorPlan;
import citadel.console.preview.PlanPath;
import citadel.console.preview.Png;
import citadel.console.preview.PreviewException;
import citadel.server.config.ConfigException;
import citadel.server.logging.Escapes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "preview", description = "Draws a floor plan of a level, as PNG or SVG.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class PreviewCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "The level: anything that cook reads.")
    Path file;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT",
            description = "The .png or .svg file to write or replace.")
    Path output;

    @Option(
            names = "--path",
            arity = "2",
            paramLabel = "A B",
            hideParamSyntax = true,
            description = "Draw the path from A to B. Each is x,y,z in map units, or a marker's name.")
    List<String> ends = new ArrayList<>();

    @Option(
            names = "--height",
            paramLabel = "H",
            description = "Draw the storey whose floor is at this height, in map units. Default: the lowest floors.")
    @Nullable
    Double height;

    @Option(names = "--surf", description = "On a layered grid, let the path cross water.")
    boolean surf;

    @Mixin
    ReportFlags inspection;

    @Override
    public Integer call() throws CommandFailure, ConfigException, PreviewException, IOException {
        flags().applyLogLevel();
        checkArguments();
        MapReport report = inspection.of(file, false);
        Logger log = LoggerFactory.getLogger(PreviewCommand.class);
        report.notes()
                .forEach(note -> log.atInfo().addKeyValue("map", report.name()).log(note));
        report.warnings()
                .forEach(warning ->
                        log.atWarn().addKeyValue("map", report.name()).log(warning.message()));
        FloorPlan plan = outputEndsWith(".png") ? FloorPlan.png(report, height) : FloorPlan.svg(report, height);
        PlanPath path = ends.isEmpty() ? null : plan.findPath(ends.get(0), ends.get(1), surf);
        write(output, plan.draw(path));
        out().println(Escapes.oneLine("drew " + report.name() + " in " + output));
        if (path != null) {
            out().println(Escapes.oneLine(
                    "path from " + path.start().label() + " to " + path.goal().label() + ": " + path.outcome()));
        }
        return ExitCode.OK;
    }

    /** Catches now what would otherwise show only after a long bake. */
    private void checkArguments() throws CommandFailure, PreviewException {
        requireUsage(
                outputEndsWith(".png") || outputEndsWith(".svg"), output + ": end the output's name with .png or .svg");
        requireUsage(ends.size() <= 2, "a plan shows one path; give --path once");
        requireUsage(height == null || Double.isFinite(height), "--height must be a finite number");
        if (!Files.isDirectory(output.resolveSibling(""))) {
            throw new CommandFailure(output + ": its folder does not exist; create it first");
        }
        if (outputEndsWith(".png")) {
            Png.requireFonts();
            checkNotArtwork();
        }
    }

    /** A PNG may be a heightmap or a tileset, as {@code courtyard.png} is beside {@code courtyard.tmx}. */
    private void checkNotArtwork() throws CommandFailure {
        if (Files.isRegularFile(output) && isBesideLevel() && Png.isArtwork(output)) {
            throw new CommandFailure(output + ": is not an earlier preview, and the level beside it may use it;"
                    + " choose another name, or delete it first");
        }
    }

    private boolean isBesideLevel() {
        return output.toAbsolutePath()
                .normalize()
                .startsWith(file.toAbsolutePath().normalize().resolveSibling(""));
    }

    private boolean outputEndsWith(String extension) {
        return output.toString().toLowerCase(Locale.ROOT).endsWith(extension);
    }
}
