/** The workspace: finds the inputs and joins what their readers found. */
package dev.optweave.weave;
