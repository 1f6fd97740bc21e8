package dev.optweave.compiler.transformed;

/** A compiler's intermediate language. */
public enum Form {
  GIMPLE,
  LLVM_IR
}
