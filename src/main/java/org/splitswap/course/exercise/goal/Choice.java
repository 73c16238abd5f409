package org.splitswap.course.exercise.goal;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.splitswap.base.Keywords;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.sched.Policy;

/** A goal such as {@code allocator is first-fit or best-fit}, which keeps a setting to the values that an exercise is about. */
record Choice(boolean ofAllocator, List<String> allowed) implements Goal {
    private static final Pattern FORM = Pattern.compile("(?i)(?:the )?(allocator|policy) is (.+)");

    /** Empty if the text is another kind of goal. */
    static Optional<Goal> parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        boolean ofAllocator = parts.group(1).equalsIgnoreCase("allocator");
        return Optional.of(new Choice(
                ofAllocator,
                Stream.of(parts.group(2).split(",? or |, ?", -1))
                        .map(word -> ofAllocator
                                ? AllocatorKind.parse(word).word()
                                : Keywords.of(Keywords.parse(word, "policy", Policy.class)))
                        .toList()));
    }

    @Override
    public String words() {
        return "The " + (ofAllocator ? "allocator" : "policy") + " is " + wanted();
    }

    @Override
    public Optional<Shortfall> judge(Attempt attempt) {
        Run run = attempt.run();
        String seen = ofAllocator
                ? run.layout().allocator().word()
                : run.tasks()
                        .map(tasks -> Keywords.of(tasks.settings().policy()))
                        .orElse("no tasks");
        return allowed.contains(seen) ? Optional.empty() : Optional.of(Shortfall.at(seen, wanted(), run, Trace.START));
    }

    private String wanted() {
        return String.join(", ", allowed).replaceFirst(", (?!.*,)", " or ");
    }
}
