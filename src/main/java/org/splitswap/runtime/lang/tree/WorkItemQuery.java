package org.splitswap.runtime.lang.tree;

/** What a work-item can ask about its place in the launch. Each is named after its function. */
public enum WorkItemQuery {
    GET_GLOBAL_ID,
    GET_LOCAL_ID,
    GET_GROUP_ID,
    GET_GLOBAL_SIZE,
    GET_LOCAL_SIZE,
    GET_NUM_GROUPS,
    GET_GLOBAL_OFFSET,
    GET_WORK_DIM
}
