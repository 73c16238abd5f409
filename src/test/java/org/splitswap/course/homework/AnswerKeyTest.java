package org.splitswap.course.homework;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.course.homework.generate.ProblemSource;
import org.splitswap.course.homework.problem.Answer;
import org.splitswap.course.homework.problem.Problem;
import org.splitswap.course.homework.problem.ProblemKind;
import org.splitswap.run.engine.Runs;

/** Every key against {@link ByHand}, and the problems that must never change. */
@Tag("slow")
class AnswerKeyTest {
    @ParameterizedTest
    @EnumSource(ProblemKind.class)
    void theKeysOfSeedsAndOfStudentsAreWhatTheirSheetsGiveByHand(ProblemKind kind) {
        ProblemSource source = Problems.of(kind);
        for (int number = 1; number <= 15; number++) {
            check(source.forSeed(number, Optional.empty()));
            check(source.forStudent("student " + number, "word"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{pool: {size: 1024}, steps: [alloc A 6, alloc B 250, alloc C 900, alloc D 1500, alloc E 7, free B, free C]}",
                "{pool: {size: 1M, min-block: 64K}, steps: [alloc A 34K, alloc B 66K, alloc C 35K, alloc D 67K, free B, free D]}",
                "{pool: {allocator: best-fit, holes: [100K, 500K, 200K, 300K, 600K]}, steps: [alloc A 212K, alloc B 417K, alloc C 112K, alloc D 426K]}",
                "{pipeline: {sets: 3, stage-times: {upload: 4ms, compute: 5ms, readback: 3ms, render: 4ms}}}",
                "{pipeline: {program: chunk-by-chunk, chunks: 3, sets: 1, stage-times: {upload: 6ms, compute: 9ms, readback: 6ms, render: 2ms}}}",
                "{scheduler: {policy: shortest-first, streams: 1, workers: 1}, tasks: [{name: A, time: {cpu: 9ms, gpu: 3ms}}, {name: B, time: 4ms}, {name: C, time: 2ms}, {name: D, time: 5ms, after: [A]}]}"
            })
    void soAreThoseOfALecturersProblemAndItsVariants(String yaml) {
        ProblemSource source = Problems.own(Runs.scenario(yaml));
        check(source.asWritten());
        List<Problem> variants = IntStream.range(0, 12)
                .mapToObj(number -> source.forStudent("student " + number, "word"))
                .toList();
        variants.forEach(AnswerKeyTest::check);
        assertThat(variants.stream().map(Problem::key).distinct()).hasSizeGreaterThan(9);
        assertThat(variants)
                .allSatisfy(variant -> assertThat(variant.answers().stream().map(Answer::name))
                        .containsExactlyElementsOf(source.asWritten().answers().stream()
                                .map(Answer::name)
                                .toList()));
    }

    /** The first release wrote this file. A code is a hash of the whole scenario, and each amount of its key is still worked out. */
    @ParameterizedTest
    @CsvFileSource(resources = "/version-1/worksheet-seeds.csv", numLinesToSkip = 1)
    void aSeedGivesWhatItGaveInTheFirstRelease(String kind, long seed, String code, String key) {
        Problem problem = Problems.of(ProblemKind.parse(kind)).forSeed(seed, Optional.empty());
        assertThat(problem.code()).isEqualTo(code);
        Map<String, String> formerly = Map.of(
                "fragmentation-8", "rounding ",
                "period", "period ",
                "latency", "latency ",
                "one-set", "with one set ",
                "makespan", "ends at ",
                "longest-path", "longest path ");
        assertThat(problem.answers().stream().filter(answer -> formerly.containsKey(answer.name())))
                .isNotEmpty()
                .allSatisfy(answer -> assertThat(key).contains(formerly.get(answer.name()) + answer.text()));
    }

    /** A sheet that has been handed out must stay what it is. */
    @ParameterizedTest
    @CsvSource({
        "POOL, B94F03, 522CF0, D8D6F4",
        "FITS, A8C9EC, 7ACD54, B00E09",
        "PIPELINE, 6CE4A8, 4CBD4A, EC3F90",
        "STREAMS, 1D1DDD, 4FA7CA, 927E69",
        "TASKS, 05BDC8, 973660, F804CA"
    })
    void anIdOrASeedAndASecretAlwaysGiveTheSameProblem(
            ProblemKind kind, String ofStudent, String ofSeed, String ofVariant) {
        Problem problem = Problems.of(kind).forStudent("student 1", "word");
        assertThat(List.of(
                        problem.code(),
                        Problems.of(kind).forSeed(7, Optional.of("word")).code(),
                        Problems.own(problem.scenario())
                                .forStudent("student 1", "word")
                                .code()))
                .containsExactly(ofStudent, ofSeed, ofVariant);
        assertThat(Problems.of(kind).forStudent("student 1", "other").code()).isNotEqualTo(ofStudent);
    }

    private static void check(Problem problem) {
        Map<String, String> key = new TreeMap<>();
        for (Answer answer : problem.answers()) {
            String text = answer.text();
            key.put(
                    answer.name(),
                    text.endsWith(" ms") || text.equals("fails") ? text.replace(" ms", "") : "" + ByHand.bytes(text));
        }
        String sheet = Problems.sheet(problem);
        assertThat(key).as(sheet).isEqualTo(ByHand.solve(sheet));
    }
}
