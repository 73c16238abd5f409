package org.splitswap.course.question;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Resources;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.show.narrate.EventType;

class WarpQuestionsTest {
    private static List<Question> questions(Run run) {
        return Prediction.after(run, Trace.START).toList();
    }

    private static Question first(String example, String words) {
        return questions(Runs.example(example)).stream()
                .filter(question -> question.prompt().contains(words))
                .findFirst()
                .orElseThrow();
    }

    private static Question ask(String topic, String example, EventType anchor) {
        Run run = Runs.example(example);
        return Prediction.parse(topic).ask(new Facts.RunPosition(run, Runs.first(run, anchor)), Runs::example);
    }

    @Test
    void aWrongPickIsToldOfALaneTooManyAndALaneTooFew() {
        Question question = first("divergent-branch", "Which lanes");

        assertThat(question.prompt()).isEqualTo("Which lanes of warp 0 will run line 7 next? Click them.");
        assertThat(question.rightAnswer()).isEqualTo("0, 2, 5, 6");
        assertThat(question.judge("0-2, 5"))
                .isEqualTo(
                        new Question.Verdict(
                                "0–2, 5",
                                false,
                                "In lane 1, with x = -74, the test on line 6 is false. So it waits. In lane 6, with x = 77, the test on line 6 is true. So it runs line 7."));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0, 2, 5, 6", "6 5 2 0", "Lanes 0, 2 and 5–6", " 0;2;5..6 ", "0,2,5 - 6"})
    void lanesAreReadAsPeopleListThem(String answer) {
        assertThat(first("divergent-branch", "Which lanes").judge(answer).right())
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "8", "3-99", "some", "-1", ","})
    void whatNamesNoLanesIsNotMarked(String answer) {
        assertThatThrownBy(() -> first("divergent-branch", "Which lanes").judge(answer))
                .isInstanceOf(BadInputException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            strided-read   | sectors   | 4 sectors      | 1 sector  | side by side
            coalesced-read | sectors   | 1 sector       | 8 sectors | one for each lane
            bank-conflict  | ways      | 8 ways         | 1: no conflict | the same bank
            padded-rows    | ways      | 1: no conflict | 8 ways    | every lane
            lost-update    | counts[2] | 1              | 3         | as with an atomic
            atomic-update  | counts[2] | 3              | 1         | take turns
            """)
    void theUsualMistakeHasItsOwnReply(String example, String about, String right, String wrong, String reply) {
        Question question = first(example, about);

        assertThat(question.rightAnswer()).isEqualTo(right);
        assertThat(question.judge(wrong).reason()).contains(reply);
    }

    @Test
    void aLessonNamesATopicAndIsToldWhereItCannotBeAsked() {
        assertThat(ask("lanes", "divergent-branch", EventType.BRANCH).rightAnswer())
                .isEqualTo("0, 2, 5, 6");
        assertThat(ask("sectors", "strided-read", EventType.ACCESS).rightAnswer())
                .isEqualTo("4 sectors");
        assertThat(ask("cell", "lost-update", EventType.LOST_UPDATE).rightAnswer())
                .isEqualTo("1");
        assertThatThrownBy(() -> ask("bank ways", "strided-read", EventType.ACCESS))
                .hasMessageContaining("an 'access' to local memory");
        assertThatThrownBy(() -> ask("lanes", "stallings", EventType.ALLOCATE))
                .hasMessageContaining("a 'branch' or a 'statement'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"transpose", "wide", "faulty"})
    void everyQuestionTakesItsRightAnswerAndExplainsEachOther(String name) {
        assertThat(questions(Runs.modelled(Resources.text("/launches/" + name + ".yaml"))))
                .isNotEmpty()
                .allSatisfy(question -> {
                    assertThat(question.judge(question.rightAnswer()).right()).isTrue();
                    assertThat(question.stops().asked())
                            .isLessThan(question.stops().revealed());
                    List<String> answers = question.choices().isEmpty() ? List.of("all", "none") : question.choices();
                    assertThat(answers.stream()
                                    .map(answer -> question.judge(answer).reason()))
                            .doesNotHaveDuplicates()
                            .noneMatch(String::isBlank);
                });
    }
}
