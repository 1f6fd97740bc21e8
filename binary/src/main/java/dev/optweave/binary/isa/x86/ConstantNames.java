package dev.optweave.binary.isa.x86;

import java.lang.reflect.Field;

/**
 * The names in one of iced's enumerations, which its Java port has only as int constants from 0.
 */
final class ConstantNames {
  private final Field[] fields;

  ConstantNames(Class<?> enumeration) {
    fields = enumeration.getFields();
  }

  int size() {
    return fields.length;
  }

  /** Reading all 1,900 mnemonics takes 50 ms, so the search starts where the value should be. */
  String name(int value) {
    try {
      for (int i = 0; i < fields.length; i++) {
        Field field = fields[(value + i) % fields.length];
        if (field.getInt(null) == value) {
          return field.getName();
        }
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError("iced hides its constants", e);
    }
    throw new IllegalArgumentException("no constant has the value " + value);
  }
}
