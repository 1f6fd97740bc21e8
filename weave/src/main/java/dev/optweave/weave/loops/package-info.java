/** Ties machine loops to the source loops that they came from. */
package dev.optweave.weave.loops;
