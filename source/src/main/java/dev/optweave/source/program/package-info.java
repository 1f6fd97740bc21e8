/** What is known of a whole program in any language: functions, calls, classes, findings. */
package dev.optweave.source.program;
