/** Ties events on different lanes together: the ends of messages, collectives and hand-overs. */
package dev.optweave.trace.match;
