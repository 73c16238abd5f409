package org.splitswap.ui.model;

import java.lang.ref.SoftReference;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanExpression;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.SavedRun;

/** The runs that edits have left behind, and those that undoing has left ahead. An edit is a new run, so none is ever reversed. */
final class History {
    /**
     * A run as the user left it, or a request that never got its run.
     *
     * <p>A long run is large, so it is kept only while memory lasts, and is otherwise made again from its request. One
     * with marks is always kept, because a new measurement would put them on other spans.
     */
    static final class Visit {
        final RunRequest request;
        private final Supplier<@Nullable SavedRun> saved;

        Visit(RunRequest request, Optional<SavedRun> left) {
            this.request = request.withNotes(List.of());
            boolean marked = left.isPresent() && !left.get().marks().equals(Marks.NONE);
            saved = marked ? left::get : new SoftReference<>(left.orElse(null))::get;
        }

        Optional<SavedRun> run() {
            return Optional.ofNullable(saved.get());
        }
    }

    private final ObservableList<Visit> past = FXCollections.observableArrayList();
    private final ObservableList<Visit> future = FXCollections.observableArrayList();
    private final BooleanExpression hasPast = Bindings.isNotEmpty(past);
    private final BooleanExpression hasFuture = Bindings.isNotEmpty(future);

    BooleanExpression hasPast() {
        return hasPast;
    }

    BooleanExpression hasFuture() {
        return hasFuture;
    }

    /** An edit has replaced a run. */
    void edited(Visit left) {
        past.add(left);
        future.clear();
    }

    /** Something else has been opened. That is no edit, but it must not put the edits so far out of reach. */
    void opened(Visit left) {
        if (!past.isEmpty()) {
            past.add(left);
        }
        future.clear();
    }

    /** A request failed or was cancelled, and is the next to redo. */
    void interrupted(RunRequest request) {
        if (future.isEmpty() || !last(future).request.isSameRunAs(request)) {
            future.add(new Visit(request, Optional.empty()));
        }
    }

    Optional<Visit> previous() {
        return past.isEmpty() ? Optional.empty() : Optional.of(last(past));
    }

    Optional<Visit> next() {
        return future.isEmpty() ? Optional.empty() : Optional.of(last(future));
    }

    /** The {@link #previous} run has replaced this one. */
    void wentBack(Visit left) {
        past.remove(past.size() - 1);
        future.add(left);
    }

    /** The {@link #next} run has replaced this one. */
    void wentForward(Visit left) {
        future.remove(future.size() - 1);
        past.add(left);
    }

    void clear() {
        past.clear();
        future.clear();
    }

    private static Visit last(List<Visit> visits) {
        return visits.get(visits.size() - 1);
    }
}
