package dev.optweave.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LlvmTest {
  private Path root;

  @BeforeEach
  void install(@TempDir Path folder) throws IOException {
    root = folder.toRealPath();
    for (String name :
        List.of(
            "module/bin/llvm-mca",
            "module/lib64/libclang.so.13",
            "module/lib64/libclang-cpp.so.21",
            "module/lib64/libclang.a",
            "71/bin/llvm-mca",
            "71/lib/libclang-71.so.1",
            "72/bin/llvm-mca",
            "72/lib/libclang-72.so.1")) {
      Path file = root.resolve(name);
      Files.createDirectories(file.getParent());
      assertThat(Files.createFile(file).toFile().setExecutable(true)).isTrue();
    }
    Path links = Files.createDirectories(root.resolve("links/bin"));
    for (String version : List.of("71", "72")) {
      Files.createSymbolicLink(
          links.resolve("llvm-mca-" + version), root.resolve(version + "/bin/llvm-mca"));
    }
  }

  private Llvm with(String path, String setting) {
    return new Llvm(
        Map.of(
            "PATH", path.replace("~", "" + root), Llvm.SETTING, setting.replace("~", "" + root)));
  }

  @Test
  void theNewestOfAFolderIsTakenWithItsOwnLibraries() {
    Llvm llvm = with("~/links/bin", "");
    assertThat(llvm.programs("llvm-mca")).startsWith(root.resolve("links/bin/llvm-mca-72"));
    assertThat(llvm.libraries("libclang")).startsWith(root.resolve("72/lib/libclang-72.so.1"));
  }

  @Test
  void aLoadedModuleComesBeforeNumberedVersions() {
    Llvm llvm = with("~/module/bin:~/links/bin", "");
    assertThat(llvm.programs("llvm-mca")).startsWith(root.resolve("module/bin/llvm-mca"));
    assertThat(llvm.libraries("libclang")).startsWith(root.resolve("module/lib64/libclang.so.13"));
  }

  @Test
  void theSettingNamesTheOnlyInstallation() {
    for (String setting : List.of("71", "~/71", "~/71/bin/")) {
      Llvm llvm = with("~/module/bin:~/links/bin", setting);
      assertThat(llvm.programs("llvm-mca")).containsExactly(root.resolve("71/bin/llvm-mca"));
      assertThat(llvm.libraries("libclang"))
          .containsExactly(root.resolve("71/lib/libclang-71.so.1"));
    }
    assertThat(with("", "~/module").libraries("libclang")).hasSize(1);
  }

  @Test
  void aWrongSettingFindsNothingAndIsNamed() {
    Llvm llvm = with("~/links/bin", "~/absent");
    assertThat(llvm.programs("llvm-mca")).isEmpty();
    assertThat(llvm.libraries("libclang")).isEmpty();
    assertThat(llvm.remedy("llvm")).contains("OPTWEAVE_LLVM is " + root + "/absent");
  }
}
