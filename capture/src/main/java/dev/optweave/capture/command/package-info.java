/** Understands compiler command lines, and what to add to them. */
package dev.optweave.capture.command;
