/** Turns linkage names into names that people can read. */
package dev.optweave.core.names;
