package org.splitswap.runtime.pipeline;

import java.util.List;

/**
 * The host loop as it ran: the very text that was compiled, to which every event's line refers.
 *
 * @param queues a name for each queue by its number: that of the variable which held it, such as "uploads" or "q[2]"
 */
public record LoopListing(String text, List<String> queues) {}
