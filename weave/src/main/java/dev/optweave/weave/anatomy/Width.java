package dev.optweave.weave.anatomy;

import dev.optweave.binary.induction.Stream;
import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Operation.Category;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How much of its source loop one trip of a machine loop does. A measure is 0 where it is unknown.
 *
 * @param bits of a vector; 0 for a scalar loop, and -1 if the processor decides
 * @param lanes the elements of the loop's widest type in one vector
 * @param iterations of the source loop in one trip: the lanes times the interleave or unroll factor
 */
public record Width(int bits, int lanes, int iterations, @Nullable String elementType) {
  /** The vectors, or for a scalar loop the copies of the body, in one trip. */
  public int factor() {
    return lanes == 0 ? 0 : Math.max(1, iterations / lanes);
  }

  /** Takes all machine loops of the instance, since a scalar one shows what an iteration is. */
  static Width of(Surroundings around, Shape shape, List<Shape> siblings) {
    if (!shape.loop().isVectorized()) {
      List<Operation> floats =
          shape.operations().stream().filter(it -> Shape.isWork(it) && it.floatingPoint()).toList();
      return new Width(0, 1, shape.unroll(), Element.widest(floats).name());
    }
    List<Operation> typed = shape.operations().stream().filter(Width::showsElement).toList();
    Element element = typed.isEmpty() ? declaredElement(around, shape) : Element.widest(typed);
    int bits = shape.loop().vectorBits();
    if (bits == Operation.SCALABLE || element.bits == 0) {
      return new Width(bits, 0, 0, element.name());
    }
    int lanes = Math.max(1, bits / element.bits);
    int iterations = Math.clamp(iterations(shape, siblings, typed, element, lanes), 1, 1 << 16);
    // x86 has no 64-bit vector registers, so compilers fill half of a larger one.
    int used = iterations > 1 && usesHalf(shape) ? Math.min(lanes, iterations) : lanes;
    return new Width(used * element.bits, used, iterations, element.name());
  }

  private static long iterations(
      Shape shape, List<Shape> siblings, List<Operation> typed, Element element, int lanes) {
    long stride = shape.leastUnitStride();
    if (stride == 0) {
      long step = shape.counterStep();
      return step > 0 && step % lanes == 0 && step <= 8L * lanes ? step : lanes;
    }
    for (Shape scalar : siblings) {
      long perIteration =
          scalar.loop().isVectorized() ? 0 : scalar.leastUnitStride() / scalar.unroll();
      if (perIteration > 0 && stride % perIteration == 0 && stride > perIteration) {
        return stride / perIteration;
      }
    }
    int narrowest = typed.stream().mapToInt(Operation::elementBits).min().orElse(element.bits);
    long written =
        shape.unitStreams().stream()
            .filter(Stream::writes)
            .mapToLong(it -> Math.abs(it.stride().amount()))
            .min()
            .orElse(stride);
    // An array that is only read may hold narrow indexes, or records of several elements.
    return (narrowest == element.bits ? written : stride)
        * Byte.SIZE
        / Math.max(Byte.SIZE, narrowest);
  }

  private static boolean usesHalf(Shape shape) {
    return shape.operations().stream()
        .noneMatch(
            it ->
                it.memory() != null
                    && it.memory().bytes() > Long.BYTES
                    && it.category() == Category.MOVE);
  }

  /**
   * Compilers pick moves, shuffles and bitwise instructions of any type, by their size or speed.
   */
  private static boolean showsElement(Operation operation) {
    return operation.packed() && operation.elementBits() > 0 && Shape.isWork(operation);
  }

  /** For a loop that only moves data, the type of its arrays tells. */
  private static Element declaredElement(Surroundings around, Shape shape) {
    for (Stream stream : shape.unitStreams()) {
      Element element = Element.declared(around.arrayNames.get().of(stream).type());
      if (element.bits > 0) {
        return element;
      }
    }
    return Element.UNKNOWN;
  }

  private record Element(int bits, boolean floatingPoint) {
    static final Element UNKNOWN = new Element(0, false);

    /** Integers beside floating-point work are mostly indexes. */
    static Element widest(List<Operation> operations) {
      return operations.stream()
          .max(
              Comparator.comparing(Operation::floatingPoint)
                  .thenComparingInt(Operation::elementBits))
          .map(it -> new Element(it.elementBits(), it.floatingPoint()))
          .orElse(UNKNOWN);
    }

    static Element declared(String type) {
      for (String word : type.split("[^a-z0-9_=()]+", -1)) {
        Element element =
            switch (word) {
              case "double", "real(kind=8)" -> new Element(64, true);
              case "float", "real(kind=4)" -> new Element(32, true);
              case "long", "int64_t", "uint64_t", "size_t", "integer(kind=8)" ->
                  new Element(64, false);
              case "int", "int32_t", "uint32_t", "integer(kind=4)" -> new Element(32, false);
              case "short", "int16_t", "uint16_t", "integer(kind=2)" -> new Element(16, false);
              case "char", "int8_t", "uint8_t", "integer(kind=1)" -> new Element(8, false);
              default -> UNKNOWN;
            };
        if (element.bits > 0) {
          return element;
        }
      }
      return UNKNOWN;
    }

    @Nullable String name() {
      return bits == 0 ? null : (floatingPoint ? "float" : "int") + bits;
    }
  }
}
