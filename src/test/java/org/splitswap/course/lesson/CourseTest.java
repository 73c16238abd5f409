package org.splitswap.course.lesson;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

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
