package org.splitswap.run.engine.order;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A host loop with no branch, as data and as C. Each statement has a line of its own. */
record StraightLoop(List<Statement> statements) {
    static final int FRAMES = 3;
    static final int QUEUES = 3;
    static final int SETS = 2;

    /** Every part that is used is a whole number of these. */
    static final int CELLS = 12;

    private static final String HEAD = """
            void host(void) {
                queue q0 = new_queue(), q1 = new_queue(), q2 = new_queue();
                buffer in0 = new_input(), out0 = new_output(), staging0 = new_staging();
                buffer in1 = new_input(), out1 = new_output(), staging1 = new_staging();
            """;

    enum Verb {
        UPLOAD,
        COMPUTE,
        READBACK,
        RENDER,
        RELEASE,
        WAIT,
        FINISH
    }

    /** The {@code kind} is "in", "out" or "staging". */
    record Buffer(String kind, int set) {
        String label() {
            return (char) ('A' + set) + "-" + kind;
        }
    }

    /**
     * One call. Its verb uses only some of this.
     *
     * @param id names its event, and stays the same when other statements are taken out
     * @param buffers what it reads and then what it writes, or what it releases
     * @param events the ids of earlier commands
     */
    record Statement(
            int id, Verb verb, int queue, int frame, List<Buffer> buffers, int part, int parts, List<Integer> events) {
        boolean isCommand() {
            return verb.compareTo(Verb.RENDER) <= 0;
        }

        boolean isQueued() {
            return verb.compareTo(Verb.READBACK) <= 0;
        }

        boolean writes(Buffer buffer) {
            return isQueued() && buffers.get(buffers.size() - 1).equals(buffer);
        }

        boolean covers(int cell) {
            return cell * parts / CELLS == part;
        }

        Statement waitingFor(List<Integer> others) {
            return new Statement(id, verb, queue, frame, buffers, part, parts, others);
        }

        String text() {
            List<String> arguments = new ArrayList<>();
            if (isQueued() || verb == Verb.FINISH) {
                arguments.add("q" + queue);
            }
            if (isCommand()) {
                arguments.add("" + frame);
            }
            buffers.stream()
                    .map(buffer -> buffer.kind() + buffer.set())
                    .forEach(
                            name -> arguments.add(parts == 1 ? name : "part(%s, %s, %s)".formatted(name, part, parts)));
            events.forEach(event -> arguments.add("e" + event));
            return "    %s%s(%s);\n"
                    .formatted(
                            isCommand() ? "event e" + id + " = " : "",
                            verb.name().toLowerCase(Locale.ROOT),
                            String.join(", ", arguments));
        }
    }

    String text() {
        return statements.stream().map(Statement::text).collect(Collectors.joining("", HEAD, "}\n"));
    }

    static int line(int index) {
        return (int) HEAD.lines().count() + 1 + index;
    }

    /** Every loop that has one statement or one event fewer. */
    Stream<StraightLoop> smaller() {
        return Stream.concat(
                statements.stream().map(this::without),
                statements.stream().flatMap(one -> one.events().stream().map(event -> unlinked(event, one::equals))));
    }

    private StraightLoop without(Statement gone) {
        return new StraightLoop(unlinked(gone.id(), any -> true).statements.stream()
                .filter(one -> one.id() != gone.id())
                .toList());
    }

    private StraightLoop unlinked(int event, Predicate<Statement> from) {
        return new StraightLoop(statements.stream()
                .map(one -> from.test(one)
                        ? one.waitingFor(one.events().stream()
                                .filter(other -> other != event)
                                .toList())
                        : one)
                .filter(one -> one.verb() != Verb.WAIT || !one.events().isEmpty())
                .toList());
    }
}
