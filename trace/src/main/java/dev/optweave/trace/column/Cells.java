package dev.optweave.trace.column;

/** The values of one block before they are packed: every so many cells of an array. */
@SuppressWarnings("ArrayRecordComponent") // A view that is never compared.
record Cells(long[] array, int first, int stride, int count) {
  long get(int row) {
    return array[first + row * stride];
  }
}
