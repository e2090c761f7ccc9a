package citadel.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A Redis of the benchmark's own, and what it says of its work. */
final class RedisProcess implements AutoCloseable {
    /**
     * Redis's own counters.
     *
     * @param commands those that scripts call included
     */
    record Work(double seconds, double commands, double processorMicros, double bytesSent) {
        Work minus(Work other) {
            return new Work(
                    seconds - other.seconds,
                    commands - other.commands,
                    processorMicros - other.processorMicros,
                    bytesSent - other.bytesSent);
        }

        /** As much as would be done at this rate in that time. */
        Work over(double otherSeconds) {
            double factor = otherSeconds / seconds;
            return new Work(otherSeconds, commands * factor, processorMicros * factor, bytesSent * factor);
        }
    }

    private final String port;
    private final Process process;

    // Our own questions and their answers, which are not the cluster's traffic.
    private long asked;
    private long bytesRead;

    RedisProcess(Path folder) throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = Integer.toString(free.getLocalPort());
        }
        process = new ProcessBuilder("redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "")
                .directory(folder.toFile())
                .start();
        BufferedReader log = process.inputReader(UTF_8);
        if (log.lines().noneMatch(line -> line.contains("Ready to accept connections"))) {
            throw new IOException("redis-server did not start on port " + port);
        }
    }

    static boolean isInstalled() throws InterruptedException {
        return Driver.isInstalled("redis-server", "--version");
    }

    String url() {
        return "redis://127.0.0.1:" + port;
    }

    Work work() throws IOException {
        long ownCommands = asked;
        long ownBytes = bytesRead;
        String info = info("commandstats", "cpu", "stats");
        return new Work(
                System.nanoTime() / 1e9,
                sum("cmdstat_[^:]+:calls=", info) - ownCommands,
                1e6 * sum("used_cpu_(?:sys|user):", info),
                sum("total_net_output_bytes:", info) - ownBytes);
    }

    double memoryBytes() throws IOException {
        String info = info("memory");
        return sum("used_memory:", info) - sum("mem_clients_normal:", info);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private String info(String... sections) throws IOException {
        ProcessBuilder cli = new ProcessBuilder("redis-cli", "-p", port, "info");
        cli.command().addAll(List.of(sections));
        byte[] reply = cli.start().getInputStream().readAllBytes();
        if (reply.length == 0) {
            throw new IOException("redis-cli got no answer from port " + port);
        }
        asked++;
        bytesRead += reply.length;
        return new String(reply, UTF_8);
    }

    private static double sum(String label, String info) {
        return Pattern.compile("(?m)^" + label + "([0-9.]+)")
                .matcher(info)
                .results()
                .mapToDouble(match -> Double.parseDouble(match.group(1)))
                .sum();
    }
}
