package dev.optweave.compiler.remarks;

/** Whether the compiler did what a remark is about. */
public enum Outcome {
  DONE,
  REFUSED,
  NOTE
}
