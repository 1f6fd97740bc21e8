/** Recovers functions, basic blocks, edges and loops from machine code. */
package dev.optweave.binary.flow;
