/** Joins a trace to the program: names and lines for addresses, and objects for calls. */
package dev.optweave.weave.trace;
