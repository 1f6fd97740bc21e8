package dev.optweave.spark;

import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.apache.spark.launcher.JavaModuleOptions;

/**
 * Two executor processes on loopback, from the jars of Spark that Maven has fetched. The job's UI
 * is off; Spark has no switch for the status pages of a master and its workers.
 */
final class LocalCluster {
  static final String JAVA = System.getProperty("java.home") + "/bin/java";

  /** These JVMs live for a minute, so starting counts for more than running. */
  static final String QUICK =
      "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=128m";

  private static final Pattern NOT_SPARKS =
      Pattern.compile(".*(optweave|duckdb|iced|jspecify|slf4j-nop|javalin|junit|surefire).*");

  private LocalCluster() {}

  /** Returns the exit status of each job. Spark's log goes to the file "log". */
  static List<String> submit(Path folder, List<String> jobs) throws IOException {
    Path jars = Files.createDirectories(folder.resolve("spark/jars"));
    for (String entry : System.getProperty("java.class.path").split(":", -1)) {
      Path jar = Path.of(entry);
      if (entry.endsWith(".jar") && !NOT_SPARKS.matcher(jar.getFileName().toString()).matches()) {
        Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
      }
    }
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(
            System.out,
            System.err,
            "cf",
            folder.resolve("tests.jar").toString(),
            "-C",
            "target/test-classes",
            "dev");
    return new Shell(folder)
        .run(
            """
        export SPARK_HOME="$PWD/spark" SPARK_SCALA_VERSION=2.13 SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=127.0.0.1
        export JAVA_HOME='%s' SPARK_LOCAL_DIRS="$PWD/spark/local"
        timeout 900 '%s' %s %s -cp 'spark/jars/*' org.apache.spark.deploy.SparkSubmit \\
          --master 'local-cluster[2,1,1024]' --conf spark.ui.enabled=false \\
          --conf spark.ui.killEnabled=false \
          --conf spark.driver.host=127.0.0.1 --conf spark.driver.bindAddress=127.0.0.1 \\
          --conf spark.locality.wait=0 --conf spark.shuffle.io.maxRetries=0 --conf spark.plugins=%s \\
          --conf "spark.executor.extraJavaOptions=%s -D%s=$PWD" \\
          --jars tests.jar --class %s '%s' %s 2>log || { tail -n 100 log >&2; exit 1; }
        """
                .formatted(
                    System.getProperty("java.home"),
                    JAVA,
                    QUICK,
                    JavaModuleOptions.defaultModuleOptions(),
                    ExecutorKiller.class.getName(),
                    QUICK,
                    ExecutorKiller.FOLDER,
                    Submissions.class.getName(),
                    Path.of("target/optweave-spark.jar").toAbsolutePath(),
                    String.join(" ", jobs)))
        .lines()
        .toList();
  }
}
