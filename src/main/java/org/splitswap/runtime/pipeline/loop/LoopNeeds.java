package org.splitswap.runtime.pipeline.loop;

import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.splitswap.base.Limits;
import org.splitswap.runtime.lang.LibraryCall;
import org.splitswap.runtime.lang.Machine;
import org.splitswap.runtime.lang.Program;
import org.splitswap.runtime.lang.SourceException;
import org.splitswap.runtime.pipeline.RingSettings;

/**
 * What a loop will ask for. The pool is sized, and host memory pinned, before the loop runs, so its beginning is first
 * tried on a host where every command is over at once.
 *
 * @param buffers for each call that makes a buffer, the most that are held at once
 * @param perFrame whether it takes device buffers as it goes, and not only before its first command
 * @param commands how many it issues in all, judging by the frames that were tried
 */
public record LoopNeeds(
        Map<HostCall, Integer> buffers, boolean perFrame, boolean draws, boolean presents, long commands) {
    /** Enough for every set to have two turns, with a frame in the most parts. */
    private static final int FRAMES_TRIED = 2 * Limits.SETS;

    /** More commands than the frames that are tried can have in the most parts. */
    private static final int PLAINLY_ENDLESS = 4 * Limits.CHUNKS * FRAMES_TRIED;

    private static final Set<HostCall> ANSWERED_BY_TIMING =
            EnumSet.of(HostCall.DONE, HostCall.WAIT_ANY, HostCall.REQUEST_MAP, HostCall.OUT_OF_SETS);

    static LoopNeeds of(Program program, RingSettings settings) {
        Trial trial = new Trial();
        trial.run(program.start(HostLoops.ENTRY));
        boolean perFrame =
                settings.program().isEmpty() ? settings.actualBuffers() != RingSettings.Buffers.POOL : trial.takesLater;
        Map<HostCall, Integer> buffers = new EnumMap<>(HostCall.class);
        // Here a buffer comes back at once, but in a real run only as fast as frames leave the ring.
        trial.most.forEach((call, most) -> buffers.put(
                call,
                Math.min(
                        Limits.SETS,
                        perFrame && trial.released.contains(call) ? Math.max(most, settings.sets()) : most)));
        boolean presents = trial.made.contains(HostCall.PRESENT);
        return new LoopNeeds(
                buffers,
                perFrame,
                presents || trial.made.contains(HostCall.RENDER),
                presents,
                trial.frames > FRAMES_TRIED ? trial.commands * settings.frames() / FRAMES_TRIED : trial.commands);
    }

    public int count(HostCall call) {
        return buffers.getOrDefault(call, 0);
    }

    public int inputs() {
        return count(HostCall.NEW_INPUT) + count(HostCall.DRIVER_INPUT);
    }

    public int outputs() {
        return count(HostCall.NEW_OUTPUT) + count(HostCall.DRIVER_OUTPUT);
    }

    public int stagings() {
        return count(HostCall.NEW_STAGING);
    }

    public boolean sharesOutput() {
        return count(HostCall.SHARED_OUTPUT) > 0;
    }

    public int sets() {
        return Math.min(Limits.SETS, Math.max(Math.max(1, stagings()), Math.max(inputs(), outputs())));
    }

    private static final class Trial {
        final Map<HostCall, Integer> most = new EnumMap<>(HostCall.class);
        final Set<HostCall> made = EnumSet.noneOf(HostCall.class);
        final Set<HostCall> released = EnumSet.noneOf(HostCall.class);
        boolean takesLater;
        long commands;
        int frames;

        private final Map<Integer, HostCall> held = new HashMap<>();
        private int handles;

        void run(Machine machine) {
            machine.allow(StepBudget.STEPS_A_FRAME);
            try {
                for (Optional<LibraryCall> call = machine.run();
                        call.isPresent() && frames <= FRAMES_TRIED && held.size() <= 4 * Limits.SETS;
                        call = machine.run()) {
                    machine.answer(answer(call.get(), machine));
                }
            } catch (SourceException e) {
                // An endless loop of commands would take the real run long to find. For any other fault this host's
                // answers may be to blame, and if they are not, the real run stops at the same line.
                if (commands > PLAINLY_ENDLESS && Collections.disjoint(made, ANSWERED_BY_TIMING)) {
                    throw e;
                }
                frames = 0;
            }
        }

        private int answer(LibraryCall call, Machine machine) {
            HostCall what = HostCall.of(call);
            made.add(what);
            switch (what) {
                case NEW_INPUT, NEW_OUTPUT, NEW_STAGING, SHARED_OUTPUT, DRIVER_INPUT, DRIVER_OUTPUT -> {
                    takesLater |= what != HostCall.NEW_STAGING && (commands > 0 || made.contains(HostCall.NEXT_TICK));
                    held.put(handles + 1, what);
                    most.merge(what, Collections.frequency(held.values(), what), Math::max);
                    machine.charge(StepBudget.COMMAND);
                }
                case RELEASE ->
                    Optional.ofNullable(held.remove(call.argument(0))).ifPresent(released::add);
                case UPLOAD, COMPUTE, READBACK, RENDER, PRESENT -> {
                    int frame = call.argument(what == HostCall.RENDER || what == HostCall.PRESENT ? 0 : 1);
                    if (frame >= frames) {
                        frames = Math.min(frame, frames) + 1;
                        machine.allow(StepBudget.STEPS_A_FRAME);
                    }
                    commands += frames <= FRAMES_TRIED ? 1 : 0;
                    machine.charge(StepBudget.COMMAND);
                }
                default -> {}
            }
            return switch (what) {
                case DONE, REQUEST_MAP -> 1;
                case WAIT_ANY, OUT_OF_SETS -> 0;
                default -> ++handles;
            };
        }
    }
}
