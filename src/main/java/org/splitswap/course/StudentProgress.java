package org.splitswap.course;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.splitswap.base.Keywords;
import org.splitswap.run.store.json.Fields;

/**
 * A student's progress.
 *
 * @param places by the id of the lesson
 * @param answers in the order in which they were given, repeats included
 */
public record StudentProgress(SortedMap<String, Place> places, List<Answer> answers) {
    public static final StudentProgress EMPTY = new StudentProgress(new TreeMap<>(), List.of());

    /** The page of a lesson that was open last, and whether the lesson has ever been finished. */
    public record Place(String page, boolean finished) {}

    /** How a question went. */
    public enum Result {
        RIGHT,
        WRONG,
        SKIPPED
    }

    /** One answer. {@code time} is in ISO 8601. */
    public record Answer(
            String time, String lesson, String page, String question, String given, String right, Result result) {}

    public StudentProgress {
        places = Collections.unmodifiableSortedMap(new TreeMap<>(places));
        answers = List.copyOf(answers);
    }

    public StudentProgress at(String lesson, String page, boolean finished) {
        SortedMap<String, Place> changed = new TreeMap<>(places);
        changed.merge(lesson, new Place(page, finished), (old, now) -> new Place(page, finished || old.finished()));
        return new StudentProgress(changed, answers);
    }

    public StudentProgress with(Answer answer) {
        return new StudentProgress(
                places, Stream.concat(answers.stream(), Stream.of(answer)).toList());
    }

    public boolean hasFinished(String lesson) {
        return places.containsKey(lesson) && places.get(lesson).finished();
    }

    Stream<Answer> answersIn(String lesson) {
        return answers.stream().filter(answer -> answer.lesson().equals(lesson));
    }

    /** A heading, and then a row for each answer. */
    public Stream<List<String>> table() {
        return Stream.concat(
                Stream.of(List.of("time", "lesson", "page", "question", "answer", "right answer", "result")),
                answers.stream()
                        .map(one -> List.of(
                                one.time(),
                                one.lesson(),
                                one.page(),
                                one.question(),
                                one.given(),
                                one.right(),
                                Keywords.of(one.result()))));
    }

    public static StudentProgress read(Fields in) {
        SortedMap<String, Place> places = new TreeMap<>();
        in.list("lessons", lesson -> lesson)
                .forEach(lesson ->
                        places.put(lesson.text("title"), new Place(lesson.text("page"), lesson.flag("finished"))));
        return new StudentProgress(
                places,
                in.list(
                        "answers",
                        one -> new Answer(
                                one.text("time"),
                                one.text("lesson"),
                                one.text("page"),
                                one.text("question"),
                                one.text("given"),
                                one.text("right"),
                                one.word("result", Result.class))));
    }

    public ObjectNode toJson() {
        ObjectNode out = Fields.object();
        out.set(
                "lessons",
                Fields.array(
                        places.entrySet(),
                        place -> Fields.object()
                                .put("title", place.getKey())
                                .put("page", place.getValue().page())
                                .put("finished", place.getValue().finished())));
        return out.set(
                "answers",
                Fields.array(
                        answers,
                        one -> Fields.object()
                                .put("time", one.time())
                                .put("lesson", one.lesson())
                                .put("page", one.page())
                                .put("question", one.question())
                                .put("given", one.given())
                                .put("right", one.right())
                                .put("result", Keywords.of(one.result()))));
    }
}
