package dev.optweave.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.core.InputException;
import dev.optweave.query.share.SharedReport;
import dev.optweave.server.wire.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Base64;

/**
 * A report as one HTML file, whose policy lets nothing run but its own script, and nothing load.
 */
final class ReportPage {
  private final String script;
  private final String style;

  /** From the folder of the explorer's build. */
  ReportPage(Path web) {
    try {
      // Either would end the element or change how it is read. They stand only in strings.
      script =
          Files.readString(web.resolve("report/report.js"))
              .replaceAll("(?i)<(?=/script|!--)", "\\\\x3C");
      style = Files.readString(web.resolve("report/report.css"));
    } catch (IOException e) {
      throw new InputException(web + ": lacks the report's page; start it through ./optweave", e);
    }
  }

  byte[] html(SharedReport report) {
    String data = new String(Json.bytes(report), UTF_8).replace("<", "\\u003c");
    LocalDate today = LocalDate.now(ZoneId.systemDefault());
    return """
      <!doctype html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src '%s'; style-src '%s'; img-src data:; base-uri 'none'; form-action 'none'">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta name="color-scheme" content="light dark">
      <link rel="icon" href="data:,">
      <title>Optweave report</title>
      <style>%s</style>
      </head>
      <body>
      <div id="root"></div>
      <noscript>This report needs JavaScript. Save it, and open it in a browser.</noscript>
      <script id="report" type="application/json" data-made="%s by Optweave %s">%s</script>
      <script>%s</script>
      </body>
      </html>
      """
        .formatted(hash(script), hash(style), style, today, Main.version(), data, script)
        .getBytes(UTF_8);
  }

  private static String hash(String text) {
    try {
      return "sha256-"
          + Base64.getEncoder()
              .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
