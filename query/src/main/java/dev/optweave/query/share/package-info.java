/** What a report for a colleague holds: the overview, the advice and a few functions, linked. */
package dev.optweave.query.share;
