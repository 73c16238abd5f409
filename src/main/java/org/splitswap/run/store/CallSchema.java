package org.splitswap.run.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.pipeline.Call;

/**
 * The calls of one saved run, on their way out or in.
 *
 * <p>A call is written in full at its first event, and after that as its number, counted from 0 in the order of writing. A
 * long run has half a million of them, and from one to the next few variables change. So a call gives only how many
 * variables are in {@code scope}, and those that have {@code changed} since the call written before it.
 */
final class CallSchema {
    private CallSchema() {}

    /** Gives entries their {@code call}, in the order of the trace. */
    static final class Writer {
        private final IdentityHashMap<Call, Integer> numbers = new IdentityHashMap<>();
        private List<Call.Variable> before = List.of();

        void put(Call call, ObjectNode entry) {
            Integer known = numbers.putIfAbsent(call, numbers.size());
            if (known != null) {
                entry.put("call", known);
                return;
            }
            ObjectNode out = entry.putObject("call")
                    .put("line", call.line())
                    .put("scope", call.variables().size());
            putChanges(call.variables(), out);
            if (!call.linesRun().equals(List.of(call.line()))) {
                call.linesRun().forEach(out.putArray("linesRun")::add);
            }
            if (!call.buffers().isEmpty()) {
                call.buffers().forEach(out.putArray("buffers")::add);
            }
            if (!call.waitList().isEmpty()) {
                ArrayNode waitList = out.putArray("waitList");
                call.waitList().forEach(command -> TaskSchema.put(command, waitList.addObject()));
            }
        }

        private void putChanges(List<Call.Variable> variables, ObjectNode out) {
            ArrayNode changed = out.arrayNode();
            for (int at = 0; at < variables.size(); at++) {
                Call.Variable now = variables.get(at);
                Call.Variable old = at < before.size() ? before.get(at) : null;
                if (!now.equals(old)) {
                    ObjectNode change = changed.addObject().put("at", at).put("value", now.value());
                    if (old == null || !old.name().equals(now.name())) {
                        change.put("name", now.name());
                    }
                }
            }
            if (!changed.isEmpty()) {
                out.set("changed", changed);
            }
            before = variables;
        }
    }

    /** Reads what a {@link Writer} wrote, in the same order. What is equal becomes one object again. */
    static final class Reader {
        private final List<Call> calls = new ArrayList<>();
        private final Shared<String> names = new Shared<>();
        private final Shared<Call.Variable> variables = new Shared<>();
        private final Shared<List<Call.Variable>> scopes = new Shared<>();
        private final Shared<List<Integer>> lines = new Shared<>();
        private final Shared<List<String>> buffers = new Shared<>();
        private final Shared<List<Subject>> waitLists = new Shared<>();
        private List<Call.Variable> before = List.of();

        /** The call of an entry, if it has one. */
        @Nullable
        Call read(Fields entry) {
            JsonNode call = entry.json().get("call");
            if (call == null) {
                return null;
            }
            if (call.isObject()) {
                calls.add(first(new Fields(call)));
                return calls.get(calls.size() - 1);
            }
            int number = entry.count("call");
            if (number < 0 || number >= calls.size()) {
                throw new BadInputException("an event refers to a call that comes nowhere before it");
            }
            return calls.get(number);
        }

        private Call first(Fields in) {
            int line = in.count("line");
            before = scope(in.count("scope"), in.listOrNone("changed", change -> change));
            return new Call(
                    line,
                    before,
                    lines.of(in.json().has("linesRun") ? in.countList("linesRun") : List.of(line)),
                    buffers.of(in.listOrNone("buffers", name -> name.json().asText())),
                    waitLists.of(in.listOrNone("waitList", TaskSchema::subject)));
        }

        private List<Call.Variable> scope(int size, List<Fields> changes) {
            if (size == before.size() && changes.isEmpty()) {
                return before;
            }
            List<Call.Variable> scope = new ArrayList<>(before.subList(0, Math.min(size, before.size())));
            for (Fields change : changes) {
                int at = change.count("at");
                String name = change.json().has("name")
                        ? names.of(change.text("name"))
                        : scope.get(at).name();
                Call.Variable variable = variables.of(new Call.Variable(name, change.text("value")));
                if (at == scope.size()) {
                    scope.add(variable);
                } else {
                    scope.set(at, variable);
                }
            }
            if (scope.size() != size) {
                throw new BadInputException("a call does not have as many variables as it says");
            }
            return scopes.of(List.copyOf(scope));
        }
    }

    /** Keeps the first of all equal values. */
    private static final class Shared<T> {
        private final Map<T, T> seen = new HashMap<>();

        T of(T value) {
            return seen.computeIfAbsent(value, first -> first);
        }
    }
}
