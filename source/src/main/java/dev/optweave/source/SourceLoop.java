package dev.optweave.source;

import java.util.function.IntUnaryOperator;

/**
 * A loop statement. Lines and byte columns count from 1.
 *
 * @param parent the index in {@link SourceLoops#all} of the loop around it, or -1
 * @param line with {@code column}, the place of the keyword or the macro's name
 * @param lastLine with {@code lastColumn}, the place of its last character
 * @param head the control text before the body, from any OpenMP loop directive above it
 * @param tail the control text after the body, or the head again if there is none
 */
public record SourceLoop(
    Kind kind,
    int parent,
    int line,
    int column,
    int lastLine,
    int lastColumn,
    Span head,
    Span tail) {

  public enum Kind {
    /** Also Fortran's {@code forall}. */
    FOR,
    /** Also Fortran's {@code do while}. */
    WHILE,
    /** C's do-while, and Fortran's counted, endless and concurrent {@code do}. */
    DO,
    /** {@code NAME(...) statement}: probably a loop macro, which only machine code can confirm. */
    MACRO
  }

  /** A stretch of text, both ends included. */
  public record Span(int line, int column, int lastLine, int lastColumn) {
    /** Column 0 stands for any column of the line. */
    public boolean covers(int atLine, int atColumn) {
      if (atLine < line || atLine > lastLine) {
        return false;
      }
      return atColumn == 0
          || ((atLine > line || atColumn >= column)
              && (atLine < lastLine || atColumn <= lastColumn));
    }
  }

  /** Whether a place lies in the loop's own control text. Column 0 stands for any column. */
  public boolean controls(int atLine, int atColumn) {
    return head.covers(atLine, atColumn) || tail.covers(atLine, atColumn);
  }

  SourceLoop renumbered(IntUnaryOperator lines) {
    return new SourceLoop(
        kind,
        parent,
        lines.applyAsInt(line),
        column,
        lines.applyAsInt(lastLine),
        lastColumn,
        renumbered(head, lines),
        renumbered(tail, lines));
  }

  private static Span renumbered(Span span, IntUnaryOperator lines) {
    return new Span(
        lines.applyAsInt(span.line), span.column, lines.applyAsInt(span.lastLine), span.lastColumn);
  }
}
