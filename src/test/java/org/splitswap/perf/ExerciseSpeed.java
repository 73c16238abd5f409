package org.splitswap.perf;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.List;
import org.splitswap.base.Progress;
import org.splitswap.base.Times;
import org.splitswap.course.exercise.Exercise;
import org.splitswap.course.exercise.Exercises;
import org.splitswap.course.exercise.Verdict;
import org.splitswap.course.exercise.answer.Submission;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;

/**
 * Checking every bundled exercise as the window does: once its first case has been run. The starter fails, and so also has its
 * failures traced. The goal is a second, and the first check counts, so there is no warm-up.
 */
public final class ExerciseSpeed {

    private ExerciseSpeed() {}

    /** The arguments are exercises; none stands for all bundled ones. */
    public static void main(String[] args) {
        Runner runner = new Runner(Runs.NO_OPENCL);
        System.out.println("exercise: the starter; the solution");
        for (String name : args.length == 0 ? Exercises.names() : List.of(args)) {
            Exercise exercise = Exercises.open(Path.of(name));
            runner.run(Exercises.opening(exercise), DeviceChoice.MODEL, Progress.NONE);
            System.out.println(name + ": " + times(exercise, exercise.starter(), runner) + "; "
                    + times(exercise, exercise.solution(), runner));
        }
    }

    private static String times(Exercise exercise, Exercise.Listing answer, Runner runner) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long start = System.nanoTime();
        long busy = threads.getCurrentThreadCpuTime();
        Verdict.of(exercise, Submission.typed(answer.text()), runner, Progress.NONE);
        return Times.format(System.nanoTime() - start) + " (" + Times.format(threads.getCurrentThreadCpuTime() - busy)
                + " of CPU time)";
    }
}
