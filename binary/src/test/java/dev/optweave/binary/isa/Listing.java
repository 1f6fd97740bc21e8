package dev.optweave.binary.isa;

import dev.optweave.binary.isa.InstructionText.Token;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;

/** Code at a fixed address, with what objdump makes of it. */
public record Listing(InstructionSet isa, MemorySegment code, List<Line> lines) {
  public static final long START = 0x40_1000;

  public record Line(long address, String text) {
    public String mnemonic() {
      return text.split(" ", 2)[0];
    }
  }

  /** Binutils for one architecture: the prefix of its programs and objdump's name for it. */
  public record Tools(InstructionSet isa, Shell shell, String prefix, String machine) {
    public Listing assemble(String source) {
      shell.write("code.s", source + "\n");
      shell.run(prefix + "as code.s -o code.o");
      return read("code.o");
    }

    /** The first 200 KB of a file's .text. */
    public Listing read(String file) {
      String dump =
          shell.run(
              """
              %1$sobjcopy -O binary -j .text %2$s all.bin
              head -c 200000 all.bin > code.bin
              %1$sobjdump -D -z -b binary -m %3$s --no-show-raw-insn --adjust-vma=%4$d code.bin
              """
                  .formatted(prefix, file, machine, START));
      List<Line> lines =
          dump.lines()
              .map(line -> line.strip().split(":\t", 2))
              .filter(parts -> parts.length == 2)
              .map(parts -> new Line(Long.parseLong(parts[0], 16), withoutComment(parts[1])))
              .toList();
      try {
        byte[] bytes = Files.readAllBytes(shell.path("code.bin"));
        return new Listing(isa, MemorySegment.ofArray(bytes), lines);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private static String withoutComment(String text) {
      return text.replaceAll("(//|# ).*", "").replaceAll("\\s+", " ").strip();
    }
  }

  public Decoder decode(int line) {
    Decoder decoder = isa.decoder(code, START);
    decoder.decode(lines.get(line).address());
    return decoder;
  }

  public List<InstructionText> print(Syntax syntax) {
    return isa.print(code, START, lines.stream().mapToLong(Line::address).toArray(), syntax);
  }

  public List<String> texts(Syntax syntax) {
    return print(syntax).stream().map(Listing::join).toList();
  }

  public InstructionHelp help(int line) {
    return isa.help(code, START, lines.get(line).address());
  }

  public static String join(InstructionText text) {
    String operands = text.operands().stream().map(Token::text).collect(Collectors.joining());
    return (text.mnemonic() + " " + operands).strip();
  }

  /** Such as "ARITHMETIC packed 256/64 float". */
  public String shape(int line) {
    Operation operation = decode(line).operation();
    return "%s %s%d/%d%s"
        .formatted(
            operation.category(),
            operation.packed() ? "packed " : "",
            operation.bits(),
            operation.elementBits(),
            operation.floatingPoint() ? " float" : "");
  }

  /** Every general register that changes, such as "rax=(rbx+8)". */
  public String definitions(int line) {
    StringBuilder text = new StringBuilder();
    Decoder decoder = decode(line);
    for (int register = 0; register < 32; register++) {
      Value value = decoder.definition(register);
      if (value != null) {
        text.append(isa.registerName(register)).append('=').append(show(value)).append(' ');
      }
    }
    return text.toString().strip();
  }

  public String show(Value value) {
    return switch (value) {
      case Value.Unknown _ -> "?";
      case Value.Constant(long c) -> Math.abs(c) < 256 ? "" + c : "0x" + Long.toHexString(c);
      case Value.Register(int number) -> isa.registerName(number);
      case Value.Sum(Value left, Value right) -> "(" + show(left) + "+" + show(right) + ")";
      case Value.Scaled(Value of, long factor) -> show(of) + "*" + factor;
      case Value.Masked(Value of, long mask) -> show(of) + "&0x" + Long.toHexString(mask);
      case Value.SignExtended(Value of, int bytes) -> "s" + bytes + "(" + show(of) + ")";
      case Value.Load(Value at, int bytes, boolean signed) ->
          (signed ? "s" : "u") + bytes + "[" + show(at) + "]";
    };
  }

  /** The annotated operands, such as "rax:rw slot(rsp,8)". */
  public String annotations(int line) {
    StringBuilder text = new StringBuilder();
    for (Token token : print(Syntax.ATT).get(line).operands()) {
      text.append(
          switch (token) {
            case InstructionText.Plain _ -> "";
            case InstructionText.Register(String _, int number, boolean read, boolean written) ->
                isa.registerName(number) + ":" + (read ? "r" : "") + (written ? "w " : " ");
            case InstructionText.Slot(String _, int base, long offset) ->
                "slot(" + isa.registerName(base) + "," + offset + ") ";
            case InstructionText.Target(String _, long address) ->
                "target(" + (address - START) + ") ";
          });
    }
    return text.toString().strip();
  }

  /** For rows of "instruction => expected": the same rows, with what a view says of each. */
  public static String answer(Tools tools, String header, String table, View view) {
    List<String> sources = table.lines().map(row -> row.split(" =>", 2)[0]).toList();
    Listing listing = tools.assemble(header + "\n" + String.join("\n", sources));
    StringBuilder answers = new StringBuilder();
    for (int i = 0; i < sources.size(); i++) {
      answers.append((sources.get(i) + " => " + view.of(listing, i)).strip()).append('\n');
    }
    return answers.toString();
  }

  public interface View {
    Object of(Listing listing, int line);
  }
}
