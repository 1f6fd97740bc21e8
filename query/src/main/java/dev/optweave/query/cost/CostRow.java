package dev.optweave.query.cost;

/** The cost of a line, a block or a loop, by its number. */
public record CostRow(int id, Spent spent) {}
