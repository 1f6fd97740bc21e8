/** Reads the YAML optimization records of clang, flang and link-time optimization. */
package dev.optweave.compiler.llvm;
