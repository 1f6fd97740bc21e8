package dev.optweave.source.slice;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an expression gives.
 *
 * @param inputs the steps that it was computed from
 * @param pointer a place's address; of another value, where the pointers in it lead
 */
record Value(Form form, int node, List<Step> inputs, @Nullable Pointer pointer) {
  enum Form {
    PLAIN,
    /** Memory that is yet to be read or written. */
    PLACE,
    /** A place that is all of its one location, so that a write leaves nothing of the old value. */
    EXACT_PLACE
  }

  static Value none(int node) {
    return new Value(Form.PLAIN, node, List.of(), null);
  }

  boolean isPlace() {
    return form != Form.PLAIN;
  }

  Value as(Form other, int otherNode) {
    return new Value(other, otherNode, inputs, pointer);
  }
}
