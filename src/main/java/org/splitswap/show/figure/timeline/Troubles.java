package org.splitswap.show.figure.timeline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Track;
import org.splitswap.runtime.pipeline.Hazard;

/**
 * A run's incidents, sorted for drawing.
 *
 * @param symptoms all but the hazards
 * @param hazards at the time when each was found, which is when its later command was issued
 * @param mistakes the same hazards by their kind and lines, at the time when each comes to pass
 */
record Troubles(Track<Event> symptoms, Track<Event> hazards, List<Track<Troubles.Pair>> mistakes) {
    /** A hazard with those of its commands that ran. */
    record Pair(
            Hazard hazard, int event, Optional<CommandIndex.Command> earlier, Optional<CommandIndex.Command> later) {
        static Pair of(Hazard hazard, int event, CommandIndex commands) {
            Optional<CommandIndex.Command> later =
                    hazard.later().command().flatMap(subject -> commands.issuedAt(subject, event));
            int before = Math.min(event, later.map(CommandIndex.Command::issued).orElse(event));
            return new Pair(
                    hazard,
                    event,
                    hazard.earlier()
                            .flatMap(Hazard.Use::command)
                            .flatMap(subject -> commands.issuedBefore(subject, before)),
                    later);
        }
    }

    private record Mistake(Hazard.Kind kind, List<Integer> lines) {}

    static Troubles of(Track<Event> incidents, Supplier<CommandIndex> commands) {
        List<Span<Event>> symptoms = new ArrayList<>();
        List<Span<Event>> hazards = new ArrayList<>();
        Map<Mistake, List<Span<Pair>>> mistakes = new LinkedHashMap<>();
        for (Span<Event> incident : incidents.spans()) {
            if (incident.what() instanceof Hazard hazard) {
                hazards.add(incident);
                Pair pair = Pair.of(hazard, incident.startEvent(), commands.get());
                long nanos =
                        pair.later().map(later -> later.span().startNanos()).orElse(incident.startNanos());
                mistakes.computeIfAbsent(new Mistake(hazard.kind(), hazard.lines()), mistake -> new ArrayList<>())
                        .add(new Span<>(nanos, nanos, incident.startEvent(), pair));
            } else {
                symptoms.add(incident);
            }
        }
        mistakes.values().forEach(spans -> spans.sort(Comparator.comparingLong(Span::startNanos)));
        return new Troubles(
                new Track<>(symptoms),
                new Track<>(hazards),
                mistakes.values().stream().map(Track::new).toList());
    }
}
