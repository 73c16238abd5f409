package org.splitswap.show.export.data;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.stream.IntStream;
import org.splitswap.base.Keywords;
import org.splitswap.runtime.lang.debug.LaneSets;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.simt.trace.GroupState;
import org.splitswap.runtime.simt.trace.Region;
import org.splitswap.runtime.simt.trace.Touch;
import org.splitswap.runtime.simt.trace.WarpEvent;

/** The fields of a launch's events in the report. */
final class WarpFields {
    private WarpFields() {}

    static void write(WarpEvent event, GroupState after, JsonGenerator json) throws IOException {
        json.writeNumberField("warp", event.warp());
        if (event instanceof WarpEvent.Statement statement) {
            lanes("lanes", statement.active(), json);
        } else if (event instanceof WarpEvent.Branch branch) {
            lanes("taken", branch.taken(), json);
            lanes("notTaken", branch.notTaken(), json);
        } else if (event instanceof WarpEvent.Access access) {
            access(access, after.regions().get(access.region()), json);
        } else if (event instanceof WarpEvent.LostUpdate loss) {
            json.writeStringField("name", after.regions().get(loss.region()).name());
            lanes("lanes", 1L << loss.lost().lane() | 1L << loss.kept().lane(), json);
        } else if (event instanceof WarpEvent.Found found) {
            json.writeStringField("kind", Keywords.of(found.problem().kind()));
            json.writeNumberField("item", found.problem().item());
        }
    }

    private static void access(WarpEvent.Access access, Region region, JsonGenerator json) throws IOException {
        json.writeStringField("kind", Keywords.of(access.kind()));
        json.writeStringField("name", region.name());
        json.writeStringField("space", Keywords.of(region.space()));
        lanes("lanes", access.lanes(), json);
        numbers("offsets", access.touches().stream().mapToInt(Touch::offset), json);
        if (region.space() == Space.GLOBAL) {
            json.writeNumberField("sectors", access.coverage().sectors().size());
        } else if (region.space() == Space.LOCAL) {
            json.writeNumberField("bankWays", access.coverage().bankWays());
        }
    }

    private static void lanes(String name, long lanes, JsonGenerator json) throws IOException {
        numbers(name, LaneSets.stream(lanes), json);
    }

    private static void numbers(String name, IntStream numbers, JsonGenerator json) throws IOException {
        int[] all = numbers.toArray();
        json.writeFieldName(name);
        json.writeArray(all, 0, all.length);
    }
}
