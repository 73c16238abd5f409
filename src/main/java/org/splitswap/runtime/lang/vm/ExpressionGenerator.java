package org.splitswap.runtime.lang.vm;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.splitswap.runtime.lang.debug.Waiting;
import org.splitswap.runtime.lang.token.CodeLimits;
import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.Nothing;
import org.splitswap.runtime.lang.tree.Pointers;
import org.splitswap.runtime.lang.tree.Stmt;
import org.splitswap.runtime.lang.tree.Type;
import org.splitswap.runtime.lang.tree.Var;

/** Turns expressions into instructions. A value is a register for each of its components. */
final class ExpressionGenerator {
    private static final int[] NOTHING = {};

    private final Assembler out;
    private int[] old = NOTHING;
    private int depth;

    ExpressionGenerator(Assembler out) {
        this.out = out;
    }

    /** For an expression whose value is not used. */
    void effect(Expr expr) {
        descend(expr);
        if (expr instanceof Expr.Call call) {
            call(call, false);
        } else if (expr instanceof Expr.Update update) {
            update(update, false);
        } else if (expr instanceof Expr.Retype retype) {
            effect(retype.operand());
        } else if (!(expr instanceof Expr.Name)) {
            value(expr);
        }
        depth--;
    }

    int scalar(Expr expr) {
        return value(expr)[0];
    }

    int[] value(Expr expr) {
        descend(expr);
        int[] value;
        // Long chains are made of the first two, which so stay clear of the large stack frame of operation().
        if (expr instanceof Expr.Compute compute) {
            value = compute(compute);
        } else if (expr instanceof Expr.Choice choice) {
            value = choice(choice);
        } else {
            value = isStored(expr) ? location(expr).read(out) : operation(expr);
        }
        depth--;
        return value;
    }

    private void descend(Expr expr) {
        if (++depth > CodeLimits.OPERATIONS) {
            throw CodeLimits.past(expr.place(), "this expression", CodeLimits.OPERATIONS, "operations in a chain");
        }
    }

    private static boolean isStored(Expr expr) {
        Expr whole = expr;
        while (whole instanceof Expr.Swizzle swizzle && swizzle.vector().type() instanceof Type.Vector) {
            whole = swizzle.vector();
        }
        return whole instanceof Expr.Stored;
    }

    private int[] operation(Expr expr) {
        if (expr instanceof Expr.Constant constant) {
            return new int[] {out.constant(constant.bits())};
        }

        if (expr instanceof Expr.Retype retype) {
            if (!retype.type().equals(Nothing.VOID)) {
                return value(retype.operand());
            }
            effect(retype.operand());
            return NOTHING;
        }
        if (expr instanceof Expr.Address address) {
            return new int[] {address(address.stored(), true)};
        }
        if (expr instanceof Expr.Swizzle swizzle) {
            int[] whole = value(swizzle.vector());
            return swizzle.components().stream()
                    .mapToInt(component -> whole[component])
                    .toArray();
        }
        if (expr instanceof Expr.Gather gather) {
            return values(gather.parts());
        }
        if (expr instanceof Expr.Reduce reduce) {
            return new int[] {
                IntStream.of(value(reduce.vector()))
                        .reduce((a, b) -> out.compute(reduce.formula(), a, b, b))
                        .orElseThrow()
            };
        }
        if (expr instanceof Expr.Divisor divisor) {
            int[] value = value(divisor.operand());
            IntStream.of(value).forEach(register -> out.emit(Registers.requireDivisor(register, divisor.operand())));
            return value;
        }

        if (expr instanceof Expr.Sequence sequence) {
            effect(sequence.first());
            return value(sequence.second());
        }
        if (expr instanceof Expr.Assign assign) {
            Storage target = location(assign.target());
            int[] value = value(assign.value());
            value = value.length > 1 ? out.copyOf(value) : value; // as in v = v.yx, the target may be among the sources
            target.write(out, value);
            return value;
        }
        if (expr instanceof Expr.Update update) {
            return update(update, update.givesOld());
        }
        return expr instanceof Expr.Old ? old : expr instanceof Expr.Call call ? call(call, true) : builtIn(expr);
    }

    private int[] builtIn(Expr expr) {
        int result = out.temporary();
        if (expr instanceof Expr.ExternalCall call) {
            out.emit(Flow.callLibrary(call, values(call.arguments()), result, out.site(call.place())));
        } else if (expr instanceof Expr.WorkItem item) {
            out.emit(Registers.workItem(result, item.query(), scalar(item.dimension())));
        } else if (expr instanceof Expr.Barrier barrier) {
            out.emit(Flow.barrier(scalar(barrier.fences()), out.site(barrier.place())));
        } else {
            Expr.Atomic atomic = (Expr.Atomic) expr;
            int address = scalar(atomic.pointer());
            int[] operands = Arrays.copyOf(values(atomic.operands()), 2);
            out.emit(Transfers.atomic(result, address, operands[0], operands[1], atomic));
        }
        return expr.type().equals(Nothing.VOID) ? NOTHING : new int[] {result};
    }

    private int[] values(List<Expr> exprs) {
        IntStream.Builder registers = IntStream.builder();
        for (Expr expr : exprs) {
            for (int register : value(expr)) {
                registers.add(register);
            }
        }
        return registers.build().toArray();
    }

    private int[] compute(Expr.Compute compute) {
        int[][] operands = new int[3][];
        for (int i = 0; i < operands.length; i++) {
            operands[i] =
                    i < compute.operands().size() ? value(compute.operands().get(i)) : operands[0];
        }
        int[] result = new int[compute.type().components()];
        for (int i = 0; i < result.length; i++) {
            result[i] = out.compute(
                    compute.formula(),
                    operands[0][i % operands[0].length],
                    operands[1][i % operands[1].length],
                    operands[2][i % operands[2].length]);
        }
        return result;
    }

    private int[] choice(Expr.Choice choice) {
        int[] result = out.temporaries(choice.type().components());
        Instruction.Label otherwise = new Instruction.Label();
        int slot = out.parking(Waiting.Reason.CONDITION_FALSE, choice.place(), otherwise);
        Instruction.Label join = new Instruction.Label();
        out.emit(Flow.keep(scalar(choice.condition()), slot, otherwise));
        out.move(value(choice.then()), result);
        out.place(otherwise);
        out.emit(Flow.swap(slot, join));
        out.move(value(choice.otherwise()), result);
        out.place(join);
        out.emit(Flow.join(slot, join)); // no lane can leave an expression, so this one never jumps
        return result;
    }

    private int[] update(Expr.Update update, boolean givesOld) {
        Storage target = location(update.target());
        int[] outer = old;
        int[] before = givesOld ? out.copyOf(target.read(out)) : target.read(out);
        old = before;
        int[] after = value(update.value());
        old = outer;
        target.write(out, after);
        return givesOld ? before : after;
    }

    private int[] call(Expr.Call call, boolean used) {
        int[] arguments = values(call.arguments());
        int[] results = out.temporaries(call.type().components());
        out.emit(Flow.call(
                out.executable.routine(call.function()),
                arguments,
                used && results.length > 0 ? results : null,
                out.site(call.place())));
        return results;
    }

    private Storage location(Expr expr) {
        descend(expr);
        Storage location;
        if (expr instanceof Expr.Swizzle swizzle) {
            location = location(swizzle.vector()).pick(swizzle.components(), expr);
        } else if (expr instanceof Expr.Name || expr instanceof Expr.Literal) {
            location = Storage.of(out, variable(expr), expr);
        } else {
            location = Storage.at(address(expr, false), expr.type(), expr);
        }
        depth--;
        return location;
    }

    private Var variable(Expr expr) {
        if (expr instanceof Expr.Literal literal) {
            initialise(literal.declare(), false);
            return literal.declare().variable();
        }
        return ((Expr.Name) expr).variable();
    }

    private int address(Expr expr, boolean onlyAddress) {
        descend(expr);
        int address;
        if (expr instanceof Expr.Target target) {
            address = scalar(target.pointer());
        } else if (expr instanceof Expr.Member member) {
            address = out.offset(address(member.struct(), false), member.field().offset());
        } else if (expr instanceof Expr.Element element) {
            address = element(element, onlyAddress);
        } else {
            address = expr instanceof Expr.Stored ? out.home(variable(expr)).registers[0] : scalar(expr);
        }
        depth--;
        return address;
    }

    private int element(Expr.Element element, boolean onlyAddress) {
        int array = address(element.array(), false);
        int index = scalar(element.index());
        int length = ((Type.Array) element.array().type()).length();
        int size = element.type().size();
        int address = out.compute((a, b, c) -> Pointers.plus(a, b, size), array, index, index);
        if (length > 0) {
            out.emit(Registers.requireIndex(address, index, length, onlyAddress, element));
        }
        return address;
    }

    /** A declaration that stands alone can reuse its temporaries for each value. */
    void initialise(Stmt.Declare declare, boolean standsAlone) {
        Var variable = declare.variable();
        Routine.Home home = out.home(variable);
        Expr source = new Expr.Name(variable, declare.place());
        IntStream.of(home.setSlots).forEach(slot -> out.emit(Registers.markUnset(slot)));
        if (declare.zeroed()) {
            out.emit(Transfers.zero(home.registers[0]));
        }
        for (Stmt.Part part : declare.parts()) {
            int[] value = value(part.value());
            Storage target = variable.inMemory()
                    ? Storage.at(
                            out.offset(home.registers[0], part.offset()),
                            part.value().type(),
                            part.value())
                    : Storage.of(out, variable, source);
            target.write(out, value);
            if (standsAlone) {
                out.releaseTemporaries();
            }
        }
    }
}
