package org.splitswap.run.engine.order;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.splitswap.run.engine.order.StraightLoop.Buffer;
import org.splitswap.run.engine.order.StraightLoop.Statement;
import org.splitswap.run.engine.order.StraightLoop.Verb;

/** Small host loops, from sound ones through those with one slip to those that are all chance. */
public final class RandomLoops {
    private static final int MOST_COMMANDS = 12;
    private static final List<Verb> STAGES = List.of(Verb.UPLOAD, Verb.COMPUTE, Verb.READBACK, Verb.RENDER);
    private static final List<String> KINDS = List.of("in", "out", "staging");

    private final Random random;

    /** How often a choice is left to chance. */
    private final double slips;

    private final List<Statement> statements = new ArrayList<>();
    private final Set<Buffer> released = new HashSet<>();

    private RandomLoops(Random random) {
        this.random = random;
        slips = List.of(0.0, 0.04, 0.15, 0.6).get(random.nextInt(4));
    }

    /** The text of one, for a scenario with at least three frames. */
    public static String text(Random random) {
        return next(random).text();
    }

    static StraightLoop next(Random random) {
        RandomLoops maker = new RandomLoops(random);
        for (int frame = 0; frame < StraightLoop.FRAMES; frame++) {
            maker.frame(frame);
        }
        for (int releases = random.nextInt(3); releases > 0; releases--) {
            maker.release();
        }
        return new StraightLoop(List.copyOf(maker.statements));
    }

    private void frame(int frame) {
        List<Buffer> buffers = KINDS.stream().map(this::anyOfKind).toList();
        for (Verb stage : STAGES) {
            int parts = stage == Verb.RENDER || random.nextInt(3) > 0 ? 1 : 2 + random.nextInt(3);
            for (int part = 0; part < parts && commands().size() < MOST_COMMANDS; part++) {
                if (slips()) {
                    release();
                }
                if (!slips()) {
                    command(stage, frame, buffers, part, parts);
                } else if (random.nextBoolean()) {
                    int anyParts = 1 + random.nextInt(4);
                    command(
                            STAGES.get(random.nextInt(STAGES.size())),
                            random.nextInt(StraightLoop.FRAMES),
                            KINDS.stream().map(this::anyOfKind).toList(),
                            random.nextInt(anyParts),
                            anyParts);
                }
            }
        }
    }

    private void command(Verb stage, int frame, List<Buffer> buffers, int part, int parts) {
        List<Buffer> used =
                buffers.subList(Math.max(0, stage.ordinal() - 1), Math.min(buffers.size(), stage.ordinal() + 1));
        List<Integer> events = order(used);
        boolean whole = stage == Verb.RENDER;
        statements.add(new Statement(
                statements.size(),
                stage,
                random.nextInt(StraightLoop.QUEUES),
                frame,
                used,
                whole ? 0 : part,
                whole ? 1 : parts,
                events));
    }

    private void release() {
        Buffer buffer = anyOfKind(KINDS.get(random.nextInt(KINDS.size())));
        if ((slips < 0.5 && commands().size() < 6) || !released.add(buffer)) {
            return;
        }
        List<Integer> events = order(List.of(buffer));
        statements.add(new Statement(statements.size(), Verb.RELEASE, 0, 0, List.of(buffer), 0, 1, events));
    }

    /** Puts what comes next after the last commands on its buffers, in one way or another. Returns its wait list. */
    private List<Integer> order(List<Buffer> buffers) {
        List<Statement> users = commands().stream()
                .filter(one -> !Collections.disjoint(one.buffers(), buffers))
                .toList();
        List<Integer> events = new ArrayList<>();
        for (Statement earlier :
                users.subList(Math.max(0, users.size() - 1 - random.nextInt(slips == 0 ? 12 : 6)), users.size())) {
            Statement on = slips() ? commands().get(random.nextInt(commands().size())) : earlier;
            int way = slips() ? -1 : random.nextInt(10);
            if (way == 0 && on.isQueued()) {
                statements.add(
                        new Statement(statements.size(), Verb.FINISH, on.queue(), 0, List.of(), 0, 1, List.of()));
            } else if (way == 1) {
                statements.add(new Statement(statements.size(), Verb.WAIT, 0, 0, List.of(), 0, 1, List.of(on.id())));
            } else if (way >= 0) {
                events.add(on.id());
            }
        }
        return events;
    }

    private List<Statement> commands() {
        return statements.stream().filter(Statement::isCommand).toList();
    }

    private Buffer anyOfKind(String kind) {
        return new Buffer(kind, random.nextInt(StraightLoop.SETS));
    }

    private boolean slips() {
        return random.nextDouble() < slips;
    }
}
