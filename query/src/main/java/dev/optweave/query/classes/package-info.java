/** The hierarchy of C++ classes, with what a trace says of each. */
package dev.optweave.query.classes;
