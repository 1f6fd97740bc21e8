/** Reads a binary's functions, control flow and debug information. */
package dev.optweave.binary;
