package dev.optweave.source.tree;

import java.util.Locale;

/**
 * What a node is. Parentheses and implicit conversions have no nodes. Saved models hold the
 * ordinals, so a new kind goes last.
 */
public enum Kind {
  /** A leaf that spans the block. Its members are roots of their own, so that they merge singly. */
  NAMESPACE(Group.DECLARATION),
  STRUCT(Group.DECLARATION),
  UNION(Group.DECLARATION),
  CLASS(Group.DECLARATION),
  ENUM(Group.DECLARATION),
  ENUMERATOR(Group.DECLARATION),
  FIELD(Group.DECLARATION),
  /** Functions of all five kinds, and records, may have the trait {@link Trait#TEMPLATE}. */
  FUNCTION(Group.DECLARATION),
  METHOD(Group.DECLARATION),
  /** Each member initializer is two children: a FIELD_REFERENCE or TYPE_REFERENCE, and a value. */
  CONSTRUCTOR(Group.DECLARATION),
  DESTRUCTOR(Group.DECLARATION),
  CONVERSION(Group.DECLARATION),
  /** Global, local, a static member, or a name in a structured binding. */
  VARIABLE(Group.DECLARATION),
  PARAMETER(Group.DECLARATION),
  TYPEDEF(Group.DECLARATION),
  TEMPLATE_PARAMETER(Group.DECLARATION),
  USING(Group.DECLARATION),
  FRIEND(Group.DECLARATION),
  ACCESS_SPECIFIER(Group.DECLARATION),
  STATIC_ASSERT(Group.DECLARATION),
  CONCEPT(Group.DECLARATION),
  OTHER_DECLARATION(Group.DECLARATION),

  /** A base class. It has an access, and may be {@link Trait#VIRTUAL}. */
  BASE(Group.REFERENCE),
  TYPE_REFERENCE(Group.REFERENCE),
  TEMPLATE_REFERENCE(Group.REFERENCE),
  NAMESPACE_REFERENCE(Group.REFERENCE),
  /** The field in a member initializer, a designator or offsetof. */
  FIELD_REFERENCE(Group.REFERENCE),
  /** It has the name of its LABEL, and no entity. */
  LABEL_REFERENCE(Group.REFERENCE),
  /** A name in a template that stands for a set of functions. */
  OVERLOAD_SET(Group.REFERENCE),
  /** A variable in a lambda's capture list. */
  CAPTURE(Group.REFERENCE),

  /** The use of a variable, function or enumerator. */
  NAME(Group.EXPRESSION),
  /** {@code a.b} or {@code a->b}. It has no expression as a child if the object is implied. */
  MEMBER(Group.EXPRESSION),
  /**
   * Its entity is the function, or the variable or field that points to one, or none. Overloaded
   * operators are calls too. See {@link Parts#arguments}.
   */
  CALL(Group.EXPRESSION),
  /** The call of a constructor, written or implied. */
  CONSTRUCT(Group.EXPRESSION),
  INTEGER(Group.EXPRESSION),
  FLOATING(Group.EXPRESSION),
  STRING(Group.EXPRESSION),
  CHARACTER(Group.EXPRESSION),
  BOOLEAN(Group.EXPRESSION),
  NULL_POINTER(Group.EXPRESSION),
  THIS(Group.EXPRESSION),
  UNARY(Group.EXPRESSION),
  /** Assignments, compound ones too, and the comma are among these. */
  BINARY(Group.EXPRESSION),
  /** Its children are the condition and the two values. */
  CONDITIONAL(Group.EXPRESSION),
  SUBSCRIPT(Group.EXPRESSION),
  /** A cast that is written. The operand is the last child. */
  CAST(Group.EXPRESSION),
  INITIALIZER_LIST(Group.EXPRESSION),
  COMPOUND_LITERAL(Group.EXPRESSION),
  STATEMENT_EXPRESSION(Group.EXPRESSION),
  /** sizeof, alignof and their kin, whose operand is not evaluated. */
  SIZEOF(Group.EXPRESSION),
  NEW(Group.EXPRESSION),
  DELETE(Group.EXPRESSION),
  THROW(Group.EXPRESSION),
  /** Its children are captures, parameters and the body. Its entity is the closure's class. */
  LAMBDA(Group.EXPRESSION),
  /** Among others a default argument, which has no children, and a designated initializer. */
  OTHER_EXPRESSION(Group.EXPRESSION),

  BLOCK(Group.STATEMENT),
  /** A statement whose children are declarations. */
  DECLARATIONS(Group.STATEMENT),
  IF(Group.STATEMENT),
  SWITCH(Group.STATEMENT),
  /** Its children are the value (two for a range) and the first statement. */
  CASE(Group.STATEMENT),
  DEFAULT(Group.STATEMENT),
  WHILE(Group.STATEMENT),
  DO(Group.STATEMENT),
  FOR(Group.STATEMENT),
  RANGE_FOR(Group.STATEMENT),
  /** It has a name, and its statement as a child. */
  LABEL(Group.STATEMENT),
  /** Its child is a LABEL_REFERENCE, or an expression if the target is computed. */
  GOTO(Group.STATEMENT),
  CONTINUE(Group.STATEMENT),
  BREAK(Group.STATEMENT),
  RETURN(Group.STATEMENT),
  /** Its children are a BLOCK and each CATCH. */
  TRY(Group.STATEMENT),
  CATCH(Group.STATEMENT),
  ASM(Group.STATEMENT),
  EMPTY(Group.STATEMENT),
  OTHER_STATEMENT(Group.STATEMENT),

  ATTRIBUTE(Group.ATTRIBUTE),

  MACRO_DEFINITION(Group.PREPROCESSOR),
  /** The use of a macro. The nodes that it expands to lie within its extent. */
  MACRO_EXPANSION(Group.PREPROCESSOR),
  /** Its name is as written. See {@link SyntaxTree#includedFile}. */
  INCLUDE(Group.PREPROCESSOR),
  /** Branches of a conditional that a unit left out, with the directives around them. */
  SKIPPED(Group.PREPROCESSOR);

  /** The broad sorts of node. An expression may stand where a statement does. */
  public enum Group {
    DECLARATION,
    REFERENCE,
    EXPRESSION,
    STATEMENT,
    ATTRIBUTE,
    PREPROCESSOR
  }

  private final Group group;

  Kind(Group group) {
    this.group = group;
  }

  public Group group() {
    return group;
  }

  /** In lower case with hyphens, as users see it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public boolean isExpression() {
    return group == Group.EXPRESSION;
  }

  public boolean isFunction() {
    return switch (this) {
      case FUNCTION, METHOD, CONSTRUCTOR, DESTRUCTOR, CONVERSION -> true;
      default -> false;
    };
  }

  public boolean isRecord() {
    return this == STRUCT || this == UNION || this == CLASS;
  }

  public boolean isLoop() {
    return this == WHILE || this == DO || this == FOR || this == RANGE_FOR;
  }

  public boolean isLiteral() {
    return switch (this) {
      case INTEGER, FLOATING, STRING, CHARACTER, BOOLEAN -> true;
      default -> false;
    };
  }
}
