/** Joins a profile to the code: what each function, loop, line and instruction cost. */
package dev.optweave.weave.cost;
