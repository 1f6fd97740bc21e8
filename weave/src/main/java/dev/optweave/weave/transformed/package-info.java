/** Finds a function's transformed source and ties its statements to lines and selections. */
package dev.optweave.weave.transformed;
