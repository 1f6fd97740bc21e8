/** Long-indexed columns of numbers, packed in the heap or kept in a file. */
package dev.optweave.trace.column;
