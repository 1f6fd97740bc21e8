/** Reads the files that the probe of `record --trace` writes. */
package dev.optweave.trace.probe;
