package dev.optweave.binary.dwarf;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes a type as the source language would. One instance writes one type. */
final class TypeNames {
  private static final String UNKNOWN = "?";

  /** Ends circles, and types whose parameters would multiply without bound. */
  private int entriesLeft = 200;

  private final boolean fortran;

  private TypeNames(boolean fortran) {
    this.fortran = fortran;
  }

  static String of(Description variable, Language language) {
    return variable.holder(Attribute.TYPE).has(Attribute.TYPE)
        ? new TypeNames(language == Language.FORTRAN).typeOf(variable)
        : UNKNOWN;
  }

  /** Whether a type's values are other than those of the type that it is built on. */
  static boolean isDerived(int tag) {
    return switch (tag) {
      case Tag.POINTER_TYPE,
          Tag.REFERENCE_TYPE,
          Tag.RVALUE_REFERENCE_TYPE,
          Tag.PTR_TO_MEMBER_TYPE,
          Tag.ARRAY_TYPE,
          Tag.SUBROUTINE_TYPE ->
          true;
      default -> false;
    };
  }

  /** A C declarator grows outward while the chain of types is followed to a named one. */
  private String typeOf(Description owner) {
    String declarator = "";
    Set<String> qualifiers = new LinkedHashSet<>();
    Description type = owner;
    while (type.holder(Attribute.TYPE).has(Attribute.TYPE)) {
      if (--entriesLeft < 0 || type.reference(Attribute.TYPE) == Die.NONE) {
        return join(qualifiers, UNKNOWN, declarator);
      }
      type = type.referred(Attribute.TYPE);
      int tag = type.declaration().tag();
      String qualifier = qualifier(tag);
      if (qualifier != null) {
        qualifiers.add(qualifier);
      } else if (!isDerived(tag)) {
        return join(qualifiers, name(type), declarator);
      } else if (fortran) {
        declarator += fortranAttribute(type.declaration());
      } else if (tag == Tag.ARRAY_TYPE) {
        declarator =
            bracketed(declarator) + "[" + String.join("][", extents(type.declaration())) + "]";
      } else if (tag == Tag.SUBROUTINE_TYPE) {
        declarator = bracketed(declarator) + parameters(type.declaration());
      } else {
        String gap = qualifiers.isEmpty() || declarator.isEmpty() ? "" : " ";
        declarator = pointer(type) + String.join(" ", qualifiers) + gap + declarator;
        qualifiers.clear();
      }
    }
    return join(qualifiers, "void", declarator);
  }

  private String join(Set<String> qualifiers, String name, String declarator) {
    if (fortran) { // Its qualifiers only say how the compiler passes an argument.
      return name + declarator;
    }
    String base = qualifiers.isEmpty() ? name : String.join(" ", qualifiers) + " " + name;
    return declarator.isEmpty() || declarator.startsWith("[")
        ? base + declarator
        : base + " " + declarator;
  }

  private static @Nullable String qualifier(int tag) {
    return switch (tag) {
      case Tag.CONST_TYPE -> "const";
      case Tag.VOLATILE_TYPE -> "volatile";
      case Tag.RESTRICT_TYPE -> "restrict";
      case Tag.ATOMIC_TYPE -> "_Atomic";
      default -> null;
    };
  }

  private static String name(Description type) {
    String name = type.string(Attribute.NAME);
    if (name != null) {
      return type.declaration().unit().context().declarations().prefix(type) + name;
    }
    return switch (type.declaration().tag()) {
      case Tag.STRUCTURE_TYPE -> "struct {...}";
      case Tag.CLASS_TYPE -> "class {...}";
      case Tag.UNION_TYPE -> "union {...}";
      case Tag.ENUMERATION_TYPE -> "enum {...}";
      case Tag.STRING_TYPE -> "character";
      default -> UNKNOWN;
    };
  }

  private static String pointer(Description type) {
    return switch (type.declaration().tag()) {
      case Tag.REFERENCE_TYPE -> "&";
      case Tag.RVALUE_REFERENCE_TYPE -> "&&";
      case Tag.PTR_TO_MEMBER_TYPE ->
          type.reference(Attribute.CONTAINING_TYPE) == Die.NONE
              ? UNKNOWN + "::*"
              : name(type.referred(Attribute.CONTAINING_TYPE)) + "::*";
      default -> "*";
    };
  }

  private static String bracketed(String declarator) {
    return declarator.isEmpty() || declarator.startsWith("[") || declarator.startsWith("(")
        ? declarator
        : "(" + declarator + ")";
  }

  private String fortranAttribute(Die type) {
    return switch (type.tag()) {
      case Tag.ARRAY_TYPE -> ", dimension(" + String.join(",", extents(type)) + ")";
      case Tag.POINTER_TYPE -> ", pointer";
      case Tag.SUBROUTINE_TYPE -> ", external";
      default -> "";
    };
  }

  private List<String> extents(Die array) {
    List<String> extents = new ArrayList<>();
    for (Die child : children(array)) {
      if (child.tag() == Tag.SUBRANGE_TYPE) {
        extents.add(extent(child));
      }
    }
    return extents;
  }

  private String extent(Die range) {
    long usualFirst = fortran ? 1 : 0;
    boolean hasFirst = range.has(Attribute.LOWER_BOUND);
    long first = hasFirst ? range.number(Attribute.LOWER_BOUND) : usualFirst;
    boolean counted = Form.isConstant(range.form(Attribute.COUNT));
    if ((hasFirst && !Form.isConstant(range.form(Attribute.LOWER_BOUND)))
        || (!counted && !Form.isConstant(range.form(Attribute.UPPER_BOUND)))) {
      return fortran ? ":" : "";
    }
    long last =
        counted ? first + range.number(Attribute.COUNT) - 1 : range.number(Attribute.UPPER_BOUND);
    return first == usualFirst ? Long.toString(last - first + 1) : first + ":" + last;
  }

  private String parameters(Die function) {
    StringJoiner list = new StringJoiner(", ", "(", ")");
    for (Die child : children(function)) {
      if (child.tag() == Tag.UNSPECIFIED_PARAMETERS) {
        list.add("...");
      } else if (child.tag() == Tag.FORMAL_PARAMETER && child.number(Attribute.ARTIFICIAL) == 0) {
        list.add(typeOf(new Description(child)));
      }
    }
    return list.toString();
  }

  private List<Die> children(Die parent) {
    List<Die> children = new ArrayList<>();
    Die walker = new Die(parent.unit(), parent.position(), Window.GLANCE);
    while (parent.hasChildren() && --entriesLeft >= 0 && walker.next()) {
      children.add(Die.at(parent.unit(), walker.offset()));
      walker.skipTree();
    }
    return children;
  }
}
