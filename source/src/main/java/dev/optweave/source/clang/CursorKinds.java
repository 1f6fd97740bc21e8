package dev.optweave.source.clang;

import dev.optweave.source.tree.Kind;
import java.lang.foreign.MemorySegment;

/** The numbers of CXCursorKind, and the kinds of node that they become. */
final class CursorKinds {
  static final int UNEXPOSED_DECLARATION = 1;
  static final int LINKAGE_SPECIFICATION = 23;
  static final int CONSTRUCTOR = 24;
  static final int OVERLOAD_SET = 49;
  static final int UNEXPOSED_EXPRESSION = 100;
  static final int PARENTHESES = 111;
  static final int UNEXPOSED_STATEMENT = 200;

  private static final int FUNCTION_TEMPLATE = 30;
  private static final int PARTIAL_SPECIALIZATION = 32;
  private static final MemorySegment TEMPLATED_KIND = LibClang.function("getTemplateCursorKind");

  private CursorKinds() {}

  static boolean isTemplate(int kind) {
    return kind >= FUNCTION_TEMPLATE && kind <= PARTIAL_SPECIALIZATION;
  }

  static boolean isDeclaration(int kind) {
    return (kind >= 1 && kind <= 39) || (kind >= 600 && kind < 700);
  }

  /** What tells a cursor from the others of its unit: the address of its node in clang. */
  static long identity(MemorySegment cursor) {
    int kind = LibClang.kind(cursor);
    return LibClang.word(cursor, kind >= UNEXPOSED_EXPRESSION && kind < 500 ? 2 : 1);
  }

  /** A template has the kind of what it makes. */
  static Kind of(MemorySegment cursor) {
    int kind = LibClang.kind(cursor);
    return of(isTemplate(kind) ? LibClang.intOf(TEMPLATED_KIND, cursor) : kind);
  }

  static Kind of(int kind) {
    return switch (kind) {
      case 2 -> Kind.STRUCT;
      case 3 -> Kind.UNION;
      case 4 -> Kind.CLASS;
      case 5 -> Kind.ENUM;
      case 6 -> Kind.FIELD;
      case 7 -> Kind.ENUMERATOR;
      case 8 -> Kind.FUNCTION;
      case 9 -> Kind.VARIABLE;
      case 10 -> Kind.PARAMETER;
      case 20, 36, 601 -> Kind.TYPEDEF;
      case 21 -> Kind.METHOD;
      case 22 -> Kind.NAMESPACE;
      case CONSTRUCTOR -> Kind.CONSTRUCTOR;
      case 25 -> Kind.DESTRUCTOR;
      case 26 -> Kind.CONVERSION;
      case 27, 28, 29 -> Kind.TEMPLATE_PARAMETER;
      case 33, 34, 35 -> Kind.USING;
      case 39 -> Kind.ACCESS_SPECIFIER;
      case 43 -> Kind.TYPE_REFERENCE;
      case 44 -> Kind.BASE;
      case 45 -> Kind.TEMPLATE_REFERENCE;
      case 46 -> Kind.NAMESPACE_REFERENCE;
      case 47 -> Kind.FIELD_REFERENCE;
      case 48 -> Kind.LABEL_REFERENCE;
      case OVERLOAD_SET -> Kind.OVERLOAD_SET;
      case 50 -> Kind.CAPTURE;
      case 101 -> Kind.NAME;
      case 102 -> Kind.MEMBER;
      case 103 -> Kind.CALL;
      case 106 -> Kind.INTEGER;
      case 107 -> Kind.FLOATING;
      case 109 -> Kind.STRING;
      case 110 -> Kind.CHARACTER;
      case 112 -> Kind.UNARY;
      case 113 -> Kind.SUBSCRIPT;
      case 114, 115 -> Kind.BINARY;
      case 116 -> Kind.CONDITIONAL;
      case 117, 124, 125, 126, 127, 128, 280 -> Kind.CAST;
      case 118 -> Kind.COMPOUND_LITERAL;
      case 119, 155 -> Kind.INITIALIZER_LIST;
      case 121 -> Kind.STATEMENT_EXPRESSION;
      case 123, 131 -> Kind.NULL_POINTER;
      case 130 -> Kind.BOOLEAN;
      case 132 -> Kind.THIS;
      case 133 -> Kind.THROW;
      case 134 -> Kind.NEW;
      case 135 -> Kind.DELETE;
      case 136, 143 -> Kind.SIZEOF;
      case 144 -> Kind.LAMBDA;
      case 201 -> Kind.LABEL;
      case 202 -> Kind.BLOCK;
      case 203 -> Kind.CASE;
      case 204 -> Kind.DEFAULT;
      case 205 -> Kind.IF;
      case 206 -> Kind.SWITCH;
      case 207 -> Kind.WHILE;
      case 208 -> Kind.DO;
      case 209 -> Kind.FOR;
      case 210, 211 -> Kind.GOTO;
      case 212 -> Kind.CONTINUE;
      case 213 -> Kind.BREAK;
      case 214 -> Kind.RETURN;
      case 215, 229 -> Kind.ASM;
      case 223 -> Kind.CATCH;
      case 224 -> Kind.TRY;
      case 225 -> Kind.RANGE_FOR;
      case 230 -> Kind.EMPTY;
      case 231 -> Kind.DECLARATIONS;
      case 501 -> Kind.MACRO_DEFINITION;
      case 502 -> Kind.MACRO_EXPANSION;
      case 503 -> Kind.INCLUDE;
      case 602 -> Kind.STATIC_ASSERT;
      case 603 -> Kind.FRIEND;
      case 604 -> Kind.CONCEPT;
      default -> other(kind);
    };
  }

  private static Kind other(int kind) {
    if (kind < UNEXPOSED_EXPRESSION || kind >= 500) {
      return Kind.OTHER_DECLARATION;
    } else if (kind < UNEXPOSED_STATEMENT) {
      return Kind.OTHER_EXPRESSION;
    }
    return kind < 400 ? Kind.OTHER_STATEMENT : Kind.ATTRIBUTE;
  }
}
