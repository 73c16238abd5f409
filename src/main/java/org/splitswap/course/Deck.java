package org.splitswap.course;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.splitswap.base.Progress;
import org.splitswap.course.homework.Practice;
import org.splitswap.course.lesson.Card;
import org.splitswap.course.lesson.LessonPage;
import org.splitswap.course.lesson.LessonRuns;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;

/** Cards in a row: a lesson's pages, practice problems, or a lone question. */
public sealed interface Deck {
    String title();

    /** What progress remembers the deck by. */
    default String id() {
        return title();
    }

    /** Where a card lies in the deck, in words. */
    String place(int number);

    /** What progress remembers a card by. */
    String bookmark(int number);

    int size();

    Card card(int number, Runner runner, Progress progress);

    /** The card that a student has come to before, or else the first. */
    default int resumeAt(StudentProgress progress) {
        StudentProgress.Place place = progress.places().get(id());
        return place == null
                ? 0
                : IntStream.range(0, size())
                        .filter(number -> bookmark(number).equals(place.page()))
                        .findFirst()
                        .orElse(0);
    }

    /** The later cards that ask about this card's run. */
    default IntStream laterQuestions(int number) {
        return IntStream.empty();
    }

    /** A lesson; {@code own} is the device for the pages that ask for the student's. */
    record OfLesson(LessonRuns runs, DeviceChoice own) implements Deck {
        @Override
        public String title() {
            return runs.lesson().title();
        }

        @Override
        public String id() {
            return runs.lesson().id();
        }

        public boolean isTour() {
            return Lessons.isTour(Path.of(runs.lesson().source()));
        }

        @Override
        public String place(int number) {
            return "page " + (number + 1) + " of " + size();
        }

        @Override
        public String bookmark(int number) {
            return runs.lesson().pages().get(number).id();
        }

        @Override
        public int size() {
            return runs.lesson().pages().size();
        }

        @Override
        public Card card(int number, Runner runner, Progress progress) {
            return runs.card(number, runner, own, progress);
        }

        @Override
        public IntStream laterQuestions(int number) {
            List<LessonPage> pages = runs.lesson().pages();
            return IntStream.range(number + 1, size())
                    .filter(later -> pages.get(later).asksAboutFuture()
                            && pages.get(later).sharesRunWith(pages.get(number)));
        }
    }

    /** Problems without end. */
    record OfPractice() implements Deck {
        @Override
        public String title() {
            return "Practice";
        }

        @Override
        public String place(int number) {
            return "problem " + (number + 1);
        }

        @Override
        public String bookmark(int number) {
            return Integer.toString(number + 1);
        }

        @Override
        public int size() {
            return Integer.MAX_VALUE;
        }

        @Override
        public Card card(int number, Runner runner, Progress progress) {
            return Practice.card(number + 1L, runner);
        }

        @Override
        public int resumeAt(StudentProgress progress) {
            return (int) progress.answersIn(title())
                    .map(StudentProgress.Answer::page)
                    .distinct()
                    .count();
        }
    }

    /** One question about the run on screen. */
    record Lone(Card card) implements Deck {
        @Override
        public String title() {
            return card.run().scenario().title();
        }

        @Override
        public String place(int number) {
            return "a prediction";
        }

        @Override
        public String bookmark(int number) {
            return "";
        }

        @Override
        public int size() {
            return 1;
        }

        @Override
        public Card card(int number, Runner runner, Progress progress) {
            return card;
        }
    }
}
