package dev.optweave.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps out the machine's other users, who can reach loopback too, and other web sites. */
final class Guard {
  /** Sent with every response. The editor and the docking library set styles inline. */
  static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'self'; script-src 'self' 'wasm-unsafe-eval';"
              + " style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:;"
              + " font-src 'self' data:; worker-src 'self' blob:; object-src 'none';"
              + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
          "Cross-Origin-Resource-Policy",
          "same-origin",
          "Referrer-Policy",
          "no-referrer",
          "X-Content-Type-Options",
          "nosniff");

  // Any port: the near end of an SSH tunnel need not have the server's.
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)(127\\.0\\.0\\.1|localhost|\\[::1])(:[0-9]{1,5})?");
  private static final String SCHEME = "Bearer ";

  private final String token;

  Guard() {
    byte[] random = new byte[24];
    new SecureRandom().nextBytes(random);
    token = HexFormat.of().formatHex(random);
  }

  String token() {
    return token;
  }

  /** A site that points its own name at 127.0.0.1 still sends that name as the Host. */
  static boolean isLoopback(@Nullable String host) {
    return host != null && LOOPBACK.matcher(host).matches();
  }

  boolean admits(@Nullable String authorization) {
    return authorization != null
        && authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
        && MessageDigest.isEqual(
            token.getBytes(UTF_8),
            authorization.substring(SCHEME.length()).strip().getBytes(UTF_8));
  }
}
