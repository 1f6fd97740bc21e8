/** The merged syntax tree of a C or C++ program, and its file format. */
package dev.optweave.source.tree;
