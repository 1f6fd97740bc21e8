/** The statistics of a trace, as the timeline command and its route give them. */
package dev.optweave.query.timeline;
