/** Disassembly, annotated with lines, inlined calls, loops and variables. */
package dev.optweave.query.asm;
