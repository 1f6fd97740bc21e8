/** The lives and times of the C++ objects of a trace. */
package dev.optweave.query.objects;
