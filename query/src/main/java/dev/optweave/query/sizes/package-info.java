/** Ranks functions, inlined callees and source lines by the code that they produce. */
package dev.optweave.query.sizes;
