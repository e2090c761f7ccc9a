package citadel.cli;

import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.config.SettingsLoader;
import citadel.server.logging.Escapes;
import citadel.server.storage.Backups;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "db", description = "Exports or imports the keys of citadel.db.", synopsisSubcommandLabel = "COMMAND")
final class DbCommand extends Subcommand {
    private static final Path STANDARD_STREAM = Path.of("-");

    @Override
    public Integer call() {
        requireUsage(false, "name what to do: export or import");
        return ExitCode.USAGE;
    }

    @Command(name = "export", description = "Writes all keys and values to a text file. The server may be running.")
    int export(@Parameters(paramLabel = "FILE", description = "The file to write, or - for standard output.") Path file)
            throws ConfigException, CommandFailure, IOException {
        Backups backups = backups();
        if (file.equals(STANDARD_STREAM)) {
            backups.exportTo(out());
            if (out().checkError() || System.out.checkError()) {
                throw new CommandFailure("standard output cannot be written, so the export is not whole");
            }
        } else {
            report("exported " + entries(backups.exportTo(file)) + " from " + backups.place() + " to " + file);
        }
        return ExitCode.OK;
    }

    @Command(name = "import", description = "Fills an empty database from an export: with all of it, or with nothing.")
    int importFrom(
            @Parameters(paramLabel = "FILE", description = "The file to read, or - for standard input.") Path file,
            @Option(names = "--replace", description = "Removes every key that the database has now.") boolean replace)
            throws ConfigException, CommandFailure, IOException {
        Backups backups = backups();
        if (Files.isDirectory(file)) {
            throw new CommandFailure(file + ": it is a folder; name the file that citadel db export has written");
        }
        boolean isPiped = file.equals(STANDARD_STREAM);
        try (InputStream input = isPiped ? System.in : Files.newInputStream(file)) {
            long count = backups.importFrom(input, isPiped ? "standard input" : file.toString(), replace);
            report("imported " + entries(count) + " into " + backups.place());
        }
        return ExitCode.OK;
    }

    private Backups backups() throws ConfigException, CommandFailure {
        Settings settings = flags().load(SettingsLoader.Scope.STORAGE);
        if (settings.cluster() != null && settings.storage().url() == null) {
            throw new CommandFailure("these settings are for a cluster, which has no SQLite file; set storage.url, or"
                    + " unset cluster.redis_url to use the file of a single server");
        }
        return new Backups(settings.storage());
    }

    private void report(String line) {
        out().println(Escapes.oneLine(line));
    }

    private static String entries(long count) {
        return count + (count == 1 ? " entry" : " entries");
    }
}
