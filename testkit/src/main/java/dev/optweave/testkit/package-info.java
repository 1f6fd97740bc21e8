/** What the tests of all modules share: running compilers and reference tools. */
package dev.optweave.testkit;
