package org.splitswap.run.store.json;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.splitswap.base.trace.Event;

/**
 * One kind of event in a saved run: the word that stands for it, and its fields in both directions. The words and the
 * fields' names are the file format, and never change with the Java names.
 */
public record EventSchema<E extends Event>(
        String word, Class<E> type, BiConsumer<E, ObjectNode> writer, Function<Fields, E> reader) {
    public void write(Event event, ObjectNode out) {
        writer.accept(type.cast(event), out.put("type", word));
    }
}
