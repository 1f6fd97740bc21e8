/** What each lane of a parallel program did and when, whichever tool recorded it. */
package dev.optweave.trace;
