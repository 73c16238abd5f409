package org.splitswap.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiTest {
    @Test
    @Tag("slow")
    void theManualsExampleCompilesAndPrintsWhatTheManualSays(@TempDir Path folder) throws Exception {
        Matcher manual = Pattern.compile("(?s)```java\n(.*?)```.*?```text\n(.*?)```")
                .matcher(Files.readString(Path.of("docs/java.md")));
        assertThat(manual.find()).isTrue();
        Path source = Files.writeString(folder.resolve("Example.java"), manual.group(1));
        String classPath = System.getProperty("java.class.path");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", classPath, source.toString()))
                .isZero();

        Process example = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        folder + File.pathSeparator + classPath,
                        "Example")
                .start();
        assertThat(new String(example.getInputStream().readAllBytes(), UTF_8))
                .isEqualToNormalizingNewlines(manual.group(2));
    }

    @Test
    void threadsShareAPoolWhileItIsDefragmented() throws Exception {
        byte[] memory = new byte[1 << 14];
        MemoryPool pool = new MemoryPool(memory.length, 16, memory.length);
        MemoryPool.Mover mover =
                (from, to, bytes) -> System.arraycopy(memory, (int) from, memory, (int) to, (int) bytes);
        List<Callable<Integer>> users = IntStream.rangeClosed(1, 4)
                .<Callable<Integer>>mapToObj(user -> () -> {
                    Random random = new Random(user);
                    Deque<MemoryPool.Lease> own = new ArrayDeque<>();
                    int spoiled = 0;
                    for (int i = 0; i < 2000; i++) {
                        if (pool.allocate("u" + user, 16L << random.nextInt(6)) instanceof MemoryPool.Lease lease) {
                            pool.hold(lease);
                            Arrays.fill(
                                    memory, (int) lease.offset(), (int) (lease.offset() + lease.size()), (byte) user);
                            pool.release(lease);
                            own.add(lease);
                        }
                        pool.defragment(mover);
                        while (own.size() > (i == 1999 ? 0 : 12)) {
                            try (MemoryPool.Lease lease = own.remove()) {
                                pool.hold(lease);
                                spoiled += (int) LongStream.range(0, lease.size())
                                        .filter(at -> memory[(int) (lease.offset() + at)] != user)
                                        .count();
                                pool.release(lease);
                            }
                        }
                    }
                    return spoiled;
                })
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(users.size());
        for (Future<Integer> spoiled : threads.invokeAll(users)) {
            assertThat(spoiled.get()).isZero();
        }
        threads.shutdown();
        assertThat(pool.statistics().largestFree()).isEqualTo(memory.length);
    }

    @Test
    void misuseAndAFailedCopyChangeNothing() {
        MemoryPool pool = new MemoryPool(1024, 1, 1024);
        MemoryPool.Lease lease = pool.allocate("A", 100).orElseThrow();
        MemoryPool.Statistics before = pool.statistics();

        assertThatThrownBy(() -> pool.resize(lease, 300, (from, to, bytes) -> Integer.parseInt("x")))
                .isInstanceOf(NumberFormatException.class);
        assertThatThrownBy(() -> new MemoryPool(64, 1, 64).hold(lease)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> new MemoryPool(64, 3, 64)).isInstanceOf(IllegalArgumentException.class);
        pool.hold(lease);
        assertThatThrownBy(lease::close).isInstanceOf(IllegalStateException.class);
        assertThat(pool.statistics()).isEqualTo(before);
        assertThat(lease.offset()).isZero();
    }

    @Test
    void aWorkflowRunsTasksAtOnceRetriesThemAndReportsWhatTheyThrew() {
        CyclicBarrier bothRunning = new CyclicBarrier(2);
        AtomicInteger tries = new AtomicInteger();
        Workflow workflow = new Workflow(1024);
        workflow.add("left", memory -> bothRunning.await()).memory(512);
        workflow.add("right", memory -> bothRunning.await()).memory(512);
        workflow.add("flaky", memory -> memory.putInt(0, 1).position(tries.incrementAndGet() - 2))
                .memory(4)
                .retries(1)
                .after("left", "right");
        workflow.add("broken", memory -> memory.get(0));
        workflow.add("after", memory -> {}).after("broken");
        workflow.add("greedy", memory -> {}).memory(2048);
        Map<String, Workflow.Result> results = workflow.run(Workflow.Policy.LEAST_LOADED, 2);

        assertThat(results.values())
                .extracting(result -> result.state() + " " + result.tries())
                .containsExactly("DONE 1", "DONE 1", "DONE 2", "FAILED 1", "BLOCKED 0", "FAILED 0");
        assertThat(results.get("broken").failure()).containsInstanceOf(IndexOutOfBoundsException.class);
        assertThat(results.get("greedy").failure().orElseThrow()).hasMessageContaining("needs a 2K block");
    }

    @Test
    void oneWorkflowCanBeRunFromSeveralThreads() {
        AtomicInteger runs = new AtomicInteger();
        Workflow workflow = new Workflow(64);
        IntStream.range(0, 20)
                .forEach(task -> workflow.add("t" + task, memory -> runs.incrementAndGet())
                        .memory(32));

        assertThat(Stream.of(Workflow.Policy.values())
                        .parallel()
                        .flatMap(policy -> workflow.run(policy, 3).values().stream()))
                .allMatch(result -> result.state() == Workflow.State.DONE);
        assertThat(runs).hasValue(120);
    }
}
