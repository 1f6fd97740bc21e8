/** What the tests of all modules share: running compilers and reference tools, and fuzzing. */
package dev.optweave.testkit;
