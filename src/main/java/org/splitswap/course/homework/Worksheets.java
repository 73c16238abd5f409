package org.splitswap.course.homework;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.splitswap.base.Counts;
import org.splitswap.course.homework.problem.Answer;
import org.splitswap.course.homework.problem.Ask;
import org.splitswap.course.homework.problem.Problem;
import org.splitswap.course.homework.problem.Unit;
import org.splitswap.show.figure.paper.Handout;

/** Problems on paper. */
public final class Worksheets {
    public static final int MOST_SHEETS = 500;

    /** So many boxes fit across a page with their names above them. */
    private static final int BOXES_IN_A_ROW = 7;

    private Worksheets() {}

    /** The sheets first and then, if they are wanted, one key and the worked solutions. */
    public static Handout of(List<Problem> problems, boolean withAnswers) {
        List<Handout.Item> items = new ArrayList<>();
        problems.forEach(problem ->
                items.addAll(sheet(problem, "Name: " + "_".repeat(40)).items()));
        if (withAnswers && problems.size() > 1) {
            items.add(new Handout.Title("Key"));
            items.add(Handout.Table.of(
                    List.of("Sheet", "Answer"),
                    problems.stream().sorted(Comparator.comparing(Problem::code)),
                    problem -> List.of(problem.code(), problem.key())));
        }
        for (Problem problem : withAnswers ? problems : List.<Problem>of()) {
            items.add(new Handout.Title("Solution: " + problem.title()));
            items.addAll(problem.solution());
        }
        return new Handout(problems.get(0).scenario().title(), items);
    }

    /** One sheet, with a line under its title that says whose it is. */
    public static Handout sheet(Problem problem, String whose) {
        List<Handout.Item> items =
                new ArrayList<>(List.of(new Handout.Title(problem.title()), new Handout.Words(whose)));
        items.addAll(problem.statement());
        items.addAll(problem.scratch());
        items.add(new Handout.Heading(
                "Your answers%s (%s)".formatted(units(problem), Counts.of(problem.marks(), "mark"))));
        for (int number = 1; number <= problem.asks().size(); number++) {
            Ask ask = problem.asks().get(number - 1);
            items.add(new Handout.Words("%s. %s (%s)"
                    .formatted(
                            number,
                            ask.text("“" + ask.answers().get(0).unit().none() + "”"),
                            Counts.of(ask.marks(), "mark").replace(' ', '\u00a0'))));
            items.addAll(boxes(ask.answers()));
        }
        return new Handout(problem.scenario().title(), items);
    }

    private static String units(Problem problem) {
        Unit unit = problem.answers().stream()
                .map(Answer::unit)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        return switch (unit) {
            case COUNT, BYTES -> "";
            case KILOBYTES, MEGABYTES -> ", with sizes written like " + unit.text(64 * unit.size());
            default -> ", in " + unit.symbol() + " to at most two decimals";
        };
    }

    /** A box for each answer under its name, in rows of about equal length. */
    private static List<Handout.Table> boxes(List<Answer> answers) {
        int rows = (answers.size() + BOXES_IN_A_ROW - 1) / BOXES_IN_A_ROW;
        return IntStream.range(0, rows)
                .mapToObj(row -> answers.subList(row * answers.size() / rows, (row + 1) * answers.size() / rows))
                .map(row -> new Handout.Table(
                        List.of(row.stream().map(Answer::name).toList(), Collections.nCopies(row.size(), ""))))
                .toList();
    }
}
