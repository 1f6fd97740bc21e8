/** Judges from a loop's instructions whether it works on several elements at once. */
package dev.optweave.binary.vector;
