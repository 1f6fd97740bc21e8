/** Pages of a trace's statistics for the explorer: functions, lanes, messages and waits. */
package dev.optweave.query.usage;
