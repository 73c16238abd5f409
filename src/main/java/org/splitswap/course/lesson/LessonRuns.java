package org.splitswap.course.lesson;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.base.Progress;
import org.splitswap.course.question.Facts;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.result.Run;

/** Turns a lesson's pages into cards. Each scenario runs once, so that all pages quote the same measurement. */
public final class LessonRuns {
    private record Key(String scenario, DeviceChoice device) {}

    private final Lesson lesson;
    private final Map<Key, Run> runs = new ConcurrentHashMap<>();

    public LessonRuns(Lesson lesson) {
        this.lesson = lesson;
    }

    public Lesson lesson() {
        return lesson;
    }

    /** {@code own} is the device of a page that asks for the student's own. */
    public Card card(int number, Runner runner, DeviceChoice own, Progress progress) {
        LessonPage page = lesson.pages().get(number);
        Function<String, Run> named = name -> runs.computeIfAbsent(
                new Key(name, page.ownDevice() ? own : DeviceChoice.MODEL),
                key -> lesson.runSource(name)
                        .obtain(runner, key.device(), progress)
                        .run());
        return Lesson.onLine(lesson.source(), page.line(), () -> {
            Run run = named.apply(page.scenario());
            Facts.RunPosition here = new Facts.RunPosition(run, page.at().cursorIn(run));
            page.show().stream().filter(part -> !part.suits(run)).findFirst().ifPresent(part -> {
                throw new BadInputException("this run has no " + Keywords.of(part) + " to show");
            });
            UnaryOperator<Prose> filled = prose -> prose.map(lesson.source(), text -> Formula.fill(text, here, named));
            if (page.presentation()
                    .until()
                    .filter(until -> until.cursorIn(run) <= here.cursor())
                    .isPresent()) {
                throw new BadInputException("'until' must lie after 'at'");
            }
            List<Run> compared = page.compare().stream().map(named).toList();
            if (compared.stream()
                    .anyMatch(other ->
                            other.scenario().isPoolOnly() || other.launch().isPresent())) {
                throw new BadInputException(
                        "'compare' takes pipelines and task graphs; for pools there is 'allocators'");
            }
            return new Card(
                    page.title(),
                    run,
                    here.cursor(),
                    page.show().isEmpty() && compared.isEmpty() ? List.of(WindowPart.usualFor(run)) : page.show(),
                    filled.apply(number == 0 ? lesson.goal().and(page.text()) : page.text()),
                    page.predict()
                            .map(prediction -> prediction.ask(here, named))
                            .or(() -> page.written().map(question -> question.ask(here, filled))),
                    filled.apply(page.afterwards()),
                    page.recording().map(name -> lesson.runSource(name).obtain(runner, own, progress)),
                    page.presentation().comparing(compared),
                    page.exercise());
        });
    }

    /** Runs every page, reads its pictures, and tries each question's answers. Returns the number of questions. */
    public long check(Runner runner, DeviceChoice own, Progress progress) {
        for (int number = 0; number < lesson.pages().size(); number++) {
            int line = lesson.pages().get(number).line();
            Card card = card(number, runner, own, progress);
            card.text().and(card.afterwards()).checkPictures(lesson.source());
            card.question().ifPresent(question -> {
                List<String> right = Stream.concat(question.choices().stream(), Stream.of(question.rightAnswer()))
                        .distinct()
                        .filter(answer -> question.judge(answer).right())
                        .toList();
                if (right.size() != 1 || question.choices().size() == 1) {
                    throw BadInputException.at(
                            lesson.source(),
                            line,
                            "this question needs one right answer and at least one wrong one; anchor it elsewhere");
                }
            });
        }
        return lesson.pages().stream().filter(LessonPage::asks).count();
    }
}
