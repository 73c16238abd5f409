package org.splitswap.show.narrate.launch;

import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.simt.Problem;

/** What is wrong in a launch, why it matters on a device, and what would cure it. */
public record ProblemText(Problem problem, KernelLaunch.Range range) {
    /** All three sentences. */
    public static String of(Problem problem, KernelLaunch.Range range) {
        ProblemText text = new ProblemText(problem, range);
        return String.join(" ", text.brief(), text.why(), text.cure());
    }

    public static String label(Problem.Kind kind) {
        return switch (kind) {
            case RACE -> "race";
            case OUT_OF_BOUNDS -> "out of bounds";
            case BARRIER_DIVERGENCE -> "barrier divergence";
            case UNINITIALISED -> "uninitialised read";
            case DIVISION_BY_ZERO -> "division by zero";
            case ENDLESS -> "endless loop";
        };
    }

    /** One sentence, with the cell, the work-items and the lines. */
    public String brief() {
        String item = range.nameOf(problem.item());
        return switch (problem.kind()) {
            case RACE -> briefOf(problem.race().orElseThrow());
            case BARRIER_DIVERGENCE ->
                "Barrier divergence: work-item %s waits at the barrier on line %s, but work-item %s of its group does not come there with it."
                        .formatted(other(), problem.line(), item);
            default -> "Line %s, work-item %s: %s.".formatted(problem.line(), item, problem.reason());
        };
    }

    private String briefOf(Problem.Race race) {
        boolean bothWrite = race.access() == Observer.Access.WRITE && race.otherAccess() == Observer.Access.WRITE;
        return "Race on %s: work-item %s %s on line %s and work-item %s %s on line %s, %s."
                .formatted(
                        cell(),
                        range.nameOf(problem.item()),
                        does(race.access()),
                        problem.line(),
                        other(),
                        bothWrite ? "writes another value to it" : does(race.otherAccess()),
                        race.otherLine(),
                        race.apart() == Problem.Apart.GROUPS ? "in another work-group" : "with no barrier between");
    }

    public String why() {
        return switch (problem.kind()) {
            case RACE ->
                switch (problem.race().orElseThrow().apart()) {
                    case LANES ->
                        "They share a warp here, but OpenCL promises no order between them, so even a right result is luck.";
                    case WARPS -> "They are in different warps, which a device runs in any order.";
                    case GROUPS ->
                        "A device runs work-groups in any order, and no barrier reaches from one to another.";
                };
            case OUT_OF_BOUNDS ->
                "On a device it would touch other memory, or crash; here a read gives 0 and a write is dropped.";
            case UNINITIALISED -> "On a device it would get whatever was left there; here it gets 0.";
            case DIVISION_BY_ZERO -> "On a device the result could be anything; here it is 0.";
            case BARRIER_DIVERGENCE ->
                "A barrier waits for the whole work-group, so a device may hang; the launch stops here.";
            case ENDLESS -> "The launch stops here.";
        };
    }

    /** One sentence. */
    public String cure() {
        return switch (problem.kind()) {
            case RACE -> cureOf(problem.race().orElseThrow());
            case OUT_OF_BOUNDS ->
                problem.cell().isPresent() && problem.cell().get().offset() == Integer.MAX_VALUE
                        ? "Test the index before the access, and note that an unsigned one wraps round to a huge number below 0."
                        : "Correct the index, or test it with an if before the access.";
            case UNINITIALISED ->
                isLocal()
                        ? "Local memory does not start at 0: let a work-item set %s, and put a barrier between that and this line."
                                .formatted(cell())
                        : "Give it a value on every path that leads to this line.";
            case DIVISION_BY_ZERO -> "Test the divisor first.";
            case BARRIER_DIVERGENCE ->
                "Let every work-item reach it equally often: keep it out of any if or loop in which they differ, and let none return before it.";
            case ENDLESS ->
                "If it waits for another work-item, use a barrier instead: OpenCL does not promise that the other runs meanwhile.";
        };
    }

    private String cureOf(Problem.Race race) {
        boolean atomic = race.access() == Observer.Access.ATOMIC || race.otherAccess() == Observer.Access.ATOMIC;
        boolean reads = race.access() == Observer.Access.READ;
        if (race.apart() == Problem.Apart.GROUPS) {
            if (atomic) {
                return "Move the access that is not atomic into a launch of its own, or to the host.";
            }
            return reads
                    ? "If both update %s, use an atomic such as atomic_add; otherwise write the results to a second buffer."
                            .formatted(cell())
                    : "Give each work-item a cell of its own, or combine the values with an atomic.";
        }
        String barrier = isLocal() ? "barrier(CLK_LOCAL_MEM_FENCE)" : "barrier(CLK_GLOBAL_MEM_FENCE)";
        int upper = Math.min(problem.line(), race.otherLine());
        int lower = Math.max(problem.line(), race.otherLine());
        if (upper < race.lastBarrierLine() && race.lastBarrierLine() < lower) {
            return "The barrier on line %s does not part line %s of one round from line %s of the next, so put another %s after line %s."
                    .formatted(race.lastBarrierLine(), lower, upper, barrier, lower);
        }
        if (upper < lower) {
            return "Put %s between lines %s and %s, where the whole work-group reaches it."
                    .formatted(barrier, upper, lower);
        }
        return reads || atomic
                ? "If both update %s, use an atomic such as atomic_add; otherwise part each read from the other's write with %s."
                        .formatted(cell(), barrier)
                : "Give each work-item a cell of its own, let only one write, or combine the values with an atomic.";
    }

    private static String does(Observer.Access access) {
        return switch (access) {
            case READ -> "reads it";
            case WRITE -> "writes it";
            case ATOMIC -> "changes it with an atomic";
        };
    }

    private boolean isLocal() {
        return problem.cell().isPresent() && problem.cell().get().space() == Space.LOCAL;
    }

    private String cell() {
        return problem.cell().orElseThrow().name();
    }

    private String other() {
        return range.nameOf(problem.other().orElseThrow());
    }
}
