/** The words that all modules share: errors, warnings, columns, byte cursors and parallel work. */
package dev.optweave.core;
