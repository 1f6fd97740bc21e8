package dev.optweave.server;

import io.javalin.http.Context;
import java.io.IOException;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.BufferUtil;

/** The far end of a request that has been read whole. */
final class Caller {
  private final EndPoint connection;
  private boolean waiting = true;

  Caller(Context context) {
    connection =
        ServletContextRequest.getServletContextRequest(context.req())
            .getConnectionMetaData()
            .getConnection()
            .getEndPoint();
  }

  /**
   * A browser drops a request by closing its connection, which shows only to a reader. It sends
   * nothing more before its answer, so no data is lost to this read.
   */
  synchronized boolean isWaiting() {
    try {
      waiting = waiting && connection.fill(BufferUtil.allocate(1)) == 0;
    } catch (IOException _) {
      waiting = false;
    }
    return waiting;
  }
}
