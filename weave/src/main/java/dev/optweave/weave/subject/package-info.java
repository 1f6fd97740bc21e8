/** Recognises each thing that the user opens, and finds the binaries that it names. */
package dev.optweave.weave.subject;
