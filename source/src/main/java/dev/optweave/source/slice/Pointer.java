package dev.optweave.source.slice;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** An expression for an address. {@link PointsTo} fills in where it may lead. */
final class Pointer {
  enum Form {
    /** Any of its operands, or just the targets that it was made with. */
    ANY,
    /** What is stored where its operand leads. */
    LOAD,
    MEMBER,
    /** Its operand, and all that can be reached from there. */
    REACH
  }

  final Form form;
  final List<Pointer> operands;
  final int field;
  final Set<Location> targets = new LinkedHashSet<>(2);

  Pointer(Form form, List<Pointer> operands, int field) {
    this.form = form;
    this.operands = operands;
    this.field = field;
  }
}
