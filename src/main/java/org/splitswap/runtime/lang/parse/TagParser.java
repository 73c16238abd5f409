package org.splitswap.runtime.lang.parse;

import org.splitswap.runtime.lang.check.Conversions;
import org.splitswap.runtime.lang.check.Scopes;
import org.splitswap.runtime.lang.token.CodeFault;
import org.splitswap.runtime.lang.token.CodeLimits;
import org.splitswap.runtime.lang.token.Token;
import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.Qualified;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Struct;
import org.splitswap.runtime.lang.tree.Type;

/** Reads what follows the words {@code struct} and {@code enum}. */
final class TagParser {
    private final FileParser parser;
    private final Tokens tokens;
    private final Scopes scopes;

    TagParser(FileParser parser, Tokens tokens, Scopes scopes) {
        this.parser = parser;
        this.tokens = tokens;
        this.scopes = scopes;
    }

    Type struct() {
        parser.types().skipAttribute();
        Token tag = tokens.at("{") ? null : tokens.name("the struct's name or '{'");
        Type known = tag == null ? null : scopes.findTag(tag.text(), tokens.at("{"));
        Struct struct = known instanceof Struct same ? same : new Struct(tag == null ? "" : tag.text());
        if (tag != null && !struct.equals(known)) {
            scopes.declareTag(tag.text(), struct);
        }
        if (!tokens.at("{")) {
            return struct;
        }
        Token opening = tokens.next();
        if (!struct.open()) {
            throw opening.fault(struct + " already has its fields");
        }
        tokens.descend();
        do {
            Qualified base = parser.types().specifiers().type();
            do {
                addField(struct, parser.types().declarator(base, TypeParser.Role.DECLARATION));
            } while (tokens.accept(","));
            tokens.expect(";", "after the field");
        } while (!tokens.at("}") && !tokens.atEnd());
        tokens.ascend();
        tokens.close(opening);
        struct.close();
        if (parser.types().startsType(tokens.peek())
                && tokens.peek().place().line() > tokens.previous().place().line()) {
            tokens.expect(";", "after the struct");
        }
        return struct;
    }

    private void addField(Struct struct, TypeParser.Declarator field) {
        if (tokens.at(":")) {
            throw CodeFault.outsideSubset(tokens.peek().place(), "a bit-field", "use a whole int");
        }
        if (field.parameters() != null || struct.field(field.name()) != null) {
            throw new CodeFault(
                    field.place(),
                    "expected a new field, but '" + field.name() + "' is "
                            + (field.parameters() != null ? "a function" : "there already"));
        }
        TypeParser.requireSize(field.type().type(), field.place(), "'" + field.name() + "'");
        if (struct.add(field.name(), field.type()) > CodeLimits.MEMORY_BYTES) {
            throw CodeLimits.pastMemory(field.place(), struct.toString());
        }
        if (struct.fields().size() > CodeLimits.VARIABLES) {
            throw CodeLimits.past(field.place(), struct.toString(), CodeLimits.VARIABLES, "fields");
        }
        TypeParser.requireShallow(struct, field.place());
    }

    Type enumeration() {
        if (!tokens.at("{")) {
            tokens.name("the enum's name or '{'");
        }
        if (tokens.at("{")) {
            Token opening = tokens.next();
            long value = 0;
            do {
                Token name = tokens.name("a constant's name");
                value = tokens.accept("=")
                        ? Conversions.constant(parser.expressions().assignment(), "the value of " + name.shown())
                        : value;
                scopes.declare(name.text(), name.place(), new Expr.Constant(Scalar.INT, (int) value++, name.place()));
            } while (tokens.accept(",") && !tokens.at("}"));
            tokens.close(opening);
        }
        return Scalar.INT;
    }
}
