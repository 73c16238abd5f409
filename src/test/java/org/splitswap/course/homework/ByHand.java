package org.splitswap.course.homework;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Solves a sheet as a student would: from its printed words alone, with lists and loops. It uses no class of SplitSwap's, so
 * where it agrees with a key, the engine is right and the sheet says all that one needs. Times are whole microseconds.
 */
final class ByHand {
    private static final List<String> STAGES = List.of("upload", "compute", "readback", "render");

    private final String sheet;
    private final Map<String, String> answers = new TreeMap<>();

    private ByHand(String sheet) {
        this.sheet = sheet.replace('\u00a0', ' ');
    }

    /** The answers by name: sizes as bytes, times as milliseconds, or "fails". */
    static Map<String, String> solve(String markdown) {
        ByHand work = new ByHand(markdown);
        if (markdown.contains("its buddy")) {
            work.buddy();
        } else if (markdown.contains("under each fit")) {
            List.of("first", "next", "best", "worst").forEach(work::fit);
        } else if (markdown.contains("equal chunks")) {
            work.streams();
        } else if (markdown.contains("buffer set")) {
            work.pipeline();
        } else {
            work.tasks();
        }
        return work.answers;
    }

    private void buddy() {
        long size = bytes(find("The (\\S+) pool starts"));
        long least = bytes(find("powers of two from (\\d+ B|\\S+)"));
        TreeMap<Long, Long> free = new TreeMap<>(Map.of(0L, size));
        Map<String, long[]> used = new HashMap<>();
        int splits = 0;
        int merges = 0;
        for (List<String> step : steps()) {
            String name = step.get(2);
            if (step.get(1).equals("alloc")) {
                long asked = bytes(step.get(3));
                long need = Math.max(least, Long.bitCount(asked) == 1 ? asked : 2 * Long.highestOneBit(asked));
                long at = -1;
                for (long place : free.keySet()) {
                    at = free.get(place) >= need && (at < 0 || free.get(place) < free.get(at)) ? place : at;
                }
                answers.put("address-" + name, at < 0 ? "fails" : "" + at);
                if (at >= 0) {
                    for (long half = free.remove(at) / 2; half >= need; half /= 2, splits++) {
                        free.put(at + half, half);
                    }
                    used.put(name, new long[] {at, need, need - asked});
                }
            } else if (used.containsKey(name)) {
                long at = used.get(name)[0];
                long length = used.remove(name)[1];
                for (; free.remove(at ^ length, length); length *= 2, merges++) {
                    at &= ~length;
                }
                free.put(at, length);
            }
            if (sheet.contains("fragmentation-" + step.get(0) + " ")) {
                answers.put(
                        "fragmentation-" + step.get(0),
                        "" + used.values().stream().mapToLong(block -> block[2]).sum());
            }
        }
        answers.put("splits", "" + splits);
        answers.put("merges", "" + merges);
        answers.put("largest-free", "" + free.values().stream().reduce(0L, Math::max));
    }

    private void fit(String rule) {
        long[] holes = Stream.of(find("has holes of (.*?), in that order").split(", | and "))
                .mapToLong(ByHand::bytes)
                .toArray();
        int last = 0;
        for (List<String> step : steps()) {
            long asked = bytes(step.get(3));
            int chosen = -1;
            for (int looked = 0; looked < holes.length; looked++) {
                int hole = (looked + (rule.equals("next") ? last : 0)) % holes.length;
                boolean better = chosen < 0
                        || (rule.equals("best") && holes[hole] < holes[chosen])
                        || (rule.equals("worst") && holes[hole] > holes[chosen]);
                chosen = holes[hole] >= asked && better ? hole : chosen;
            }
            answers.put(rule + "-fit-" + step.get(2), chosen < 0 ? "fails" : "" + holes[chosen]);
            if (chosen >= 0) {
                holes[chosen] -= asked;
                last = chosen;
            }
        }
    }

    private void pipeline() {
        int sets = Integer.parseInt(find("has (\\d+) buffer set"));
        long[][] ends = frames(sets);
        for (int stage = 0; stage < 4; stage++) {
            time(STAGES.get(stage) + "-1", ends[1][stage]);
        }
        time("render-2", ends[2][3]);
        time("render-3", ends[3][3]);
        time("period", (ends[1199][3] - ends[599][3]) / 600.0);
        time("latency", ends[1199][3] - ends[1199][0] + stageTimes()[0]);
        time("one-set", frames(1)[1199][3] - frames(1)[1198][3]);
    }

    private long[][] frames(int sets) {
        long[] times = stageTimes();
        long[][] ends = new long[1200][4];
        for (int frame = 0; frame < ends.length; frame++) {
            long now = frame < sets ? 0 : ends[frame - sets][3];
            for (int stage = 0; stage < 4; stage++) {
                now = Math.max(now, frame == 0 ? 0 : ends[frame - 1][stage]) + times[stage];
                ends[frame][stage] = now;
            }
        }
        return ends;
    }

    private void streams() {
        int chunks = Integer.parseInt(find("in (\\d+) equal chunks"));
        boolean byStage = find("all the commands at once, (\\w+)").equals("stage");
        boolean shared = find("one compute engine, and (\\w+)").equals("one");
        long[] times = stageTimes();
        long[][] ends = chunks(chunks, byStage, shared);
        time("readback-0", ends[0][2]);
        for (int stage = 0; stage < 3; stage++) {
            time(STAGES.get(stage) + "-" + (chunks - 1), ends[chunks - 1][stage]);
        }
        time("render", ends[chunks - 1][2] + times[3]);
        time("one-piece", chunks * (times[0] + times[1] + times[2]) + times[3]);
        time(byStage ? "chunk-by-chunk" : "stage-by-stage", chunks(chunks, !byStage, shared)[chunks - 1][2] + times[3]);
        time(shared ? "two-engines" : "one-engine", chunks(chunks, byStage, !shared)[chunks - 1][2] + times[3]);
    }

    private long[][] chunks(int chunks, boolean byStage, boolean shared) {
        long[][] ends = new long[chunks][3];
        long[] engineFree = new long[3];
        for (int issued = 0; issued < 3 * chunks; issued++) {
            int stage = byStage ? issued / chunks : issued % 3;
            int chunk = byStage ? issued % chunks : issued / 3;
            int engine = shared ? stage % 2 : stage;
            engineFree[engine] =
                    Math.max(engineFree[engine], stage == 0 ? 0 : ends[chunk][stage - 1]) + stageTimes()[stage];
            ends[chunk][stage] = engineFree[engine];
        }
        return ends;
    }

    /** A row of the table of tasks. Lane 0 is the stream, and lane 1 the worker. */
    private record Job(String name, List<Long> micros, List<String> after) {}

    private void tasks() {
        assertThat(sheet).contains("on 1 stream and 1 worker");
        List<Job> jobs = all("(?m)^\\| (\\w+) \\| (\\S+) ms \\| (\\S+) ms \\| (.*?) \\| – \\|$").stream()
                .map(row -> new Job(
                        row.get(0),
                        List.of(micros(row.get(1)), micros(row.get(2))),
                        row.get(3).equals("–") ? List.of() : List.of(row.get(3).split(", "))))
                .toList();
        Comparator<Job> order = Comparator.comparingLong(job -> sheet.contains("the shortest time goes first")
                ? Collections.min(job.micros())
                : sheet.contains("longest path from its start") ? -path(job, jobs) : 0);
        Map<String, Long> ends = new HashMap<>();
        long[] busyUntil = new long[2];
        long[] worked = new long[2];
        for (long now = 0; ends.size() < jobs.size(); now += 10) {
            for (Job job : jobs.stream().sorted(order).toList()) {
                long then = now;
                if (ends.containsKey(job.name())
                        || Math.min(busyUntil[0], busyUntil[1]) > now
                        || job.after().stream()
                                .anyMatch(earlier -> ends.getOrDefault(earlier, Long.MAX_VALUE) > then)) {
                    continue;
                }
                int lane = busyUntil[0] > now ? 1 : busyUntil[1] > now ? 0 : choice(job, worked);
                worked[lane] += job.micros().get(lane);
                busyUntil[lane] = now + job.micros().get(lane);
                ends.put(job.name(), busyUntil[lane]);
            }
        }
        ends.forEach((name, end) -> time("end-" + name, end));
        time("makespan", Collections.max(ends.values()));
        time(
                "longest-path",
                jobs.stream().mapToLong(job -> path(job, jobs)).max().orElseThrow());
    }

    /** The lane that a task takes when both are idle. */
    private int choice(Job job, long[] worked) {
        if (sheet.contains("a stream if one is idle")) {
            return 0;
        }
        long lead = sheet.contains("on which it is quickest")
                ? job.micros().get(0) - job.micros().get(1)
                : 0;
        return (lead != 0 ? lead : worked[0] - worked[1]) > 0 ? 1 : 0;
    }

    private static long path(Job job, List<Job> jobs) {
        return Collections.min(job.micros())
                + jobs.stream()
                        .filter(later -> later.after().contains(job.name()))
                        .mapToLong(later -> path(later, jobs))
                        .max()
                        .orElse(0);
    }

    /** Each step's number, verb, name and size. */
    private List<List<String>> steps() {
        return all("\\((\\d+)\\) (alloc|free) (\\w+) ?([\\d.]*\\d[KM]?)?");
    }

    private long[] stageTimes() {
        return all("(?m)^\\| (\\S+) ms \\| (\\S+) ms \\| (\\S+) ms \\| (\\S+) ms \\|$").get(0).stream()
                .mapToLong(ByHand::micros)
                .toArray();
    }

    private void time(String name, double micros) {
        answers.put(
                name,
                BigDecimal.valueOf(micros)
                        .movePointLeft(3)
                        .setScale(2, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .toPlainString());
    }

    private static long micros(String millis) {
        return Math.round(Double.parseDouble(millis) * 1000);
    }

    static long bytes(String size) {
        int unit = size.endsWith("K") ? 1024 : size.endsWith("M") ? 1024 * 1024 : 1;
        return Math.round(Double.parseDouble(size.replaceAll("[^\\d.]", "")) * unit);
    }

    private String find(String pattern) {
        return all(pattern).get(0).get(0);
    }

    private List<List<String>> all(String pattern) {
        return Pattern.compile(pattern)
                .matcher(sheet)
                .results()
                .map(found -> IntStream.rangeClosed(1, found.groupCount())
                        .mapToObj(group -> String.valueOf(found.group(group)))
                        .toList())
                .toList();
    }
}
