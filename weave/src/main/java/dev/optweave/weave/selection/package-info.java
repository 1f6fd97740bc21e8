/** The one selection that all views show, and the instructions that it stands for. */
package dev.optweave.weave.selection;
