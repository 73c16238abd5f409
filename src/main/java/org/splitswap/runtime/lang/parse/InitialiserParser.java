package org.splitswap.runtime.lang.parse;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Counts;
import org.splitswap.runtime.lang.check.Accesses;
import org.splitswap.runtime.lang.check.Conversions;
import org.splitswap.runtime.lang.token.CodeFault;
import org.splitswap.runtime.lang.token.CodeLimits;
import org.splitswap.runtime.lang.token.Token;
import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Stmt;
import org.splitswap.runtime.lang.tree.Struct;
import org.splitswap.runtime.lang.tree.Type;
import org.splitswap.runtime.lang.tree.Var;

/** Reads what follows the = of a declaration, and flattens it into values and their offsets. */
final class InitialiserParser {
    private final FileParser parser;
    private final Tokens tokens;
    private final Set<Var> underWay = new HashSet<>();

    InitialiserParser(FileParser parser, Tokens tokens) {
        this.parser = parser;
        this.tokens = tokens;
    }

    /** A variable that is used in its own initialiser has no value yet. */
    void noteUse(Var variable) {
        if (underWay.contains(variable)) {
            variable.markMayBeUnset();
        }
    }

    Stmt.Declare read(Var variable) {
        Type type = variable.type();
        String name = variable.name().isEmpty() ? "this list" : "'" + variable.name() + "'";
        if (!(type instanceof Type.Array)) {
            TypeParser.requireSize(type, variable.place(), name);
        }
        boolean braces = tokens.at("{");
        if (type instanceof Type.Array && !braces) {
            parser.expressions().assignment();
            throw new CodeFault(
                    variable.place(), "%s is an array, so expected its values in braces, such as {0}".formatted(name));
        }
        underWay.add(variable);
        Reading reading = new Reading(name);
        int length = reading.object(type, 0);
        underWay.remove(variable);
        if (type instanceof Type.Array array && array.length() == 0) {
            variable.complete(TypeParser.arrayOf(array.element(), length, variable.place()));
            TypeParser.requireSize(variable.type(), variable.place(), name);
        }
        return new Stmt.Declare(variable, reading.parts, braces && type.isAggregate(), variable.place());
    }

    /** One initialiser. */
    private final class Reading {
        final List<Stmt.Part> parts = new ArrayList<>();
        final String name;
        boolean insideBraces;

        /** A value that was read to see whether it is a whole struct, and was not. */
        @Nullable
        Expr ahead;

        Reading(String name) {
            this.name = name;
        }

        /** Returns how many elements an array was given. */
        int object(Type type, int offset) {
            if (ahead == null && tokens.at("{")) {
                Token opening = tokens.next();
                tokens.descend();
                int length = 0;
                if (type.isAggregate()) {
                    length = members(type, offset, true);
                } else {
                    parts.add(new Stmt.Part(offset, single(type, opening)));
                }
                tokens.ascend();
                tokens.close(opening);
                return length;
            }
            Expr value = ahead != null ? ahead : parser.expressions().assignment();
            ahead = null;
            boolean outermost = !insideBraces;
            if (type.isAggregate()
                    && !outermost
                    && !(type instanceof Struct && value.type().equals(type))) {
                ahead = value;
                return members(type, offset, false);
            }
            parts.add(new Stmt.Part(
                    offset, Conversions.assigned(value, type, outermost ? name : "this part of " + name)));
            return 1;
        }

        private Expr single(Type type, Token opening) {
            List<Expr> values = new ArrayList<>();
            while (!tokens.at("}") && (values.isEmpty() || type instanceof Type.Vector)) {
                values.add(parser.expressions().assignment());
                if (!tokens.accept(",")) {
                    break;
                }
            }
            Expr zero = new Expr.Constant(Scalar.INT, 0, opening.place());
            if (type instanceof Type.Vector vector) {
                while (values.stream()
                                .mapToInt(value -> value.type().components())
                                .sum()
                        < vector.components()) {
                    values.add(zero);
                }
                return Accesses.gather(vector, values, opening.place());
            }
            return Conversions.assigned(values.isEmpty() ? zero : values.get(0), type, name);
        }

        /** Without braces of its own, an inner array or struct takes as many values as it has room for. */
        private int members(Type type, int offset, boolean braced) {
            insideBraces = true;
            int room = type instanceof Type.Array array
                    ? (array.length() > 0
                            ? array.length()
                            : CodeLimits.MEMORY_BYTES / array.element().size())
                    : ((Struct) type).fields().size();
            int position = 0;
            int length = 0;
            while (ahead != null || !tokens.at("}")) {
                if (braced && (tokens.at(".") || tokens.at("["))) {
                    position = designator(type, room);
                }
                if (position >= room) {
                    throw tokens.peek()
                            .fault("too many values for %s: %s has room for %s"
                                    .formatted(name, type.withArticle(), Counts.format(room)));
                }
                if (type instanceof Type.Array array) {
                    object(array.element(), offset + position * array.element().size());
                } else {
                    Struct.Field field = ((Struct) type).fields().get(position);
                    object(field.type(), offset + field.offset());
                }
                length = Math.max(length, ++position);
                boolean over = !braced
                        && (position == room
                                || tokens.peek(1).is(".")
                                || tokens.peek(1).is("["));
                if (over || !tokens.accept(",")) {
                    break;
                }
            }
            return length;
        }

        private int designator(Type type, int room) {
            Token opening = tokens.next();
            long position;
            if (opening.is(".") && type instanceof Struct struct) {
                Token field = tokens.name("a field's name");
                position = struct.fields().indexOf(struct.field(field.text()));
                if (position < 0) {
                    throw field.fault("%s has no field %s".formatted(struct, field.shown()));
                }
            } else if (opening.is("[") && type instanceof Type.Array) {
                position = Conversions.constant(parser.expressions().assignment(), "this index");
                tokens.close(opening);
                if (position < 0 || position >= room) {
                    throw opening.fault("index %s is outside %s".formatted(position, name));
                }
            } else {
                throw opening.fault("expected a value for " + type.withArticle());
            }
            if (tokens.at(".") || tokens.at("[")) {
                throw CodeFault.outsideSubset(tokens.peek().place(), "a chain of designators", "use inner braces");
            }
            tokens.expect("=", "and a value");
            return (int) position;
        }
    }
}
