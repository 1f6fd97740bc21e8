package dev.optweave.mesh.netcdf;

import java.util.Map;

/** Of a file or a variable. Each is a String, or a Double with the first of its numbers. */
public record Attributes(Map<String, Object> values) {
  /** Without the blanks and zero bytes that Fortran pads it with; empty if there is none. */
  public String text(String name) {
    return values.get(name) instanceof String text ? text.trim() : "";
  }

  public double number(String name, double otherwise) {
    if (values.get(name) instanceof Double number) {
      return number;
    }
    return text(name).matches("-?\\d+(\\.\\d*)?") ? Double.parseDouble(text(name)) : otherwise;
  }
}
