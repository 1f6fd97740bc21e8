package dev.optweave.query.asm;

import dev.optweave.binary.RowDecoder;
import dev.optweave.binary.flow.Blocks;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.flow.Instructions;
import dev.optweave.binary.isa.Decoder;
import dev.optweave.binary.isa.InstructionText;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.query.asm.InstructionRow.Transfer;
import dev.optweave.query.words.Foci;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.notes.RegisterNames;
import dev.optweave.weave.selection.Selected;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the annotated rows of one function's instructions. */
public final class Annotator {
  private static final int CALL_SITES = 16;

  private final Selected selected;
  private final CodeModule code;
  private final Function function;
  private final RowDecoder decoder;
  private final Operands operands;
  private final LoopParts parts;

  private Annotator(Selected selected, Function function, RegisterNames names) {
    this.selected = selected;
    this.function = function;
    code = selected.module();
    decoder = code.binary().decoder();
    Selected.Caption caption = selected.caption();
    operands = new Operands(code, function, caption == null ? null : caption.variable(), names);
    parts = new LoopParts(function);
  }

  /** Takes ascending rows of the selection's module, selected or not. */
  public static List<InstructionRow> rows(
      Workspace workspace, Selected selected, int[] rows, Syntax syntax) {
    RegisterNames names = workspace.notebook().registerNames(selected.module());
    List<InstructionText> texts = selected.module().print(rows, syntax);
    List<InstructionRow> annotated = new ArrayList<>(rows.length);
    Annotator annotator = null;
    for (int i = 0; i < rows.length; i++) {
      if (annotator == null || annotator.function.body().position(rows[i]) < 0) {
        annotator = new Annotator(selected, selected.module().code().functionOf(rows[i]), names);
      }
      annotated.add(annotator.row(rows[i], texts.get(i)));
    }
    return annotated;
  }

  private InstructionRow row(int row, InstructionText text) {
    Instructions instructions = code.instructions();
    Attribution attribution = code.attribution(function);
    int scope = attribution.scopeOf(row);
    int block = function.blocks().blockOf(row);
    boolean startsBlock = block >= 0 && function.blocks().firstRow(block) == row;
    int loop = function.loopOf(row);
    boolean startsLoop = startsBlock && loop >= 0 && function.loops().header(loop) == block;
    LoopParts.Role role = startsBlock ? parts.of(block) : null;
    Name heading = heading(row);
    int target = instructions.isCall(row) ? -1 : instructions.targetRow(row);
    Decoder decoded = decoder.at(row);
    long data = decoded.dataAddress();
    return new InstructionRow(
        row,
        code.address(row),
        text.mnemonic(),
        text.operands().stream().map(token -> operands.token(token, row)).toList(),
        data == Decoder.NO_ADDRESS ? null : new AddressNames(code).data(data),
        selected.has(row),
        transfer(row),
        decoded.operation().packed(),
        function.body().position(target) < 0 ? null : target,
        heading,
        heading == null ? null : Foci.scope(code, function, 0),
        startsBlock ? Blocks.label(block) : null,
        Place.of(code, attribution.position(row)),
        scope == 0 ? null : Name.of(code.scopeName(function, scope)),
        callSites(attribution, scope),
        loop < 0 ? null : function.loops().label(loop),
        loop < 0 ? 0 : function.loops().depth(loop),
        startsLoop ? Foci.loop(code, code.loops(function).get(loop)) : null,
        role == null ? null : role.part(),
        role == null ? null : function.loops().label(role.loop()));
  }

  private @Nullable Name heading(int row) {
    int part = function.body().partOf(row);
    return function.body().firstRow(part) == row
        ? Name.of(code.names().of(function) + (part > 0 ? " [cold]" : ""))
        : null;
  }

  private List<Place> callSites(Attribution attribution, int scope) {
    List<Place> sites = new ArrayList<>();
    for (int call = scope; call > 0 && sites.size() < CALL_SITES; call = attribution.parent(call)) {
      if (Place.of(code, attribution.callSite(call)) instanceof Place site) {
        sites.add(site);
      }
    }
    return sites;
  }

  private Transfer transfer(int row) {
    return switch (code.instructions().flow(row)) {
      case NEXT, NOP, INVALID -> Transfer.NEXT;
      case JUMP, INDIRECT_JUMP -> Transfer.JUMP;
      case CONDITIONAL_JUMP -> Transfer.BRANCH;
      case CALL, INDIRECT_CALL -> Transfer.CALL;
      case RETURN -> Transfer.RETURN;
      case TRAP -> Transfer.STOP;
    };
  }
}
