package org.splitswap.course.exercise;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.course.exercise.goal.Goal;
import org.splitswap.course.exercise.goal.Shortfall;
import org.splitswap.run.result.LaunchRun;
import org.splitswap.runtime.lang.SourceException;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.show.export.data.Json;

/** A verdict for a terminal, or as JSON for a script that marks. */
public final class VerdictReport {
    private static final String INDENT = " ".repeat(8);

    private VerdictReport() {}

    /** A line for each goal, and under a failed one each case that it fails in. */
    public static List<String> lines(Verdict verdict) {
        Exercise exercise = verdict.exercise();
        List<String> lines = new ArrayList<>(List.of(exercise.title()));
        for (Goal goal : exercise.goals()) {
            lines.add(switch (verdict.statusOf(goal)) {
                        case MET -> "  ok    ";
                        case FAILED -> "  FAIL  ";
                        case UNCHECKED -> "  -     ";
                    }
                    + exercise.wordsOf(goal));
            reasons(verdict, goal).forEach(reason -> lines.add(INDENT + reason));
        }
        lines.add(verdict.summary());
        return lines;
    }

    /** A line for each case that a goal fails in. Only the first is explained, since the others would mostly say the same. */
    static List<String> reasons(Verdict verdict, Goal goal) {
        List<String> lines = new ArrayList<>();
        for (Verdict.Failure failure : verdict.failuresOf(goal)) {
            Shortfall shortfall = failure.shortfall();
            lines.add("Case \"" + failure.caseName() + "\". "
                    + failure.trial()
                            .mistake()
                            .map(mistake -> String.valueOf(mistake.getMessage()))
                            .orElse(shortfall.words()));
            if (lines.size() == 1) {
                shortfall.why().ifPresent(why -> lines.add("  " + why));
            }
        }
        return lines;
    }

    public static void write(Verdict verdict, PrintWriter out) {
        Exercise exercise = verdict.exercise();
        Json.writeObject(out, json -> {
            json.writeNumberField("format", 1);
            json.writeStringField("exercise", exercise.source());
            json.writeStringField("title", exercise.title());
            json.writeBooleanField("passed", verdict.passed());
            json.writeStringField("timing", "modelled");
            Json.writeArray(json, "goals", exercise.goals(), goal -> fields -> {
                fields.writeStringField("goal", exercise.wordsOf(goal));
                fields.writeStringField("status", Keywords.of(verdict.statusOf(goal)));
            });
            Json.writeArray(
                    json, "failures", verdict.failures(), failure -> fields -> failure(exercise, failure, fields));
        });
    }

    private static void failure(Exercise exercise, Verdict.Failure failure, JsonGenerator json) throws IOException {
        Shortfall shortfall = failure.shortfall();
        json.writeStringField("goal", exercise.wordsOf(failure.goal()));
        json.writeStringField("case", failure.caseName());
        json.writeStringField("seen", shortfall.seen());
        json.writeStringField("wanted", shortfall.wanted());
        json.writeFieldName("lines");
        json.writeArray(
                shortfall.lines().stream().mapToInt(Integer::intValue).toArray(),
                0,
                shortfall.lines().size());
        Optional<BadInputException> mistake = failure.trial().mistake();
        if (mistake.isPresent()) {
            json.writeStringField("text", mistake.get().getMessage());
            if (mistake.get() instanceof SourceException placed) {
                json.writeNumberField("column", placed.column());
            }
            return;
        }
        json.writeStringField("text", shortfall.why().orElse(shortfall.words()));
        Shortfall.Scene scene = shortfall.scene().orElseThrow();
        Optional<LaunchRun> launch = scene.run().launch();
        if (launch.isPresent()) {
            json.writeNumberField("group", launch.get().group().index());
        }
        if (scene.item().isPresent()) {
            json.writeNumberField("item", scene.item().getAsInt());
        }
        int event = scene.event();
        if (event != Trace.START) {
            json.writeNumberField("event", event + 1);
            Event shown = scene.run().trace().get(event).event();
            if (shown instanceof Hazard hazard) {
                json.writeStringField("hazard", Keywords.of(hazard.kind()));
            } else if (shown instanceof WarpEvent.Found found) {
                json.writeStringField("problem", Keywords.of(found.problem().kind()));
            }
        }
    }
}
