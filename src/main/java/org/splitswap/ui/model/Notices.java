package org.splitswap.ui.model;

import java.util.Optional;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.splitswap.run.engine.Failures;

/** The one notice that stands beside the run. A newer one replaces it. */
public final class Notices {
    private final ReadOnlyObjectWrapper<Optional<Notice>> current = new ReadOnlyObjectWrapper<>(Optional.empty());

    public ReadOnlyObjectProperty<Optional<Notice>> current() {
        return current.getReadOnlyProperty();
    }

    public void tell(String text) {
        post(new Notice(text, false));
    }

    public void complain(Throwable failure) {
        post(new Notice(Failures.explain(failure), true));
    }

    public void post(Notice notice) {
        current.set(Optional.of(notice));
    }

    public void dismiss() {
        current.set(Optional.empty());
    }
}
