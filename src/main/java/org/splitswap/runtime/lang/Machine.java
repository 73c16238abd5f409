package org.splitswap.runtime.lang;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.lang.token.CodeFault;
import org.splitswap.runtime.lang.tree.ProgramFunction;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Type;
import org.splitswap.runtime.lang.vm.Executable;
import org.splitswap.runtime.lang.vm.Inspector;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.lang.vm.Pause;
import org.splitswap.runtime.lang.vm.Steps;
import org.splitswap.runtime.lang.vm.Warp;

/** A host loop under way: one lane that runs from library call to library call, on the caller's thread. */
public final class Machine {
    /** A second or two, for a caller that sets no limit. */
    private static final long DEFAULT_STEPS = 100_000_000;

    private final Source source;
    private final Library library;
    private final Steps steps = new Steps(DEFAULT_STEPS);
    private final Warp warp;
    private final Inspector<Variable> inspector;
    private @Nullable Type awaited;
    private @Nullable SourceException failure;

    Machine(Source source, Library library, Executable executable, ProgramFunction entry) {
        this.source = source;
        this.library = library;
        warp = new Warp(executable, executable.newMemory(), steps, Observer.NONE, 1);
        warp.start(entry, new long[0], 0, 1, warp.workItems());
        inspector = new Inspector<>(warp, 0, Variable::new);
    }

    /** Runs to the next library call, or is empty once the entry has returned. A mistake is a {@link SourceException}. */
    public Optional<LibraryCall> run() {
        if (awaited != null) {
            throw new IllegalStateException("the last call has not been answered");
        }
        if (failure != null) {
            throw failure;
        }
        try {
            if (warp.run() instanceof Pause.AtCall paused) {
                awaited = paused.call().type();
                return Optional.of(new LibraryCall(
                        source, library.functions().get(paused.call().function().index()), paused, warp.memory()));
            }
            return Optional.empty();
        } catch (CodeFault fault) {
            failure = new SourceException(source.name(), fault.place(), fault.reason());
            throw failure;
        }
    }

    /** Gives the result of the call that {@link #run} returned: 0 if it has none. */
    public void answer(int value) {
        if (awaited == null) {
            throw new IllegalStateException("no call waits for an answer");
        }
        warp.answer(awaited == Scalar.BOOL && value != 0 ? 1 : value);
        awaited = null;
    }

    /** Sets the steps that are left. A step is one instruction, and a simple statement takes about five. */
    public void allow(long count) {
        steps.allow(count);
    }

    public void charge(long count) {
        steps.charge(count);
    }

    /** The variables in scope at the suspended call, the outermost first. One that has not changed is the same object. */
    public List<Variable> variables(HandleNames names) {
        return inspector.variables(names);
    }

    /** A variable or element that holds a handle, such as "q[2]". Callers' variables come first. */
    public Optional<String> holderOf(String handleType, int handle) {
        return inspector.holderOf(new Type.Handle(handleType), handle);
    }

    /** The lines that have run since this was last called. */
    public BitSet takeLinesRun() {
        return warp.takeLinesRun();
    }
}
