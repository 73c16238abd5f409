package org.splitswap.show.figure;

/** A part of a view that a lesson can leave out until it has explained it. */
public enum Detail {
    /** The timeline's row for the host loop. */
    HOST,
    /** Its row of hazards and faults. */
    TROUBLE,
    /** Its row of the gaps between frames, and the budget. */
    GAPS,
    /** Its rows for the buffer sets, and their boxes below the map. */
    SETS,
    /** Why its lanes are idle. */
    STALLS,
    /** Its arrows along wait lists. */
    WAITS,
    /** Its strip for the whole run. */
    OVERVIEW,
    /** The buddy view's column of orders, and its counts as Linux gives them. */
    ORDERS,
    /** Its free lists. */
    FREE_LISTS,
    /** The task graph's bold arrows along its critical path, and the line that names it. */
    CRITICAL_PATH,
    /** The warp view's sectors and banks. */
    COSTS,
    /** The line of figures and the switches beside each view's title. */
    FIGURES,
    /** The sentence below the views. */
    SENTENCE
}
