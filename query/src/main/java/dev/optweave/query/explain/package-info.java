/** Says for each source loop what the compiler did, what it didn't, and why. */
package dev.optweave.query.explain;
