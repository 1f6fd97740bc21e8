/** Joins a binary's code to its debug information and sources. */
package dev.optweave.weave.code;
