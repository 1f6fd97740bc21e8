/** Runs the trace and profile readers on a Spark cluster, and writes a digest. */
package dev.optweave.spark;
