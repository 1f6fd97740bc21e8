/** Draws a trace as lanes under a time axis. Each answer is bounded by the pixels in sight. */
package dev.optweave.query.lanes;
