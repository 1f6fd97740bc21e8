package dev.optweave.weave.code;

import dev.optweave.binary.Binary;
import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.dwarf.LineTable;
import dev.optweave.binary.dwarf.Scopes;
import dev.optweave.binary.flow.Body;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.flow.Instructions;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The source line and inlined call of each instruction of one function. Its scopes are numbered in
 * preorder: 0 is the function itself, the others are its inlined calls.
 */
public final class Attribution {
  private final Body body;
  private final @Nullable CompilationUnit unit;

  /** The unit's number for scope 0, or -1 where the unit has only lines. */
  private final int root;

  // By the instruction's position in the function.
  private final int[] lineRows;
  private final int[] scopes;

  /** By scope, with what is inlined into it. */
  private final int[] instructionCounts;

  Attribution(Binary binary, Function function) {
    body = function.body();
    Instructions instructions = binary.code().instructions();
    long entry = instructions.address(function.entryRow());
    Owner owner = owner(binary.debugInfo().unitsAt(entry), entry);
    unit = owner == null ? null : owner.unit;
    root = owner == null ? -1 : owner.scope;
    lineRows = new int[unit == null ? 0 : body.size()];
    int count = unit == null || root < 0 ? 1 : unit.scopes().subtreeEnd(root) - root;
    scopes = new int[count == 1 ? 0 : body.size()];
    instructionCounts = new int[count];
    instructionCounts[0] = body.size();
    for (int part = 0; unit != null && part < body.parts(); part++) {
      findLines(unit.lines(), instructions, part);
      if (count > 1) {
        findScopes(unit.scopes(), instructions, part);
      }
    }
    for (int scope : scopes) {
      instructionCounts[scope] += scope > 0 ? 1 : 0;
    }
    for (int scope = count - 1; scope > 0; scope--) {
      instructionCounts[parent(scope)] += parent(scope) > 0 ? instructionCounts[scope] : 0;
    }
  }

  private record Owner(CompilationUnit unit, int scope) {}

  /** Folded code is in several units: the first that describes it gave the function its name. */
  private static @Nullable Owner owner(List<CompilationUnit> units, long entry) {
    for (CompilationUnit unit : units) {
      int scope = unit.scopes().functionAt(entry);
      if (scope >= 0) {
        return new Owner(unit, scope);
      }
    }
    return units.isEmpty() ? null : new Owner(units.getFirst(), -1);
  }

  private void findLines(LineTable lines, Instructions instructions, int part) {
    int shift = body.position(body.firstRow(part)) - body.firstRow(part);
    int lineRow = -1;
    for (int row = body.firstRow(part); row < body.endRow(part); row++) {
      long address = instructions.address(row);
      if (lineRow < 0 || address >= lines.end(lineRow)) {
        lineRow = lines.rowAt(address);
      }
      lineRows[row + shift] = lineRow;
    }
  }

  /** Paints each call's ranges over those of the calls around it. */
  private void findScopes(Scopes all, Instructions instructions, int part) {
    int first = body.firstRow(part);
    int end = body.endRow(part);
    int shift = body.position(first) - first;
    for (int scope = 1; scope < size(); scope++) {
      for (int k = 0; k < all.rangeCount(root + scope); k++) {
        int from = instructions.firstRowFrom(all.rangeStart(root + scope, k), first, end);
        int to = instructions.firstRowFrom(all.rangeEnd(root + scope, k), from, end);
        Arrays.fill(scopes, from + shift, to + shift, scope);
      }
    }
  }

  public @Nullable CompilationUnit unit() {
    return unit;
  }

  /** The unit's own number for a scope, or -1 if it doesn't describe the function. */
  public int unitScope(int scope) {
    return root < 0 ? -1 : root + scope;
  }

  /** The innermost place of an instruction. */
  public Position position(int row) {
    int lineRow = unit == null ? -1 : lineRows[body.position(row)];
    if (unit == null || lineRow < 0) {
      return Position.UNKNOWN;
    }
    LineTable lines = unit.lines();
    return new Position(lines.file(lineRow), lines.line(lineRow), lines.column(lineRow));
  }

  /** The place of an instruction as a scope around it sees it: a call, if it was inlined there. */
  public Position positionIn(int scope, int row) {
    int inner = scopeOf(row);
    if (inner == scope) {
      return position(row);
    }
    while (inner > 0 && parent(inner) != scope) {
      inner = parent(inner);
    }
    return callSite(inner);
  }

  /** The innermost scope of an instruction. */
  public int scopeOf(int row) {
    return scopes.length == 0 ? 0 : scopes[body.position(row)];
  }

  public int size() {
    return instructionCounts.length;
  }

  /** The scope that a call was inlined into, or -1 for scope 0. */
  public int parent(int scope) {
    return scope == 0 ? -1 : all().parent(root + scope) - root;
  }

  public int subtreeEnd(int scope) {
    return scope == 0 ? size() : all().subtreeEnd(root + scope) - root;
  }

  /** A scope contains itself. */
  public boolean contains(int outer, int inner) {
    return outer <= inner && inner < subtreeEnd(outer);
  }

  public int instructions(int scope) {
    return instructionCounts[scope];
  }

  public Position callSite(int scope) {
    if (scope == 0) {
      return Position.UNKNOWN;
    }
    int at = root + scope;
    return new Position(all().callFile(at), all().callLine(at), all().callColumn(at));
  }

  /** The function that a scope is a copy of, if the debug information describes it. */
  public @Nullable Declaration declaration(int scope) {
    return root < 0 ? null : all().declaration(root + scope);
  }

  /** Where that function is declared. */
  public Position declared(int scope) {
    Declaration declaration = declaration(scope);
    return declaration == null
        ? Position.UNKNOWN
        : new Position(declaration.file(), declaration.line(), 0);
  }

  /** Equal for scopes that are copies of one function. */
  public long origin(int scope) {
    return root < 0 ? -1 : all().origin(root + scope);
  }

  private Scopes all() {
    return Objects.requireNonNull(unit).scopes();
  }
}
