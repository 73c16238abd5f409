package org.splitswap.course.lesson;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.splitswap.course.exercise.Exercises;
import org.splitswap.course.question.Prediction;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.run.store.Recordings;

/** What holds for every bundled lesson. That each runs is shown by {@code lessons --check}. */
@Tag("slow")
class CourseTest {
    private static final List<Lesson> COURSE =
            Lessons.course().stream().map(lesson -> Lessons.open(lesson.name())).toList();

    @Test
    void threeTracksHoldTheLessonsInTheOrderOfTheirNumbers() {
        assertThat(Lessons.tracks()).extracting(Lessons.Track::title).containsExactly("Memory", "Overlap", "Kernels");
        assertThat(Lessons.trackNames()).allSatisfy(names -> assertThat(names).isSorted());
        for (int number = 1; number <= COURSE.size(); number++) {
            assertThat(Lessons.open(Path.of("" + number)).title()).startsWith(number + ". ");
        }
    }

    @Test
    void everyLessonAsksAndEndsWithAnExerciseOfItsOwnAndARecap() {
        assertThat(COURSE).hasSize(28).allSatisfy(lesson -> {
            List<LessonPage> pages = lesson.pages();

            assertThat(pages).as(lesson.title()).filteredOn(LessonPage::asks).hasSizeGreaterThanOrEqualTo(3);
            assertThat(pages)
                    .as("a guess at another run")
                    .noneMatch(
                            page -> page.predict().flatMap(Prediction::against).isPresent());
            assertThat(pages.get(pages.size() - 1).title()).isEqualTo("Recap");
        });
        assertThat(COURSE)
                .extracting(lesson ->
                        lesson.pages().get(lesson.pages().size() - 2).exercise().orElseThrow())
                .doesNotHaveDuplicates();
        assertThat(Lessons.tracks())
                .flatExtracting(Lessons.Track::lessons)
                .noneMatch(lesson -> lesson.summary().isEmpty());
    }

    @Test
    void everyLinkLeadsSomewhere() {
        Stream<Lesson> tours =
                Stream.of(Lessons.BUDDY_TOUR, Lessons.SWAP_TOUR).map(name -> Lessons.open(Path.of(name)));

        assertThat(Stream.concat(COURSE.stream(), tours)
                        .flatMap(lesson -> lesson.pages().stream())
                        .flatMap(page -> page.text().and(page.afterwards()).blocks().stream())
                        .flatMap(block -> block instanceof Prose.Paragraph paragraph
                                ? paragraph.phrases().stream()
                                : Stream.empty())
                        .flatMap(phrase -> phrase.link().orElse(null) instanceof Prose.Link.ToOpen link
                                ? Stream.of(link.name())
                                : Stream.empty()))
                .isNotEmpty()
                .allMatch(name -> Lessons.isLesson(name)
                        || Exercises.isExercise(name)
                        || Examples.names().contains(name.toString())
                        || Recordings.names().contains(name.toString()));
    }

    @Test
    void theIdsThatStudentsProgressHoldsAreAllStillThere() throws IOException {
        for (String line : Files.readAllLines(Path.of("src/test/resources/version-1/lesson-ids.txt"))) {
            List<String> ids = List.of(line.split(" \\| ", -1));
            Lesson lesson = Lessons.open(Path.of(ids.get(0)));

            assertThat(lesson.id()).isEqualTo(ids.get(1));
            assertThat(lesson.pages())
                    .as(lesson.title())
                    .extracting(LessonPage::id)
                    .doesNotHaveDuplicates()
                    .containsAll(ids.subList(2, ids.size()));
        }
    }
}
