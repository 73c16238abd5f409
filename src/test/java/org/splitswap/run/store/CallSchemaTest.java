package org.splitswap.run.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Part;
import org.splitswap.runtime.pipeline.Presented;
import org.splitswap.runtime.pipeline.RingState;
import org.splitswap.runtime.pipeline.Stage;

class CallSchemaTest {
    private static final List<Subject> COMMANDS = List.of(
            new FrameStage(Stage.UPLOAD, 3, 1),
            new FrameStage(Stage.COMPUTE, 0, 0, new Part(2, 4), 7),
            new Presented(5, 2));

    @Test
    void aCallIsWrittenOnceWithOnlyTheVariablesThatChanged() {
        Call first = call(4, new Call.Variable("q", "uploads"), new Call.Variable("f", "0"));
        Call second = call(5, new Call.Variable("q", "uploads"), new Call.Variable("f", "1"));

        assertThat(written(List.of(first, second, first)))
                .map(entry -> entry.get("call").toString().replace('"', '\''))
                .containsExactly(
                        "{'line':4,'scope':2,'changed':[{'at':0,'value':'uploads','name':'q'},{'at':1,'value':'0','name':'f'}]}",
                        "{'line':5,'scope':2,'changed':[{'at':1,'value':'1'}]}",
                        "0");
    }

    @Test
    void anyCallsComeBackEqualAndWhatWasEqualIsShared() {
        Random random = new Random(2);
        List<Call> calls = new ArrayList<>();
        for (int i = 0; i < 500; i++) {
            calls.add(
                    i > 0 && random.nextBoolean()
                            ? calls.get(random.nextInt(i))
                            : new Call(
                                    1 + random.nextInt(3),
                                    random.ints(random.nextInt(5), 0, 6)
                                            .mapToObj(n -> new Call.Variable("v" + n % 2, "" + n / 2))
                                            .toList(),
                                    random.ints(random.nextInt(3), 1, 4).boxed().toList(),
                                    List.of("A-in", "A-out").subList(0, random.nextInt(3)),
                                    COMMANDS.subList(random.nextInt(4), 3)));
        }
        CallSchema.Reader reader = new CallSchema.Reader();
        List<Call> read = written(calls).stream()
                .map(entry -> reader.read(new Fields(entry)))
                .toList();

        assertThat(read).isEqualTo(calls);
        assertThat(objects(read)).isEqualTo(objects(calls));
        for (List<?> parts : List.of(
                read.stream().map(Call::variables).toList(),
                read.stream().map(Call::linesRun).toList(),
                read.stream().map(Call::waitList).toList(),
                read.stream().flatMap(call -> call.variables().stream()).toList())) {
            assertThat(objects(parts)).isEqualTo(Set.copyOf(parts).size());
        }
    }

    @Test
    void aSetKeepsAllOfItsFrames() {
        RingState.SetState several = new RingState.SetState(
                RingState.Role.FRONT,
                3,
                List.of(new RingState.Work(Stage.UPLOAD, 7, 2), new RingState.Work(Stage.RENDER, 3, 0)),
                OptionalInt.of(3));
        RingState ring = new RingState(
                List.of(several, new RingState.SetState(RingState.Role.BACK, 4, Stage.COMPUTE, true)),
                Optional.of(new FrameStage(Stage.RENDER, 3, 0)));

        assertThat(FrameSchema.state(new Fields(FrameSchema.of(ring)))).isEqualTo(ring);
    }

    private static int objects(List<?> values) {
        Set<Object> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
        distinct.addAll(values);
        return distinct.size();
    }

    private static Call call(int line, Call.Variable... variables) {
        return new Call(line, List.of(variables), List.of(line), List.of(), List.of());
    }

    private static List<ObjectNode> written(List<Call> calls) {
        CallSchema.Writer writer = new CallSchema.Writer();
        List<ObjectNode> entries = calls.stream().map(call -> Fields.object()).toList();
        IntStream.range(0, calls.size()).forEach(i -> writer.put(calls.get(i), entries.get(i)));
        return entries;
    }
}
