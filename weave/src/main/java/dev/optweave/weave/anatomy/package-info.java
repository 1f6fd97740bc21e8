/** Infers from the binary and its sources alone what the compiler made of each source loop. */
package dev.optweave.weave.anatomy;
