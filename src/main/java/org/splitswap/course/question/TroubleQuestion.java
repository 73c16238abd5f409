package org.splitswap.course.question;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.run.result.HazardGroup;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.show.narrate.Symptom;
import org.splitswap.show.narrate.loop.HazardSentences;
import org.splitswap.show.narrate.loop.LoopSummary;

/** What will go wrong in a pipeline. Each answer is offered only where the loop could give it. */
final class TroubleQuestion {
    /** An answer, with the reason when it is right and when it is not. One with no symptoms is that nothing goes wrong. */
    private record Diagnosis(Set<Symptom> symptoms, boolean offered, String answer, String ifSeen, String ifNot) {}

    private static final Set<Symptom> HAZARDS =
            Stream.of(Symptom.values()).filter(Symptom::isHazard).collect(Collectors.toUnmodifiableSet());

    private TroubleQuestion() {}

    /** The plain ring's faults are told by what they do to the picture, so its hazards count only if nothing else shows. */
    static List<Symptom.Seen> troubles(Run run) {
        List<Symptom.Seen> all = Symptom.all(run);
        List<Symptom.Seen> visible =
                all.stream().filter(seen -> !seen.symptom().isHazard()).toList();
        return run.ring().orElseThrow().isPlainRing() && !visible.isEmpty() ? visible : all;
    }

    static Question ask(Run run, Question.Stops stops) {
        List<Symptom> all =
                troubles(run).stream().map(Symptom.Seen::symptom).distinct().toList();
        List<Diagnosis> diagnoses = Stream.concat(ofAnyLoop(run).stream(), ofOtherLoops(run).stream())
                .toList();
        Diagnosis right = diagnoses.stream()
                .filter(row -> all.isEmpty()
                        ? row.symptoms().isEmpty()
                        : row.symptoms().contains(all.get(0)))
                .findFirst()
                .orElseThrow();
        Predicate<Diagnosis> happens = row -> all.stream().anyMatch(row.symptoms()::contains);
        Map<String, String> reasons = new LinkedHashMap<>();
        diagnoses.stream()
                .filter(row -> row.offered() || row.equals(right))
                .forEach(row -> reasons.put(
                        row.answer(),
                        row.equals(right)
                                ? row.ifSeen()
                                : happens.test(row)
                                        ? "That happens too, but something else goes wrong first."
                                        : row.ifNot()));
        return new Choice(
                diagnoses.stream().filter(happens).count() > 1 ? "What will go wrong first?" : "What will go wrong?",
                stops,
                reasons,
                right.answer());
    }

    private static List<Diagnosis> ofAnyLoop(Run run) {
        RingSettings ring = run.ring().orElseThrow();
        boolean usual = ring.program().isEmpty();
        return List.of(
                new Diagnosis(
                        Set.of(),
                        true,
                        "Nothing breaks",
                        "No picture is wrong and no frame is lost. A mistake can still cost time.",
                        "Something does: look for the Trouble row of the timeline."),
                new Diagnosis(
                        Set.of(Symptom.TORN),
                        ring.isPlainRing(),
                        "A picture mixes two frames",
                        "A later frame writes the buffer that an earlier one is still to be drawn from.",
                        "That needs a write to a buffer while it is being read, and here none happened."),
                new Diagnosis(
                        Set.of(Symptom.ALREADY_MAPPED),
                        usual,
                        "A buffer is 'already mapped'",
                        "A frame reuses a set that an earlier frame still holds.",
                        "That needs a frame to take a set that is still in use, and here none did."),
                new Diagnosis(
                        Set.of(Symptom.OUT_OF_MEMORY),
                        true,
                        "Memory runs out",
                        run.floodsAt(run.steps())
                                ? "Frames take memory faster than they give it back."
                                : "The pool is too small for all that is asked of it.",
                        "That needs more buffers at once than the pool can hold, and here they all fit."),
                new Diagnosis(
                        Set.of(Symptom.WRONG_PICK),
                        ring.isPlainRing(),
                        "A click picks the wrong country",
                        usual
                                ? "The click is tested against a newer pan than the picture has."
                                : "The click is tested against another frame's pan.",
                        "That needs a hit test that mixes two frames' data, and here none did."),
                new Diagnosis(
                        Set.of(Symptom.SKIPPED),
                        ring.whenBusy() == RingSettings.WhenBusy.SKIP,
                        "Frames are skipped",
                        usual
                                ? "A tick finds no free set, and the loop does not wait."
                                : "The loop leaves a frame out, and does not wait.",
                        "That needs a loop that leaves out a frame when no set is free, and here none was."));
    }

    private static List<Diagnosis> ofOtherLoops(Run run) {
        RingSettings ring = run.ring().orElseThrow();
        Optional<HazardSentences> hazard =
                HazardGroup.of(run).stream().findFirst().map(group -> new HazardSentences(run, group.first()));
        return List.of(
                new Diagnosis(
                        HAZARDS,
                        !ring.isPlainRing(),
                        "A buffer is used out of turn",
                        hazard.map(HazardSentences::brief).orElse(""),
                        "That would be a hazard, and here queues, wait lists and the host's waits keep every use of a buffer in order."),
                new Diagnosis(
                        Set.of(Symptom.DEADLOCK),
                        !ring.isPlainRing(),
                        "The loop waits for ever",
                        new LoopSummary(run).deadlock().orElse(""),
                        "That needs a wait for something that can never come, and here all of them end."),
                new Diagnosis(
                        Set.of(Symptom.DROPPED),
                        ring.display().isPresent(),
                        "Frames are drawn but never shown",
                        "A newer frame takes the place of one that waits in the mailbox.",
                        "That needs a mailbox that gets two frames between two refreshes, and here that never happened."),
                new Diagnosis(
                        Set.of(Symptom.TEAR),
                        ring.display().isPresent(),
                        "The screen tears",
                        "In immediate mode a frame is swapped in while a refresh is under way.",
                        "That needs a swap in the middle of a refresh, and here there was none."));
    }
}
