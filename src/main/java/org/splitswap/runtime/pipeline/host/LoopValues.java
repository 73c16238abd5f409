package org.splitswap.runtime.pipeline.host;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.runtime.lang.HandleNames;
import org.splitswap.runtime.lang.LibraryCall;
import org.splitswap.runtime.pipeline.Part;
import org.splitswap.runtime.pipeline.loop.HostCall;
import org.splitswap.runtime.pipeline.order.Order;

/** The queues, buffers and events that a loop holds. It turns a call's arguments into them, or says what is wrong with one. */
final class LoopValues implements HandleNames {
    /** An endless run takes events older than this many for complete, and forgets buffers as old that it has given back. */
    private static final int KEPT_WHEN_ENDLESS = 50_000;

    final List<LoopQueue> queues = new ArrayList<>();

    private final Handles<LoopBuffer.View> buffers = new Handles<>();
    private final Handles<Issued> events = new Handles<>();
    private final int frames;
    private final boolean endless;

    LoopValues(int frames, boolean endless) {
        this.frames = frames;
        this.endless = endless;
    }

    int newQueue(Order.Chain chain, LibraryCall call) {
        if (queues.size() == Limits.QUEUES) {
            throw call.fault("this is a queue too many: the limit is %s. Make the queues once, before the frames"
                    .formatted(Limits.QUEUES));
        }
        queues.add(new LoopQueue(queues.size(), chain));
        return queues.size();
    }

    int handleOf(LoopBuffer buffer, Part part) {
        if (endless) {
            buffers.forgetAllBut(KEPT_WHEN_ENDLESS, old -> old.buffer().givenBack);
        }
        return buffer.handles.computeIfAbsent(part, absent -> buffers.add(new LoopBuffer.View(buffer, part)));
    }

    int handleOf(Issued command, LibraryCall call) {
        if (endless) {
            events.forgetAllBut(KEPT_WHEN_ENDLESS, Issued::isOver);
        } else if (events.size() == Limits.COMMANDS) {
            throw call.fault("this command is past the limit of %s in a run".formatted(Counts.format(Limits.COMMANDS)));
        }
        return events.add(command);
    }

    /** {@code part(b, i, n)}. */
    int part(LibraryCall call) {
        LoopBuffer.View whole = buffer(call, 0);
        int index = call.argument(1);
        int count = call.argument(2);
        if (!whole.part().isWhole()) {
            throw call.fault(
                    "%s is a part already; take a smaller part of the whole buffer instead".formatted(whole.name()));
        }
        if (count < 1 || count > Limits.CHUNKS) {
            throw call.fault("a buffer can be cut into 1 to %s parts, and n is %s".formatted(Limits.CHUNKS, count));
        }
        if (index < 0 || index >= count) {
            throw call.fault("there is no part %s of %s; parts count from 0 to n - 1".formatted(index, count));
        }
        return handleOf(whole.buffer(), new Part(index, count));
    }

    LoopQueue queue(LibraryCall call, int argument) {
        int handle = call.argument(argument);
        if (handle < 1 || handle > queues.size()) {
            throw call.fault("%s needs a queue from new_queue, and this one is %s"
                    .formatted(call.function().name(), handle));
        }
        return queues.get(handle - 1);
    }

    int frame(LibraryCall call, int argument) {
        int frame = call.argument(argument);
        if (frame < 0 || frame >= frames) {
            throw call.fault("there is no frame %s: FRAMES is %s, so frames count from 0 to %s"
                    .formatted(frame, frames, frames - 1));
        }
        return frame;
    }

    LoopBuffer.View buffer(LibraryCall call, int argument) {
        return buffers.get(call.argument(argument))
                .orElseThrow(() -> call.fault("%s needs a buffer as its '%s', and this one is %s"
                        .formatted(call.function().name(), parameter(call, argument), call.argument(argument))));
    }

    LoopBuffer.View buffer(LibraryCall call, int argument, LoopBuffer.Kind kind) {
        LoopBuffer.View view = buffer(call, argument);
        if (view.buffer().kind != kind) {
            throw call.fault("%s needs %s here, but %s is %s: %s"
                    .formatted(
                            call.function().name(),
                            kind.noun,
                            view.buffer().name,
                            view.buffer().kind.noun,
                            call.function().signature()));
        }
        return view;
    }

    /** For a call that cannot take a part. */
    static LoopBuffer whole(LoopBuffer.View view, LibraryCall call) {
        if (!view.part().isWhole()) {
            throw call.fault("%s needs all of a buffer, and not %s"
                    .formatted(call.function().name(), view.name()));
        }
        return view.buffer();
    }

    /** Empty for an event that is complete and orders nothing, such as 0. */
    Optional<Issued> event(int handle) {
        return events.get(handle);
    }

    /** The events that follow a call's own arguments. */
    List<Issued> waitList(LibraryCall call) {
        List<Issued> after = new ArrayList<>();
        for (int i = call.function().parameters().size(); i < call.count(); i++) {
            event(call.argument(i)).ifPresent(after::add);
        }
        return after;
    }

    @Override
    public String nameOf(String type, int handle) {
        Optional<String> name =
                switch (type) {
                    case HostCall.QUEUE ->
                        handle >= 1 && handle <= queues.size()
                                ? Optional.of(queues.get(handle - 1).numbered())
                                : Optional.empty();
                    case HostCall.BUFFER -> buffers.get(handle).map(LoopBuffer.View::name);
                    default ->
                        events.get(handle).map(command -> command.subject().name());
                };
        return name.orElseGet(() -> Integer.toString(handle));
    }

    /** A name that several queues share, as the parameter of a function, tells none of them apart. */
    List<String> queueNames() {
        List<Optional<String>> given = queues.stream().map(queue -> queue.name).toList();
        return queues.stream()
                .map(queue -> Collections.frequency(given, queue.name) == 1
                        ? queue.name.orElse(queue.numbered())
                        : queue.numbered())
                .toList();
    }

    private static String parameter(LibraryCall call, int argument) {
        return call.function().parameters().get(argument).name();
    }
}
