package dev.optweave.source.slice;

import java.util.List;

/**
 * A call to functions of the program.
 *
 * @param targets the definitions that it may reach
 * @param receiver the address of the object, or no value
 * @param arguments in the order of the parameters; the address where one is a reference
 * @param result the variable that gets what is returned
 */
record Call(int node, List<Integer> targets, Value receiver, List<Value> arguments, int result) {}
