package dev.optweave.binary.isa.x86;

import java.lang.reflect.Field;

/** The names of iced's enumerations, which its Java port has only as int constants. */
final class ConstantNames {
  private ConstantNames() {}

  /** By value, for a class whose constants count from 0. */
  static String[] of(Class<?> enumeration) {
    Field[] fields = enumeration.getFields();
    String[] names = new String[fields.length];
    try {
      for (Field field : fields) {
        names[field.getInt(null)] = field.getName();
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError(enumeration + " hides its constants", e);
    }
    return names;
  }
}
