/** Reads OTF2 archives, as Score-P and TAU write them. */
package dev.optweave.trace.otf2;
