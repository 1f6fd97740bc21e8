/** Reads gcc's JSON optimization records, and the dumps of two passes that write none. */
package dev.optweave.compiler.gcc;
