/**
 * A subject's whole program, read from its source or its binary, and joined to its machine code.
 */
package dev.optweave.weave.program;
