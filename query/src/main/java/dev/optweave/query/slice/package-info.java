/** Slices, and the control flow and def-use chains of functions as they are written. */
package dev.optweave.query.slice;
