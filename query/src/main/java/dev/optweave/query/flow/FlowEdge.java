package dev.optweave.query.flow;

import dev.optweave.binary.flow.EdgeKind;

/**
 * The edges of one kind from one node to another.
 *
 * @param back whether it leads to the header of a loop around its source
 */
public record FlowEdge(int from, int to, EdgeKind kind, boolean back) {}
