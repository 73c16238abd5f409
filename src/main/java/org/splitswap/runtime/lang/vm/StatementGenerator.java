package org.splitswap.runtime.lang.vm;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.lang.debug.StatementKind;
import org.splitswap.runtime.lang.debug.Waiting;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.Nothing;
import org.splitswap.runtime.lang.tree.ProgramFunction;
import org.splitswap.runtime.lang.tree.Stmt;
import org.splitswap.runtime.lang.tree.Struct;
import org.splitswap.runtime.lang.tree.Var;

/** Turns one function into instructions. {@link Warp} explains the slots and joins. */
final class StatementGenerator {
    private static final Map<Class<?>, StatementKind> KINDS = Map.of(
            Stmt.If.class,
            StatementKind.IF,
            Stmt.Switch.class,
            StatementKind.SWITCH,
            Stmt.Case.class,
            StatementKind.CASE,
            Stmt.Break.class,
            StatementKind.BREAK,
            Stmt.Continue.class,
            StatementKind.CONTINUE,
            Stmt.Return.class,
            StatementKind.RETURN);

    private final Assembler out;
    private final ExpressionGenerator expressions;
    private final ProgramFunction function;
    private final int returnSlot;
    private final int[] result;

    /** Where the caller wants a struct that is returned. */
    private final int[] resultAddress;

    private int breakSlot;
    private int continueSlot;

    /** The next join: where the warp goes when no lane is left. */
    private Instruction.Label whenEmpty = new Instruction.Label();

    private StatementGenerator(Assembler out, ProgramFunction function) {
        this.out = out;
        this.function = function;
        expressions = new ExpressionGenerator(out);
        returnSlot = out.parking(Waiting.Reason.RETURNED, function.place(), null);
        result = out.registers(function.returns().components());
        resultAddress = function.returns() instanceof Struct ? result : new int[0];
    }

    static void generate(Assembler out, ProgramFunction function) {
        new StatementGenerator(out, function).function(requireNonNull(function.body()));
    }

    /** The routine that gives the shared variables their first values. */
    static void generateStartUp(Assembler out, List<Stmt.Declare> shared) {
        Stmt.Block empty = new Stmt.Block(List.of(), List.of(), Place.START);
        StatementGenerator generator =
                new StatementGenerator(out, new ProgramFunction("", Nothing.VOID, List.of(), false, Place.START));
        shared.forEach(declare -> generator.expressions.initialise(declare, true));
        generator.function(empty);
    }

    private void function(Stmt.Block body) {
        Instruction.Label end = whenEmpty;
        IntStream.Builder parameters = IntStream.builder();
        block(body, () -> {
            for (Var parameter : function.parameters()) {
                int[] passed = parameter.inMemory()
                        ? out.registers(parameter.type().components())
                        : out.home(parameter).registers;
                IntStream.of(passed).forEach(parameters);
                if (parameter.inMemory()) {
                    Storage.of(out, parameter, new Expr.Name(parameter, parameter.place()))
                            .write(out, passed);
                }
                out.show(parameter);
            }
            body.statements().forEach(this::statement);
        });
        IntStream.of(resultAddress).forEach(parameters);
        out.routine.parameters = parameters.build().toArray();
        out.place(end);
        out.emit(Flow.finish(function, returnSlot, result, body.place()));
        out.finish();
    }

    /** Emits what comes inside, with a join of its own to go to. What is emitted next is that join. */
    private void untilJoin(Instruction.Label join, Runnable inside) {
        Instruction.Label outer = whenEmpty;
        whenEmpty = join;
        inside.run();
        whenEmpty = outer;
        out.place(join);
    }

    private void block(Stmt.Block block, Runnable inside) {
        Routine.Visible outer = out.visible;
        int firstObject = out.routine.objects;
        for (Var variable : block.variables()) {
            if (variable.inMemory()) {
                out.emit(Flow.create(variable, out.routine.objects++, out.home(variable).registers[0]));
            }
        }
        int endObject = out.routine.objects;
        if (endObject == firstObject) {
            inside.run();
        } else {
            untilJoin(new Instruction.Label(), inside);
            out.emit(Flow.destroy(firstObject, endObject, whenEmpty));
        }
        out.visible = outer;
    }

    private void statement(Stmt statement) {
        out.releaseTemporaries();
        if (statement instanceof Stmt.Block block) {
            block(block, () -> {
                for (Stmt inner : block.statements()) {
                    statement(inner);
                }
            });
            return;
        }
        if (statement instanceof Stmt.Loop loop) {
            loop(loop);
            return;
        }
        out.emit(Flow.reach(described(statement)));
        if (statement instanceof Stmt.Declare declare) {
            if (!declare.variable().shared()) {
                expressions.initialise(declare, true);
            }
            out.show(declare.variable());
        } else if (statement instanceof Stmt.Evaluate evaluate) {
            expressions.effect(evaluate.expression());
        } else if (statement instanceof Stmt.If choice) {
            choice(choice);
        } else if (statement instanceof Stmt.Switch cases) {
            cases(cases);
        } else if (statement instanceof Stmt.Return leave) {
            leave(leave.value());
        } else {
            out.emit(Flow.park(statement instanceof Stmt.Break ? breakSlot : continueSlot, whenEmpty));
        }
    }

    private Routine.Statement described(Stmt statement) {
        if (statement instanceof Stmt.Declare declare) {
            Var variable = declare.variable();
            return new Routine.Statement(
                    StatementKind.DECLARATION,
                    declare.place(),
                    out.visible,
                    variable.name().isEmpty() ? out.visible : new Routine.Visible(out.home(variable), out.visible));
        }
        return out.statement(KINDS.getOrDefault(statement.getClass(), StatementKind.EXPRESSION), statement.place());
    }

    private void choice(Stmt.If choice) {
        Instruction.Label afterThen = new Instruction.Label();
        int slot = out.parking(Waiting.Reason.CONDITION_FALSE, choice.place(), afterThen);
        out.emit(Flow.branch(expressions.scalar(choice.condition()), slot, afterThen));
        untilJoin(afterThen, () -> statement(choice.then()));
        Stmt otherwise = choice.otherwise();
        if (otherwise != null) {
            Instruction.Label afterElse = new Instruction.Label();
            out.emit(Flow.swap(slot, afterElse));
            untilJoin(afterElse, () -> statement(otherwise));
        }
        out.emit(Flow.join(slot, whenEmpty));
    }

    private void loop(Stmt.Loop loop) {
        int outerBreak = breakSlot;
        int outerContinue = continueSlot;
        breakSlot = out.parking(Waiting.Reason.LEFT_LOOP, loop.place(), null);
        continueSlot = out.parking(Waiting.Reason.CONTINUED, loop.place(), null);
        int index = out.routine.loops.size();
        out.routine.loops.add(loop.place());
        Instruction.Label top = new Instruction.Label();
        Instruction.Label exit = new Instruction.Label();
        out.emit(Flow.startLoop(index));
        out.place(top);
        if (loop.testsFirst()) {
            test(loop.condition(), loop.place(), exit);
        }
        untilJoin(new Instruction.Label(), () -> statement(loop.body()));
        if (loop.step() == null) {
            out.emit(Flow.join(continueSlot, exit));
        } else {
            out.emit(Flow.advance(continueSlot, exit, out.statement(StatementKind.LOOP, loop.place())));
            expressions.effect(loop.step());
        }
        if (!loop.testsFirst()) {
            test(loop.condition(), loop.condition().place(), exit);
        }
        out.emit(Flow.jump(top));
        out.place(exit);
        out.emit(Flow.endLoop(index));
        out.emit(Flow.join(breakSlot, whenEmpty));
        breakSlot = outerBreak;
        continueSlot = outerContinue;
    }

    private void test(Expr condition, Place place, Instruction.Label exit) {
        out.emit(Flow.reach(out.statement(StatementKind.LOOP, place)));
        out.emit(Flow.branch(expressions.scalar(condition), breakSlot, exit));
    }

    private void cases(Stmt.Switch cases) {
        int outerBreak = breakSlot;
        breakSlot = out.parking(Waiting.Reason.LEFT_SWITCH, cases.place(), null);
        int value = expressions.scalar(cases.value());
        untilJoin(
                new Instruction.Label(),
                () -> block(cases.body(), () -> caseBodies(cases.body(), value, cases.place())));
        out.emit(Flow.join(breakSlot, whenEmpty));
        breakSlot = outerBreak;
    }

    /** Each label is a join, so lanes that fall through meet those that start there. */
    private void caseBodies(Stmt.Block body, int value, Place place) {
        IntSupplier caseSlot = () -> out.parking(Waiting.Reason.LATER_CASE, place, null);
        body.variables()
                .forEach(variable ->
                        IntStream.of(out.home(variable).setSlots).forEach(slot -> out.emit(Registers.markUnset(slot))));
        Instruction.Label end = whenEmpty;
        Map<Long, Integer> slotOfCase = new HashMap<>();
        boolean hasDefault = body.statements().stream()
                .anyMatch(statement -> statement instanceof Stmt.Case label && label.value() == null);
        int defaultSlot = hasDefault ? caseSlot.getAsInt() : breakSlot;
        whenEmpty = new Instruction.Label();
        out.emit(Flow.dispatch(value, slotOfCase, defaultSlot, whenEmpty));
        for (Stmt statement : body.statements()) {
            if (statement instanceof Stmt.Case label) {
                out.place(whenEmpty);
                whenEmpty = new Instruction.Label();
                out.emit(Flow.join(
                        label.value() == null
                                ? defaultSlot
                                : slotOfCase.computeIfAbsent(label.value(), unused -> caseSlot.getAsInt()),
                        whenEmpty));
                out.emit(Flow.reach(described(label)));
            } else {
                statement(statement);
            }
        }
        out.place(whenEmpty);
        whenEmpty = end;
    }

    private void leave(@Nullable Expr value) {
        if (value != null && resultAddress.length > 0) {
            Storage.at(resultAddress[0], value.type(), value).write(out, expressions.value(value));
        } else if (value != null) {
            out.move(expressions.value(value), result);
        }
        out.emit(Flow.park(returnSlot, whenEmpty));
    }
}
