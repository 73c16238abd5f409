package org.splitswap.course.homework.problem;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.show.figure.paper.Handout;

/**
 * One problem, with all that a sheet, a key, a question bank and a student's feedback are made of.
 *
 * @param scenario the one that it was worked out from. It states its times, and needs no other file.
 * @param code tells the problems of a class apart. It is made from the problem, so it says nothing about the seed.
 * @param statement what is given, and the rules
 * @param scratch blank diagrams and tables to work in, which carry no marks
 * @param working the same filled in, with the engine's reasons
 */
public record Problem(
        Scenario scenario,
        String code,
        List<Handout.Item> statement,
        List<Handout.Item> scratch,
        List<Ask> asks,
        List<Handout.Item> working) {
    public String title() {
        return scenario.title() + ", sheet " + code;
    }

    public List<Answer> answers() {
        return asks.stream().flatMap(ask -> ask.answers().stream()).toList();
    }

    public int marks() {
        return asks.stream().mapToInt(Ask::marks).sum();
    }

    /** All the answers in one line. */
    public String key() {
        return answers().stream()
                .map(answer -> answer.name() + " " + answer.text())
                .collect(Collectors.joining("; "));
    }

    /** A table of the answers with their reasons, the diagram filled in, and then the rest of the working. */
    public List<Handout.Item> solution() {
        Handout.Table table = Handout.Table.of(
                List.of("Answer", "Value", "Why"),
                answers().stream(),
                answer -> List.of(answer.name(), answer.text(), answer.why()));
        return Stream.concat(Stream.of(table), working.stream()).toList();
    }
}
