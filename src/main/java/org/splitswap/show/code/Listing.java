package org.splitswap.show.code;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Source text to read: a text as it is, or with the changes that turn it into another. */
public record Listing(List<Row> rows) {
    /** Comparing takes a table with a cell for each pair of lines. Past this size, all between the common ends has changed. */
    private static final long MOST_PAIRS = 1_000_000;

    /** What the other text does with a row. */
    public enum Change {
        NONE,
        REMOVED,
        ADDED
    }

    /**
     * One row.
     *
     * @param line its number in the first text, counting from 1; 0 for a row that only the other text has
     */
    public record Row(String text, int line, Change change) {}

    public static Listing of(String text) {
        return diff(text, text);
    }

    /** Every line of {@code before} under its own number. Added rows follow the removed ones that they replace. */
    public static Listing diff(String before, String after) {
        List<String> old = List.of(before.split("\\r\\n|\\r|\\n", -1));
        List<String> now = List.of(after.split("\\r\\n|\\r|\\n", -1));
        int shorter = Math.min(old.size(), now.size());
        int head = 0;
        while (head < shorter && old.get(head).equals(now.get(head))) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter && old.get(old.size() - 1 - tail).equals(now.get(now.size() - 1 - tail))) {
            tail++;
        }
        List<Change> changes = new ArrayList<>(Collections.nCopies(head, Change.NONE));
        changes.addAll(changes(old.subList(head, old.size() - tail), now.subList(head, now.size() - tail)));
        changes.addAll(Collections.nCopies(tail, Change.NONE));

        List<Row> rows = new ArrayList<>();
        int inOld = 0;
        int inNew = 0;
        for (Change change : changes) {
            inOld += change == Change.ADDED ? 0 : 1;
            inNew += change == Change.REMOVED ? 0 : 1;
            rows.add(
                    change == Change.ADDED
                            ? new Row(now.get(inNew - 1), 0, change)
                            : new Row(old.get(inOld - 1), inOld, change));
        }
        return new Listing(List.copyOf(rows));
    }

    public String text() {
        return rows.stream().map(Row::text).collect(Collectors.joining("\n"));
    }

    public boolean hasChanges() {
        return rows.stream().anyMatch(row -> row.change() != Change.NONE);
    }

    /** Where each line of the first text is in the other. One that was reworded has the place of its new wording; one that was deleted has none. */
    public Map<Integer, Integer> newLines() {
        Map<Integer, Integer> places = new HashMap<>();
        Deque<Integer> removed = new ArrayDeque<>();
        int line = 0;
        for (Row row : rows) {
            if (row.change() == Change.REMOVED) {
                removed.add(row.line());
                continue;
            }
            line++;
            if (row.change() == Change.NONE) {
                removed.clear();
                places.put(row.line(), line);
            } else if (!removed.isEmpty()) {
                places.put(removed.remove(), line);
            }
        }
        return places;
    }

    /** By the longest common subsequence. */
    private static List<Change> changes(List<String> old, List<String> now) {
        List<Change> changes = new ArrayList<>();
        int i = 0;
        int j = 0;
        if ((long) old.size() * now.size() <= MOST_PAIRS) {
            int[][] common = new int[old.size() + 1][now.size() + 1];
            for (int a = old.size() - 1; a >= 0; a--) {
                for (int b = now.size() - 1; b >= 0; b--) {
                    common[a][b] = old.get(a).equals(now.get(b))
                            ? common[a + 1][b + 1] + 1
                            : Math.max(common[a + 1][b], common[a][b + 1]);
                }
            }
            while (i < old.size() && j < now.size()) {
                Change change = old.get(i).equals(now.get(j))
                        ? Change.NONE
                        : common[i + 1][j] >= common[i][j + 1] ? Change.REMOVED : Change.ADDED;
                changes.add(change);
                i += change == Change.ADDED ? 0 : 1;
                j += change == Change.REMOVED ? 0 : 1;
            }
        }
        changes.addAll(Collections.nCopies(old.size() - i, Change.REMOVED));
        changes.addAll(Collections.nCopies(now.size() - j, Change.ADDED));
        return changes;
    }
}
