package dev.optweave.query.words;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.function.IntToDoubleFunction;

/** Columns as the Base64 of little-endian floats, which the page hands to WebGL as they are. */
public final class Packed {
  private Packed() {}

  public static String floats(int count, IntToDoubleFunction value) {
    ByteBuffer bytes = ByteBuffer.allocate(count * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < count; i++) {
      bytes.putFloat((float) value.applyAsDouble(i));
    }
    return Base64.getEncoder().encodeToString(bytes.array());
  }
}
