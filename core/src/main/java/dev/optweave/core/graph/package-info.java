/** Algorithms on directed graphs: dominators, components and loops. None of them recurses. */
package dev.optweave.core.graph;
