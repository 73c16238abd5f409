package org.splitswap.course.lesson;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.splitswap.base.BadInputException;
import org.splitswap.course.question.EventAnchor;
import org.splitswap.course.question.Facts;
import org.splitswap.course.question.Question;

/**
 * A question in the author's words: a paragraph, and a list of answers that each start with a box and hold their reply.
 *
 * @param reveal where the run shows the answer; with none, it is worked out from what is on screen
 */
public record WrittenQuestion(Prose prompt, List<Answer> answers, Optional<EventAnchor> reveal) {
    private static final Pattern BOX = Pattern.compile("(?is)\\[([ x])]\\s*(.*)");

    /** As many as there are digit keys. */
    private static final int MOST_ANSWERS = 9;

    /** Its words still start with the box. */
    record Answer(Prose words, boolean right, Prose reply) {}

    /** Takes the question out of a page's blocks. */
    static WrittenQuestion takeFrom(List<Node> blocks, Optional<EventAnchor> reveal, Path file) {
        int last = blocks.size() - 1;
        if (last < 1
                || !(blocks.get(last) instanceof ListBlock)
                || !(blocks.get(last - 1) instanceof org.commonmark.node.Paragraph)) {
            throw new BadInputException(
                    "with 'predict: choice', the text before '---' ends with the question and a list of answers, such as '- [x] 128K'");
        }
        Node list = blocks.remove(last);
        List<Answer> answers = Markdown.children(list)
                .map(item -> Lesson.onLine(file.toString(), Markdown.line(item), () -> answer(item, file)))
                .toList();
        if (answers.stream().filter(Answer::right).count() != 1
                || answers.size() < 2
                || answers.size() > MOST_ANSWERS) {
            throw BadInputException.at(
                    file.toString(),
                    Markdown.line(list),
                    "a question has from 2 to " + MOST_ANSWERS + " answers, and exactly one is marked [x]");
        }
        return new WrittenQuestion(Markdown.prose(Stream.of(blocks.remove(last - 1)), file), answers, reveal);
    }

    Stream<Prose> texts() {
        return Stream.concat(
                Stream.of(prompt), answers.stream().flatMap(answer -> Stream.of(answer.words(), answer.reply())));
    }

    Question ask(Facts.RunPosition here, UnaryOperator<Prose> fill) {
        Map<String, String> replies = new LinkedHashMap<>();
        String right = "";
        for (Answer answer : answers) {
            String words = BOX.matcher(fill.apply(answer.words()).plain()).replaceFirst("$2");
            if (replies.put(words, fill.apply(answer.reply()).plain()) != null) {
                throw new BadInputException("two of the answers come out as '" + words + "'");
            }
            right = answer.right() ? words : right;
        }
        int revealed = reveal.map(anchor -> anchor.cursorIn(here.run())).orElse(here.cursor());
        if (revealed < here.cursor()) {
            throw new BadInputException("'reveal' lies before 'at'");
        }
        return Question.ofChoices(
                fill.apply(prompt).plain(), new Question.Stops(here.cursor(), revealed), replies, right);
    }

    private static Answer answer(Node item, Path file) {
        Prose words = Markdown.prose(Markdown.children(item).limit(1), file);
        Matcher box = BOX.matcher(words.plain());
        if (!box.matches() || box.group(2).isEmpty()) {
            throw new BadInputException("an answer starts with [x] if it is right, and with [ ] if not");
        }
        Prose reply = Markdown.prose(Markdown.children(item).skip(1), file);
        if (reply.isEmpty()) {
            throw new BadInputException("this answer has no reply; give it one as an indented item below it");
        }
        return new Answer(words, !box.group(1).isBlank(), reply);
    }
}
