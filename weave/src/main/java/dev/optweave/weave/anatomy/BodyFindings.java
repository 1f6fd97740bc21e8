package dev.optweave.weave.anatomy;

import static dev.optweave.weave.anatomy.Finding.count;

import dev.optweave.binary.induction.TripCount;
import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Operation.Category;
import dev.optweave.core.names.Demangler;
import dev.optweave.core.names.Names;
import dev.optweave.weave.anatomy.Anatomy.Part;
import dev.optweave.weave.anatomy.Finding.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What the instructions of an instance's main machine loop do in each trip. */
final class BodyFindings {
  private static final int NAMED_CALLEES = 3;

  private final Surroundings around;
  private final Shape shape;
  private final Width width;
  private final List<Finding> findings;

  BodyFindings(Surroundings around, Part main, List<Finding> findings) {
    this.around = around;
    this.findings = findings;
    shape = main.shape();
    width = main.width();
  }

  void addAll(List<Part> parts) {
    addWidth();
    addTripCount(parts);
    addCount(
        Kind.MULTIPLY_ADD,
        "fused multiply-add",
        it -> it.category() == Category.MULTIPLY_ADD && it.floatingPoint());
    addCount(Kind.DIVIDE, "division or square root", it -> it.category() == Category.DIVIDE);
    addCount(Kind.GATHER, "gather or scatter", it -> it.category() == Category.GATHER);
    addCount(Kind.PREFETCH, "prefetch instruction", it -> it.category() == Category.PREFETCH);
    addCalls();
    addSpills();
    Hoisting.find(around, shape.loop()).ifPresent(findings::add);
  }

  private void addWidth() {
    if (!shape.loop().isVectorized()) {
      if (width.factor() > 1) {
        add(Kind.UNROLLED, "Unrolled: " + width.factor() + " copies of the body", shape.repeated());
      }
      return;
    }
    String text =
        "Vectorized with " + (width.bits() < 0 ? "scalable" : width.bits() + "-bit") + " vectors";
    if (width.elementType() != null) {
      text += " of " + (width.lanes() > 0 ? width.lanes() + " × " : "") + width.elementType();
    }
    text += width.factor() > 1 ? ", interleaved " + width.factor() + " times" : "";
    List<Integer> work = shape.rows(it -> it.packed() && Shape.isWork(it));
    add(Kind.VECTORIZED, text, work.isEmpty() ? shape.rows(Operation::packed) : work);

    List<Integer> serial =
        shape.rows(
            it -> !it.packed() && it.floatingPoint() && it.category() == Category.ARITHMETIC);
    if (width.lanes() > 1 && serial.size() >= width.lanes()) {
      add(
          Kind.IN_ORDER_REDUCTION,
          "The lanes are summed one at a time, in the source's order",
          serial);
    }
  }

  private void addTripCount(List<Part> parts) {
    if (shape.tripCount() instanceof TripCount count) {
      String text = "Goes round " + count(count.trips(), "time");
      if (width.iterations() > 1) {
        text += ", for " + count.trips() * width.iterations() + " iterations";
        text += parts.size() > 1 ? " before its remainder" : "";
      }
      add(Kind.TRIP_COUNT, text, List.of(count.testRow()));
    }
  }

  private void addCount(Kind kind, String noun, Predicate<Operation> test) {
    List<Integer> rows = shape.rows(test);
    String plural = noun.replace(" or ", "s or ") + "s";
    add(kind, rows.size() + " " + (rows.size() == 1 ? noun : plural) + often(), rows);
  }

  private void addCalls() {
    List<Integer> rows = shape.rows(it -> it.category() == Category.CALL);
    List<String> callees = rows.stream().map(this::callee).distinct().toList();
    String named = callees.stream().limit(NAMED_CALLEES).collect(Collectors.joining(", "));
    int more = callees.size() - NAMED_CALLEES;
    add(Kind.CALL, "Calls " + named + (more > 0 ? " and " + more + " more" : ""), rows);
  }

  private String callee(int row) {
    String symbol = around.module.code().calleeSymbol(row);
    return symbol.isEmpty()
        ? "through a pointer"
        : Names.elide(Names.brief(Demangler.demangle(symbol)), 60);
  }

  /** A variable whose address is taken lives on the stack too, so this says what is seen. */
  private void addSpills() {
    List<Integer> rows = new ArrayList<>();
    int stores = 0;
    for (int row : shape.rows(it -> it.memory() != null)) {
      if (around.operation(row).memory() instanceof Operation.Access access
          && around.arrayNames.get().isSlot(access, row)) {
        rows.add(row);
        stores += access.writes() ? 1 : 0;
      }
    }
    String loads = count(rows.size() - stores, "load");
    String traffic = stores == 0 ? loads : count(stores, "store") + " and " + loads;
    add(Kind.SPILL, "Spills, or other values on the stack: " + traffic + often(), rows);
  }

  /** A trip through a body that branches may skip some of its instructions. */
  private String often() {
    boolean isStraight = around.function.loops().ownNodes(shape.loop().index()).length == 1;
    return isStraight ? " a trip" : " in its body";
  }

  private void add(Kind kind, String text, List<Integer> rows) {
    if (!rows.isEmpty()) {
      findings.add(new Finding(kind, text, rows));
    }
  }
}
