package org.splitswap.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.Times;
import org.splitswap.course.exercise.Exercise;
import org.splitswap.course.exercise.Exercises;
import org.splitswap.run.bench.BenchJob;
import org.splitswap.run.bench.Benchmark;
import org.splitswap.run.bench.KernelPair;
import org.splitswap.run.bench.PairBench;
import org.splitswap.show.export.data.Json;
import org.splitswap.show.export.data.Report;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "bench", description = "Measure the kernels, the pipeline and the pool on an OpenCL device.")
final class BenchCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--points",
            paramLabel = "N",
            description = "Default: 10 million on a GPU, and 1 million on a CPU device.")
    private @Nullable String points;

    @Option(
            names = "--exercises",
            description = "Time instead each exercise's starter against the solution that should be faster.")
    private boolean exercises;

    @Option(names = "--json", description = "Print JSON.")
    private boolean asJson;

    @Mixin
    private final DeviceOption device = new DeviceOption();

    BenchCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        OptionalInt count =
                points == null ? OptionalInt.empty() : OptionalInt.of(Counts.parse(points, "points", 1, Limits.POINTS));
        boolean right = exercises ? pairs(count) : pipeline(count);
        return right ? 0 : Main.FAILURE;
    }

    private boolean pairs(OptionalInt count) {
        Map<String, KernelPair.Texts> texts = new LinkedHashMap<>();
        for (KernelPair pair : KernelPair.values()) {
            Exercise exercise = Exercises.bundled(pair.exercise());
            texts.put(
                    pair.exercise(),
                    new KernelPair.Texts(
                            exercise.starter().text(), exercise.solution().text()));
        }
        PairBench.Result bench = Benchmark.measure(
                terminal.devices(), device.choice(), new PairBench(count, texts), terminal.progress());
        if (asJson) {
            Json.writeObject(terminal.out(), json -> write(bench, json));
        } else {
            String row = "  %-18s %10s %10s %8s  %s";
            terminal.print("Scaled to %s, %s"
                    .formatted(
                            Counts.of(bench.points(), "point"), bench.device().badge()));
            terminal.print(row.formatted("exercise", "starter", "solution", "ratio", "outputs"));
            bench.pairs()
                    .forEach((name, pair) -> terminal.print(row.formatted(
                            name,
                            Times.format(pair.starterNanos()),
                            Times.format(pair.solutionNanos()),
                            String.format(Locale.ROOT, "%.2f", pair.ratio()),
                            pair.differing() == 0
                                    ? "the same"
                                    : "differ in " + Counts.of(pair.differing(), "number"))));
        }
        return bench.isRight();
    }

    private boolean pipeline(OptionalInt count) {
        Benchmark bench =
                Benchmark.measure(terminal.devices(), device.choice(), new BenchJob(count), terminal.progress());
        if (asJson) {
            Json.writeObject(terminal.out(), json -> write(bench, json));
        } else {
            terminal.print("%s, %s, with %s for JTS"
                    .formatted(
                            Counts.of(bench.points(), "point"),
                            bench.device().badge(),
                            Counts.of(bench.hostThreads(), "host thread")));
            bench.nanos()
                    .forEach((name, nanos) ->
                            terminal.print(String.format(Locale.ROOT, "  %-24s %s", name, Times.format(nanos))));
            terminal.print("Ratios");
            bench.ratios()
                    .forEach((name, ratio) -> terminal.print(String.format(Locale.ROOT, "  %-24s %.2f", name, ratio)));
            terminal.print("Labels: %s checked against the same kernel in Java, %s wrong; %s unlike JTS's"
                    .formatted(
                            Counts.format(bench.checkedLabels()),
                            Counts.format(bench.wrongLabels()),
                            Counts.format(bench.labelsUnlikeJts())));
        }
        return bench.wrongLabels() == 0;
    }

    private static void write(Benchmark bench, JsonGenerator json) throws IOException {
        json.writeNumberField("format", 1);
        Report.device(bench.device(), json);
        json.writeNumberField("points", bench.points());
        json.writeNumberField("hostThreads", bench.hostThreads());
        json.writeObjectFieldStart("nanos");
        for (Map.Entry<String, Long> time : bench.nanos().entrySet()) {
            json.writeNumberField(time.getKey(), time.getValue());
        }
        json.writeEndObject();
        json.writeObjectFieldStart("ratios");
        for (Map.Entry<String, Double> ratio : bench.ratios().entrySet()) {
            json.writeNumberField(ratio.getKey(), ratio.getValue());
        }
        json.writeEndObject();
        json.writeNumberField("checkedLabels", bench.checkedLabels());
        json.writeNumberField("wrongLabels", bench.wrongLabels());
        json.writeNumberField("labelsUnlikeJts", bench.labelsUnlikeJts());
    }

    private static void write(PairBench.Result bench, JsonGenerator json) throws IOException {
        json.writeNumberField("format", 1);
        Report.device(bench.device(), json);
        json.writeNumberField("points", bench.points());
        Json.writeArray(json, "exercises", bench.pairs().entrySet(), pair -> out -> {
            out.writeStringField("name", pair.getKey());
            out.writeNumberField("starterNanos", pair.getValue().starterNanos());
            out.writeNumberField("solutionNanos", pair.getValue().solutionNanos());
            out.writeNumberField("ratio", pair.getValue().ratio());
            out.writeNumberField("differing", pair.getValue().differing());
        });
    }
}
