/** Turns queries and answers into what the command line and HTTP both send and receive. */
package dev.optweave.server.wire;
