/** Reads the last form that a compiler gave the source: gcc's GIMPLE and LLVM's IR. */
package dev.optweave.compiler.transformed;
