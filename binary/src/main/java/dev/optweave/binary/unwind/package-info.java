/** Reads call frame information and exception tables. */
package dev.optweave.binary.unwind;
