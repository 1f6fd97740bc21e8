/** Matches the files, lines, functions and loops of two builds. */
package dev.optweave.weave.diff;
