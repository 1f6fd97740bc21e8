package dev.optweave.binary.isa.aarch64;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.optweave.core.InputException;
import dev.optweave.core.Llvm;
import dev.optweave.core.Programs;
import dev.optweave.core.VersionedFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** llvm-mc or GNU objdump, run once for each batch of words. */
final class DisassemblerProgram implements Disassembler {
  private static final Pattern OBJDUMP =
      Pattern.compile("(?:aarch64-[\\w-]+-)?objdump(?:-(\\d{2}))?");
  private static final Pattern LLVM_MC_LINE =
      Pattern.compile("(.*)// encoding: \\[0x(..),0x(..),0x(..),0x(..)].*");
  private static final Pattern OBJDUMP_LINE =
      Pattern.compile("\\s*\\p{XDigit}+:\\s+(\\p{XDigit}{8})\\s+([a-z].*)");
  private static final int RET = 0xd65f_03c0;

  private final Path program;
  private final boolean llvm;

  DisassemblerProgram(Path program) {
    this.program = program;
    llvm = program.toFile().getName().startsWith("llvm-mc");
  }

  static Optional<Disassembler> find() {
    List<Path> programs = new ArrayList<>(new Llvm(System.getenv()).programs("llvm-mc"));
    programs.addAll(VersionedFiles.newestFirst(Programs.folders("PATH", System.getenv()), OBJDUMP));
    for (Path program : programs) {
      DisassemblerProgram candidate = new DisassemblerProgram(program);
      if (candidate.knowsAArch64()) {
        return Optional.of(candidate);
      }
    }
    return Optional.empty();
  }

  private boolean knowsAArch64() {
    try {
      return run(new int[] {RET}).containsKey(RET);
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public Map<Integer, String> disassemble(int[] words) {
    try {
      return run(words);
    } catch (IOException e) {
      throw new InputException("%s: cannot disassemble: %s".formatted(program, e.getMessage()));
    }
  }

  /** Lines are matched to words by the encoding that they show, as unknown words get no line. */
  private Map<Integer, String> run(int[] words) throws IOException {
    Path input = Files.createTempFile("optweave", ".code");
    try {
      Files.write(input, llvm ? asText(words) : asBytes(words));
      Process process =
          new ProcessBuilder(command(input)).redirectError(ProcessBuilder.Redirect.DISCARD).start();
      process.getOutputStream().close();
      Map<Integer, String> texts = new HashMap<>();
      try (var output = process.inputReader(ISO_8859_1)) {
        for (String line = output.readLine(); line != null; line = output.readLine()) {
          parse(line, texts);
        }
      }
      return texts;
    } finally {
      Files.deleteIfExists(input);
    }
  }

  private List<String> command(Path input) {
    List<String> command = new ArrayList<>(List.of(program.toString()));
    command.addAll(
        llvm
            ? List.of(
                "--disassemble",
                "--triple=aarch64-linux-gnu",
                "--mattr=+all," + LLVM_FEATURES,
                "--show-encoding",
                "--print-imm-hex")
            : List.of("-D", "-z", "-b", "binary", "-m", "aarch64"));
    command.add(input.toString());
    return command;
  }

  private void parse(String line, Map<Integer, String> texts) {
    Matcher match = (llvm ? LLVM_MC_LINE : OBJDUMP_LINE).matcher(line);
    if (match.matches()) {
      String encoding =
          llvm ? match.group(5) + match.group(4) + match.group(3) + match.group(2) : match.group(1);
      texts.put(Integer.parseUnsignedInt(encoding, 16), match.group(llvm ? 1 : 2));
    }
  }

  private static byte[] asBytes(int[] words) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * words.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asIntBuffer().put(words);
    return bytes.array();
  }

  private static byte[] asText(int[] words) {
    StringBuilder text = new StringBuilder();
    for (int word : words) {
      for (int shift = 0; shift < 32; shift += 8) {
        text.append(word >>> shift & 0xff).append(shift < 24 ? ' ' : '\n');
      }
    }
    return text.toString().getBytes(ISO_8859_1);
  }
}
